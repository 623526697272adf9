#!/bin/sh
# From which starting ranges does the trapezoid get stuck? Any arguments go to `mlpviz sweep`.
set -eu

mlpviz sweep --problem trapezoid --seeds 1..100 \
  --vary init=uniform:-0.1..0.1,uniform:-1..1,uniform:-3..3,uniform:-5..5,uniform:-10..10,uniform:-20..20 \
  --out starting-range --overwrite "$@"
