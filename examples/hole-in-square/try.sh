#!/bin/sh
# Tries the trained network on fresh points, beside an untrained one: see hole-both/frames/0000.png.
set -eu

# Another data seed draws other points, and with no epochs nothing is learned from them.
try() { mlpviz train --problem hole-in-square --data-seed 2 --epochs 0 --frames none --overwrite "$@"; }

try --out hole-start
try --out hole-untrained --weights hole-start
try --out hole-trained --weights "$(dirname "$0")/weights.json"
mlpviz render hole-untrained hole-trained --views plane --frames 1 --out hole-both --overwrite
