#!/bin/sh
# Trains the 784-300-100-10 network on Fashion-MNIST, and classifies the test images.
# The images come with `apt install dataset-fashion-mnist`. Any arguments go to `mlpviz train`.
set -eu

images=${IMAGES:-/usr/share/datasets/fashion-mnist}

mlpviz train --problem mnist --data "$images" --title Fashion-MNIST --out fashion-mnist --overwrite "$@"
mlpviz predict fashion-mnist --data "$images" >fashion-mnist-answers.csv
head -n 4 fashion-mnist-answers.csv
