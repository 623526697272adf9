#!/bin/sh
#SBATCH --job-name=mlpviz-merge
set -eu

folder=$1
shards=$2
set --
for shard in $(seq "$shards"); do set -- "$@" "$folder/shard-$shard"; done
exec mlpviz merge "$@" --out "$folder/sweep" --overwrite
