#!/bin/sh
# Spreads a sweep over cores or machines with GNU parallel, and merges its shards:
#   parallel.sh FOLDER SHARDS SWEEP-FLAG...
# The shards go to FOLDER/shard-1 and so on, and the whole sweep to FOLDER/sweep.
#
# For other machines that have mlpviz and see this folder under the same path:
#   PARALLEL='--sshlogin one,two --workdir .' parallel.sh ...
set -eu

[ $# -gt 0 ] || set -- parallel 4 --problem xor --vary eta=0.5,2 --seeds 1..200
folder=$1
shards=$2
shift 2

seq "$shards" | parallel --quote --halt soon,fail=1 \
  mlpviz sweep "$@" --shard "{}/$shards" --out "$folder/shard-{}" --overwrite --threads 1 >/dev/null

set --
for shard in $(seq "$shards"); do set -- "$@" "$folder/shard-$shard"; done
mlpviz merge "$@" --out "$folder/sweep" --overwrite
