#!/bin/sh
# The first solution for N, with each hard start spread over K shards:
#   sh first.sh 62 64 parallel     on GNU parallel
#   sh first.sh 62 64 slurm        as job arrays of count.sbatch, which must lie beside this script
# A start is hard if this machine cannot decide it in PATIENCE seconds, 10 unless that is set.
# The shards' files stay in the current folder, so after a stop the same command goes on with them.
set -eu
n=${1:?give N} parts=${2:?give the number of shards} runner=${3:?give parallel or slurm}

# Prints any completion of a start. The status is 0, or 1 if there is none.
complete_start() {
    status=0
    timeout --foreground "${PATIENCE:-10}" nqueens "$n" --from "$1" --any --format csv 2>/dev/null || status=$?
    [ $status = 124 ] || return $status
    echo "sharding --from $1" >&2
    if [ "$runner" = slurm ]; then
        folder=$(sh "$(dirname "$0")/count.sbatch" "$n" "$parts" --any --from "$1")
        sbatch --quiet --wait --array="1-$parts" "$(dirname "$0")/count.sbatch" "$n" "$parts" --any --from "$1" || true
        nqueens --merge --format csv "$folder"/*.json
    else # with --ungroup, the shards see it when --merge has its answer and leaves
        seq "$parts" | parallel --ungroup --halt now,fail=1 nqueens "$n" --from "$1" --any --shard "{}/$parts" \
            --threads 1 --checkpoint "first-$n-$(echo "$1" | cksum | cut -d ' ' -f 1)-{}" | nqueens --merge --format csv
    fi
}

# The best solution so far shows that its own start has a completion. So each row tries only the columns before its.
best=$(nqueens "$n" --any --format csv)
settled=
for row in $(seq "$n"); do
    column=0
    while [ "$column" -lt "$(echo "$best" | cut -d , -f "$row")" ]; do
        status=0
        found=$(complete_start "$settled$column") || status=$?
        case $status in
        0) best=$found ;;
        1) column=$((column + 1)) ;;
        *) exit 2 ;;
        esac
    done
    settled=$settled$column,
done
echo "$best"
