#!/bin/sh
# Does XOR learn better with an output for each answer? The error adds up over the outputs, so both networks
# stop at the same largest miss instead. Any arguments go to `mlpviz sweep`.
set -eu

mlpviz sweep --vary problem=xor,xor-two-outputs --vary hidden=2,3,4 --stop max-error=0.05 --seeds 1..1000 \
  --title 'Exclusive or with one output and with two' --out two-outputs --overwrite "$@"
