#!/bin/sh
# Which cure for overfitting works best? Each is a small problem file over the built-in one, and gets five
# draws of the noisy points. Any arguments go to `mlpviz sweep`.
set -eu

mkdir -p overfitting
cure() { echo "{\"base\": \"overfitting\", \"stop\": \"none\", \"epochs\": 5000$2}" >"overfitting/$1.json"; }
cure untreated ''
cure decay ', "decay": 0.003'
cure dropout ', "dropout": 0.2'
cure early-stopping ', "validation_split": 0.25, "patience": 200'

cd overfitting
mlpviz sweep --vary data-seed=1..5 --vary problem=untreated.json,decay.json,dropout.json,early-stopping.json \
  --seeds 1..10 --title 'Three cures for overfitting' --out sweep --overwrite "$@"
