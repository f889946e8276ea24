#!/bin/sh
# One part of a count, as a Slurm job array. In a folder that the nodes share:
#   sbatch --array=1-1000 count.sbatch 26 1000
#   nqueens --merge part-*.json
#SBATCH --job-name=nqueens
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu
part=$SLURM_ARRAY_TASK_ID
# With exec, Slurm's SIGTERM reaches nqueens, which saves its checkpoint for the requeued task.
exec nqueens "$1" --shard "$part/$2" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --checkpoint "part-$part.checkpoint" >>"part-$part.json"
