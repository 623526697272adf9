#!/bin/sh
#SBATCH --job-name=mlpviz-shard
#SBATCH --cpus-per-task=1
set -eu

folder=$1
shards=$2
shift 2
out=$folder/shard-$SLURM_ARRAY_TASK_ID
# A job that Slurm has requeued goes on with its work.
if [ "${SLURM_RESTART_COUNT:-0}" -gt 0 ] && [ -d "$out/mlpviz-resume" ]; then
  exec mlpviz resume "$out" --threads "$SLURM_CPUS_PER_TASK"
fi
exec mlpviz sweep "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$out" --overwrite --threads "$SLURM_CPUS_PER_TASK"
