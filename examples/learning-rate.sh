#!/bin/sh
# How does the learning rate act on XOR? First from one set of starting weights, then from a hundred.
# Any arguments go to `mlpviz sweep`.
set -eu

mlpviz sweep --problem xor --vary eta=0.1,0.2,0.5,1,2,5,10,20,50 --seeds 1 \
  --out learning-rate/one-start --overwrite "$@"
mlpviz sweep --problem xor --vary eta=0.1,0.2,0.5,1,2,5,10,20,50 --seeds 1..100 \
  --out learning-rate/many-starts --overwrite "$@"
