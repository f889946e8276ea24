/* Each open row needs a column of its own, and a diagonal of its own in each direction; so does
 * each open column. These are matchings, grown here by shortest augmenting paths. Where a path
 * cannot be found, the lines that the attempt reached have one partner too few between them. */
#include "board/givens.h"

#include "base/message.h"
#include "base/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { NOBODY = 0, KIND_COUNT = 6, LONG_EFFORT = 100000000, EFFORT_PER_LINE = 64, NAMED_LINES = 8 };

typedef struct {
    uint32_t owner; /* these three count open lines from 1 */
    uint32_t reached_from;
    uint32_t reached_in; /* the search that started there */
} Partner;

typedef struct {
    const Givens *givens;
    Direction seekers;
    Direction partners;
    Partner *partner; /* by line_through() */
    uint32_t *held;   /* each seeker's partner */
    uint32_t *queue;
    uint32_t queued;
    int64_t effort; /* squares that may still be looked at */
    Crowd *crowd;   /* or NULL */
} Matching;

static void augment(Matching *matching, uint32_t line) {
    for (uint32_t seeker = matching->partner[line].reached_from;;
         seeker = matching->partner[line].reached_from) {
        const uint32_t before = matching->held[seeker];
        matching->held[seeker] = line;
        matching->partner[line].owner = seeker;
        if (seeker == matching->queue[0]) {
            return;
        }
        line = before;
    }
}

/* Most seekers can simply take a partner that nobody has. In a scattered order, since going along
 * the line would meet ever longer runs of taken ones. */
static bool take_unowned(Matching *matching, uint32_t seeker) {
    const Givens *const givens = matching->givens;
    Random random = {mix(seeker)};
    for (uint32_t left = givens->open / 16; left > 0 && matching->effort > 0;
         --left, --matching->effort) {
        const Square square =
            open_square(givens, matching->seekers, seeker - 1, random_below(&random, givens->open));
        const uint32_t line = line_through(givens->board->n, square, matching->partners);
        if (matching->partner[line].owner == NOBODY &&
            givens_allow(givens, square.row, square.column)) {
            matching->partner[line].owner = seeker;
            matching->held[seeker] = line;
            return true;
        }
    }
    return false;
}

/* Finds `start` a partner. False if there can be none. */
static bool seek(Matching *matching, uint32_t start) {
    const Givens *const givens = matching->givens;
    matching->queue[0] = start;
    matching->queued = 1;
    for (uint32_t head = 0; head < matching->queued; ++head) {
        const uint32_t seeker = matching->queue[head];
        uint32_t place = (uint32_t)(mix(seeker) % givens->open);
        for (uint32_t left = givens->open; left > 0;
             --left, place = place + 1 < givens->open ? place + 1 : 0) {
            const Square square = open_square(givens, matching->seekers, seeker - 1, place);
            const uint32_t line = line_through(givens->board->n, square, matching->partners);
            Partner *const partner = &matching->partner[line];
            if (--matching->effort < 0) {
                return true;
            }
            if (partner->reached_in == start || !givens_allow(givens, square.row, square.column)) {
                continue;
            }
            partner->reached_in = start;
            partner->reached_from = seeker;
            if (partner->owner == NOBODY) {
                augment(matching, line);
                return true;
            }
            matching->queue[matching->queued++] = partner->owner;
        }
    }
    return false;
}

/* Each seeker but the first was reached as the owner of a partner. */
static void store_crowd(const Matching *matching, Crowd *crowd) {
    const Givens *const givens = matching->givens;
    *crowd = (Crowd){matching->seekers, matching->partners, .count = matching->queued};
    for (uint32_t i = 0; i < crowd->count; ++i) {
        crowd->seeker[i] =
            (matching->seekers == ROW ? givens->open_rows
                                      : givens->open_columns)[matching->queue[i] - 1];
        crowd->partner[i] = matching->held[matching->queue[(i + 1) % crowd->count]];
    }
}

static nq_status blame(const Matching *matching, const nq_options *options) {
    const Givens *const givens = matching->givens;
    const nq_notation notation = nqi_notation_of(givens->board, options);
    char names[NAMED_LINES * 12] = "";
    if (matching->crowd != NULL) {
        store_crowd(matching, matching->crowd);
    }
    qsort(matching->queue, matching->queued, sizeof *matching->queue, ascending_32);
    for (uint32_t i = 0; i < matching->queued && i < NAMED_LINES; ++i) {
        const uint32_t line =
            (matching->seekers == ROW ? givens->open_rows
                                      : givens->open_columns)[matching->queue[i] - 1];
        (void)snprintf(names + strlen(names), sizeof names - strlen(names), "%s%.9s",
                       i > 0 ? ", " : "",
                       nqi_line_name(givens->board->n, matching->seekers, line, notation).text);
    }
    nqi_say(options, NQ_OK, NOWHERE,
            "%" PRIu32 " %ss (%s%s) have only %" PRIu32 " %s%s between them", matching->queued,
            nqi_line_kind(matching->seekers, notation), names,
            matching->queued > NAMED_LINES ? ", ..." : "", matching->queued - 1,
            nqi_line_kind(matching->partners, notation), matching->queued == 2 ? "" : "s");
    return NQ_NO_SOLUTION;
}

/* Whether the effort was enough to come to an end, one way or the other. */
static bool match(Matching *matching, const nq_options *options, nq_status *status) {
    memset(matching->partner, 0, 2 * (size_t)matching->givens->board->n * sizeof(Partner));
    for (uint32_t seeker = 1; *status == NQ_OK && seeker <= matching->givens->open; ++seeker) {
        *status = take_unowned(matching, seeker) || seek(matching, seeker)
                      ? NQ_OK
                      : blame(matching, options);
    }
    return matching->effort >= 0;
}

nq_status nqi_find_crowd(const Givens *givens, const nq_options *options, Crowd *crowd) {
    static const Direction KINDS[KIND_COUNT][2] = {{ROW, COLUMN},    {COLUMN, ROW},
                                                   {ROW, RISING},    {ROW, FALLING},
                                                   {COLUMN, RISING}, {COLUMN, FALLING}};
    if (is_plainly_roomy(givens)) {
        return NQ_OK;
    }
    Partner *const partners = malloc(2 * (size_t)givens->board->n * sizeof *partners);
    uint32_t *const seekers = calloc(2 * ((size_t)givens->open + 1), sizeof *seekers);
    nq_status status = partners != NULL && seekers != NULL ? NQ_OK : NQ_NO_MEMORY;
    /* Every kind gets a short try first: three narrow columns are found at once from the columns,
     * and from the rows only by looking at the whole board. */
    bool ended[KIND_COUNT] = {false};
    for (size_t turn = 0; status == NQ_OK && turn < 2 * (size_t)KIND_COUNT; ++turn) {
        const size_t kind = turn % KIND_COUNT;
        Matching matching = {givens,
                             KINDS[kind][0],
                             KINDS[kind][1],
                             partners,
                             seekers,
                             seekers + givens->open + 1,
                             0,
                             (turn == kind ? 0 : LONG_EFFORT) +
                                 (int64_t)EFFORT_PER_LINE * givens->open,
                             crowd};
        ended[kind] = ended[kind] || match(&matching, options, &status);
        ended[0] = ended[1] = ended[0] || ended[1]; /* there are as many rows as columns */
    }
    free(partners);
    free(seekers);
    return status;
}

nq_status nqi_refute_by_matching(const Givens *givens, const nq_options *options) {
    return nqi_find_crowd(givens, options, NULL);
}
