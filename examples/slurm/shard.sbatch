#!/bin/sh
#SBATCH --job-name=mlpviz-shard
#SBATCH --cpus-per-task=1
set -eu

folder=$1
shards=$2
shift 2
exec mlpviz sweep "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$folder/shard-$SLURM_ARRAY_TASK_ID" \
  --overwrite --threads "$SLURM_CPUS_PER_TASK"
