#include "count/plan.h"

#include <string.h>

enum { KINDS = 8, ABSENT = UINT16_MAX };

/* Where each set stands among the choices, by parity. */
typedef struct {
    uint16_t of[2][1 << MAX_HALF];
} Places;

/* The entry that stands for all slides and mirror images of `columns`: the one that starts in
 * column 0 if there is one, and then the one with the lower even half. The odd half decides as
 * little as it can, which keeps the chosen entries in rectangles. */
static uint32_t source_of(const Plan *plan, const Places *places, uint32_t n, LineSet columns) {
    const LineSet slid = shape_of(columns);
    const LineSet mirrored = shape_of(reverse(columns, 31));
    const LineSet even = 0x55555555U;
    const LineSet differ = slid ^ mirrored;
    const bool keep = (differ & 1) != 0      ? (slid & 1) != 0
                      : (differ & even) != 0 ? (slid & even) < (mirrored & even)
                                             : slid < mirrored;
    LineSet best = keep ? slid : mirrored;
    if (places->of[EVEN][half_of(best, EVEN)] == ABSENT) {
        best = reverse(best, n);
    }
    return places->of[EVEN][half_of(best, EVEN)] * plan->choices[ODD].count +
           places->of[ODD][half_of(best, ODD)];
}

/* Even halves of one kind are chosen with much the same odd halves. */
static uint32_t kind_of(HalfSet set, uint32_t width) {
    const bool leans_left =
        shape_of(lines_of(set, EVEN)) <= shape_of(reverse(lines_of(set, EVEN), 31));
    return (set & 1) | (set >> (width - 1)) << 1 | (uint32_t)leans_left << 2;
}

/* The time to join the pieces in `group` as one, in entries. A join also pays for each of its
 * cells: the margins are that overhead, as measured on AVX2. */
static uint64_t cost_of(const Plan *plan, uint32_t group, bool sparse) {
    uint64_t side[2] = {0, 0};
    for (Parity parity = EVEN; parity <= ODD; ++parity) {
        for (uint32_t i = 0; i < plan->choices[parity].count; ++i) {
            side[parity] += (plan->pieces[parity][i] & group) != 0;
        }
    }
    return side[ODD] == 0 ? 0
                          : (side[EVEN] + (sparse ? 150 : 20)) * (side[ODD] + (sparse ? 80 : 50));
}

/* Merges the two groups of kinds that gain most by it, if any do. */
static bool merge_best(const Plan *plan, uint32_t *groups, uint32_t count, bool sparse) {
    uint64_t alone[KINDS];
    uint64_t best_gain = 0;
    uint32_t best[2] = {0, 0};
    for (uint32_t j = 0; j < count; ++j) {
        alone[j] = cost_of(plan, groups[j], sparse);
        for (uint32_t i = 0; i < j; ++i) {
            const uint64_t together = cost_of(plan, groups[i] | groups[j], sparse);
            if (together + best_gain < alone[i] + alone[j]) {
                best_gain = alone[i] + alone[j] - together;
                best[0] = i;
                best[1] = j;
            }
        }
    }
    if (best_gain > 0) {
        groups[best[0]] |= groups[best[1]];
        groups[best[1]] = groups[count - 1];
    }
    return best_gain > 0;
}

/* Turns a piece for each kind into as few pieces as pay. */
static void merge_pieces(Plan *plan, bool sparse) {
    uint32_t groups[KINDS];
    for (uint32_t kind = 0; kind < KINDS; ++kind) {
        groups[kind] = 1U << kind;
    }
    plan->piece_count = KINDS;
    while (merge_best(plan, groups, plan->piece_count, sparse)) {
        --plan->piece_count;
    }
    for (Parity parity = EVEN; parity <= ODD; ++parity) {
        for (uint32_t i = 0; i < plan->choices[parity].count; ++i) {
            uint32_t pieces = 0;
            for (uint32_t piece = 0; piece < plan->piece_count; ++piece) {
                pieces |= (uint32_t)((plan->pieces[parity][i] & groups[piece]) != 0) << piece;
            }
            plan->pieces[parity][i] = (uint8_t)pieces;
        }
    }
}

/* Lists a copy for each entry that has a source, and gives the others a piece for each kind. */
static nq_status find_copies(Plan *plan, uint32_t n, Poll poll) {
    const Choices *const evens = &plan->choices[EVEN];
    const Choices *const odds = &plan->choices[ODD];
    Places places;
    for (Parity parity = EVEN; parity <= ODD; ++parity) {
        memset(places.of[parity], 0xFF, sizeof(uint16_t) << half_width(n, parity));
        for (uint32_t i = 0; i < plan->choices[parity].count; ++i) {
            places.of[parity][plan->choices[parity].set[i]] = (uint16_t)i;
        }
    }
    memset(plan->pieces, 0, sizeof plan->pieces);
    for (uint32_t e = 0, entry = 0; e < evens->count; ++e) {
        if (!buffer_reserve(&plan->copies, plan->copy_count + odds->count, sizeof(Copy))) {
            return NQ_NO_MEMORY;
        }
        if (e % 64 == 63 && poll_stop(poll)) {
            return NQ_STOPPED;
        }
        const uint8_t piece = (uint8_t)bit(kind_of(evens->set[e], half_width(n, EVEN)));
        for (uint32_t o = 0; o < odds->count; ++o, ++entry) {
            const LineSet columns = lines_of(evens->set[e], EVEN) | lines_of(odds->set[o], ODD);
            const uint32_t source = source_of(plan, &places, n, columns);
            if (source != entry) {
                ((Copy *)plan->copies.data)[plan->copy_count++] = (Copy){source, entry};
            } else {
                plan->pieces[EVEN][e] = piece;
                plan->pieces[ODD][o] |= piece;
            }
        }
    }
    return NQ_OK;
}

/* Drops the copies into entries that a piece covers after all. */
static void drop_needless_copies(Plan *plan) {
    Copy *const copies = plan->copies.data;
    const uint32_t width = plan->choices[ODD].count;
    size_t kept = 0;
    for (size_t i = 0; i < plan->copy_count; ++i) {
        const uint32_t to = copies[i].to;
        copies[kept] = copies[i];
        kept += (plan->pieces[EVEN][to / width] & plan->pieces[ODD][to % width]) == 0;
    }
    plan->copy_count = kept;
}

nq_status nqi_plan(Plan *plan, uint32_t n, bool copies, Poll poll) {
    const uint32_t queens =
        bit_count(plan->choices[EVEN].set[0]) + bit_count(plan->choices[ODD].set[0]);
    plan->copy_count = 0;
    if (!copies || queens < 8) { /* then an entry is as quick to join as to copy */
        plan->piece_count = 1;
        memset(plan->pieces, 1, sizeof plan->pieces);
        return NQ_OK;
    }
    const nq_status status = find_copies(plan, n, poll);
    if (status == NQ_OK) {
        merge_pieces(plan, is_sparse(n, queens));
        drop_needless_copies(plan);
    }
    return status;
}
