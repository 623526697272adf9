#!/bin/sh
# Do the weights of an earlier run help? Each gate starts from untrained weights, and from those that have
# learned a gate. Any arguments go to `mlpviz sweep`.
set -eu

mkdir -p earlier-weights
cd earlier-weights
mlpviz train --problem xor --epochs 0 --frames none --out untrained --overwrite >/dev/null
for gate in and or xor; do
  mlpviz train --problem "$gate" --frames none --out "$gate" --overwrite >/dev/null
done
mlpviz sweep --vary weights=untrained,and,or,xor --vary problem=and,or,xor --out sweep --overwrite "$@"
