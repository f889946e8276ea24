#!/bin/sh
# One part of a count or a search, as a Slurm job array. In a folder that the nodes share:
#   sbatch --array=1-1000 --cpus-per-task=8 --mem-per-cpu=500M --time=4:00:00 count.sbatch 26 1000
#   nqueens --merge count-26-1000/*.json
# After N and the number of parts may come --any, and then board options; the folder's name then ends in a
# checksum. Run outside Slurm, the script only prints that name.
#
# Time: at its limit a task saves and ends. Submit the same array again, and each part goes on.
# Memory: a thread takes up to 640 MB for N = 27 and 28. With less, fewer threads start than were granted.
#SBATCH --job-name=nqueens
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu
n=${1:?give N and the number of parts} parts=${2:?give the number of parts}
shift 2
folder=count-$n-$parts any=
if [ "${1:-}" = --any ]; then
    folder=any-$n-$parts any=--any
    shift
fi
if [ $# -gt 0 ]; then
    board=$(nqueens "$n" "$@" --show)
    folder=$folder-$(echo "$board" | cksum | cut -d ' ' -f 1)
fi
[ -n "${SLURM_ARRAY_TASK_ID:-}" ] || exec echo "$folder"
mkdir -p "$folder"
part=$SLURM_ARRAY_TASK_ID
echo "part $part goes to $folder"
# With exec, Slurm's SIGTERM reaches nqueens, which saves its checkpoint for the requeued task.
exec nqueens "$n" $any "$@" --shard "$part/$parts" --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" \
    --checkpoint "$folder/part-$part.checkpoint" >>"$folder/part-$part.json"
