#!/bin/sh
# The first solution for N, with each hard start spread over K shards:
#   sh first.sh 128 64 parallel     on GNU parallel
#   sh first.sh 128 64 slurm        as job arrays of count.sbatch, which must lie beside this script
# A start is hard if this machine cannot decide it in PATIENCE seconds, 10 unless that is set.
# The shards' files stay in the current folder, so after a stop the same command goes on with them.
set -eu
unset SLURM_ARRAY_TASK_ID # or count.sbatch would take itself for a task of the array that runs this
n=${1:?give N} parts=${2:?give the number of shards} runner=${3:?give parallel or slurm}

# Prints any completion of a start, or "no solutions". A status alone proves neither.
complete_start() {
    status=0
    timeout "${PATIENCE:-10}" nqueens "$n" --from "$1" --any --format csv 2>&1 || status=$?
    [ $status = 124 ] || [ $status = 143 ] || return 0 # GNU's and BusyBox's for a time-out
    echo "sharding --from $1" >&2
    if [ "$runner" = slurm ]; then
        folder=$(sh "$(dirname "$0")/count.sbatch" "$n" "$parts" --any --from "$1")
        sbatch --quiet --wait --array="1-$parts" "$(dirname "$0")/count.sbatch" "$n" "$parts" --any --from "$1" || true
        nqueens --merge --format csv "$folder"/*.json 2>&1 || true
    else # with --ungroup, the shards see it when --merge has its answer and leaves
        seq "$parts" | parallel --ungroup --halt now,fail=1 nqueens "$n" --from "$1" --any --shard "{}/$parts" \
            --threads 1 --checkpoint "first-$n-$(echo "$1" | cksum | cut -d ' ' -f 1)-{}" |
            nqueens --merge --format csv 2>&1 || true
    fi
}

# The best solution so far shows that its own start has a completion. So each row tries only the columns before its.
best=$(nqueens "$n" --any --format csv)
settled=
for row in $(seq "$n"); do
    column=0
    while [ "$column" -lt "$(echo "$best" | cut -d , -f "$row")" ]; do
        said=$(complete_start "$settled$column")
        if found=$(echo "$said" | grep -E -x "$settled$column(,[0-9]+)*"); then
            best=$found
        elif echo "$said" | grep -q -x 'nqueens: no solutions'; then
            column=$((column + 1))
        else
            echo "first.sh: --from $settled$column is not decided: $said" >&2
            exit 2
        fi
    done
    settled=$settled$column,
done
echo "$best"
