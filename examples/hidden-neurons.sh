#!/bin/sh
# How few hidden neurons learn AND, and XOR, and can there be too many? Any arguments go to `mlpviz sweep`.
set -eu

mlpviz sweep --vary problem=and,xor --vary hidden=none,1,2,3,4,8,16,32,64 --seeds 1..64 \
  --out hidden-neurons/widths --overwrite "$@"
mlpviz sweep --problem xor --hidden 64 --vary eta=0.2,0.5 --seeds 1..64 \
  --out hidden-neurons/wide --overwrite "$@"
