#!/bin/sh
# Trains the network that weights.json holds. hole/weights.json comes out the same, bit for bit.
set -eu

mlpviz train --problem hole-in-square --frames none --out hole --overwrite
