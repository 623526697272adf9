#!/bin/sh
# Submits a sweep to Slurm: a job array of shards, and a merge that starts once all have succeeded:
#   submit.sh FOLDER SHARDS SWEEP-FLAG...
# The nodes must have mlpviz on the PATH and share FOLDER. The whole sweep goes to FOLDER/sweep.
# sbatch reads SBATCH_PARTITION, SBATCH_TIMELIMIT and their like from the environment.
set -eu

folder=${1:?a folder is needed}
shards=${2:?the number of shards is needed}
shift 2
jobs=$(dirname "$0")

mkdir -p "$folder"
array=$(sbatch --parsable --array "1-$shards" --output "$folder/shard-%a.log" \
  "$jobs/shard.sbatch" "$folder" "$shards" "$@")
sbatch --dependency "afterok:${array%%;*}" --kill-on-invalid-dep=yes --output "$folder/merge.log" \
  "$jobs/merge.sbatch" "$folder" "$shards"
