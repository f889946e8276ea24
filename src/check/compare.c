#include "check/check.h"

#include "engine/engine.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_SOLUTIONS = 100000000,
    /* The largest empty boards within that limit, which spares a long count before a refusal. */
    LARGEST_FOR_ALL = 17,
    LARGEST_FOR_UNIQUE = 18,
    WAITING = 32,
    MOST_NAMED = 10,
    MOST_NAMED_ROWS = 1000
};

static const uint32_t FAR_LINE =
    THRESHOLD(UINT32_MAX, 50); /* the mark of any line from this one on */

/* For one size. */
typedef struct {
    const nq_options *options;
    const char *name;
    nq_board empty; /* unless the check has a board */
    Givens givens;
    uint64_t expected;
    Seen seen;
    uint32_t base; /* that the text counts from */
    uint64_t valid;
    uint64_t repeated;
    uint64_t to_name; /* missing solutions */
    size_t waiting_count;
    Lookup waiting[WAITING];
    uint64_t lines[WAITING];
} Comparison;

static void insert_waiting(Comparison *comparison) {
    for (size_t i = 0; i < comparison->waiting_count; ++i) {
        const uint64_t line = comparison->lines[i];
        const uint32_t first = nqi_seen_mark(&comparison->seen, &comparison->waiting[i],
                                             line < FAR_LINE ? (uint32_t)line : FAR_LINE);
        if (first != 0 && ++comparison->repeated <= MOST_NAMED) {
            nqi_say(comparison->options, NQ_OK,
                    (Subject){comparison->name, line, NQ_REPEATED, NULL},
                    "it repeats line %" PRIu32 "%s%s", first,
                    first == FAR_LINE ? " or a later one" : "",
                    comparison->options->pick == NQ_UNIQUE ? ", or an image of it" : "");
        }
    }
    comparison->waiting_count = 0;
}

typedef struct {
    uint32_t least;
    Comparison sizes[LARGEST_FOR_UNIQUE];
} Comparisons;

static void note(void *context, const Attempt *attempt) {
    Comparisons *const all = context;
    Comparison *const comparison = &all->sizes[attempt->n - all->least];
    const uint32_t *columns = attempt->columns;
    uint32_t images[2][LARGEST_FOR_UNIQUE];
    if (comparison->options->pick == NQ_UNIQUE) {
        nqi_least_image(columns, attempt->n, images[0], images[1]);
        columns = images[1];
    }
    comparison->base = attempt->numbered ? attempt->base : comparison->base;
    ++comparison->valid;
    comparison->lines[comparison->waiting_count] = attempt->line;
    nqi_seen_look_up(&comparison->seen, columns, &comparison->waiting[comparison->waiting_count]);
    if (++comparison->waiting_count == WAITING) {
        insert_waiting(comparison);
    }
}

static nq_status name_if_missing(void *context, const uint32_t *columns) {
    Comparison *const comparison = context;
    const uint32_t n = comparison->givens.board->n;
    Lookup lookup;
    nqi_seen_look_up(&comparison->seen, columns, &lookup);
    if (nqi_seen_mark(&comparison->seen, &lookup, 0) != 0) {
        return NQ_OK;
    }
    char text[12 * MOST_NAMED_ROWS + 32];
    char *at = text;
    for (uint32_t row = 0; row < n && row < MOST_NAMED_ROWS; ++row) {
        at += sprintf(at, "%s%" PRIu32, row == 0 ? "missing (" : ", ",
                      columns[row] + comparison->base);
    }
    (void)sprintf(at, "%s)", n == 1 ? "," : n > MOST_NAMED_ROWS ? ", ..." : "");
    nqi_send(comparison->options, NQ_OK, (Subject){comparison->name, 0, NQ_MISSING, NULL}, text);
    return --comparison->to_name > 0 ? NQ_OK : NQ_STOPPED;
}

static nq_status name_missing(Comparison *comparison, uint64_t missing) {
    Stage stage = {comparison->options, .to = 1, .pick = comparison->options->pick};
    const nq_options *const all = nqi_stage(&stage);
    const uint64_t due = comparison->to_name = missing < MOST_NAMED ? missing : MOST_NAMED;
    const nq_status status =
        nqi_list_picked(&comparison->givens, all, (Receiver){name_if_missing, NULL, comparison});
    return comparison->to_name == 0 || status == NQ_OK || status == NQ_NO_SOLUTION
               ? nqi_expect(all, due, due - comparison->to_name, "missing solutions")
               : status;
}

static nq_status refuse_size(const nq_options *options) {
    return nqi_say(options, NQ_PAST_LIMIT, NOWHERE,
                   "a complete check holds at most 100,000,000 solutions, and this board has more");
}

/* Counts the solutions of a size, and makes room for them. */
static nq_status expect(Comparison *comparison, const nq_board *board) {
    Stage stage = {comparison->options, .to = 1, .pick = comparison->options->pick,
                   .limit = MOST_SOLUTIONS + 1};
    const nq_options *const options = nqi_stage(&stage);
    if (board_is_empty(board) &&
        board->n > (options->pick == NQ_UNIQUE ? LARGEST_FOR_UNIQUE : LARGEST_FOR_ALL)) {
        return refuse_size(options);
    }
    nq_status status = nqi_prepare(&comparison->givens, board, options);
    if (status == NQ_OK) {
        status = nqi_count_givens(&comparison->givens, options, &comparison->expected);
    }
    if (status != NQ_OK || comparison->expected == 0) {
        return status == NQ_NO_SOLUTION ? NQ_OK : status;
    }
    return comparison->expected <= MOST_SOLUTIONS
               ? nqi_seen_init(&comparison->seen, &comparison->givens, comparison->expected)
               : refuse_size(options);
}

static nq_status compare(Comparisons *all, Check *check) {
    const nq_options *const options = check->options;
    /* The largest size comes first. Only it can be past the limit, and if it is not, all fit. */
    for (uint32_t n = check->sizes.most; n >= all->least; --n) {
        Comparison *const comparison = &all->sizes[(n - all->least) % LARGEST_FOR_UNIQUE];
        *comparison =
            (Comparison){options, check->source.name, {.n = n}, .base = options->one_based};
        const nq_status status =
            expect(comparison, check->board != NULL ? check->board : &comparison->empty);
        if (status != NQ_OK) {
            return status;
        }
    }
    nq_status status = nqi_judge_each(check, (Collector){note, all});
    uint32_t base = options->one_based;
    for (uint32_t n = all->least; status == NQ_OK && n <= check->sizes.most; ++n) {
        Comparison *const comparison = &all->sizes[n - all->least];
        insert_waiting(comparison);
        const uint64_t missing = comparison->expected - (comparison->valid - comparison->repeated);
        base = comparison->base = comparison->valid > 0 ? comparison->base : base;
        check->verdict.repeated += comparison->repeated;
        check->verdict.missing += missing;
        if (missing > 0 && options->message != NULL) {
            status = name_missing(comparison, missing);
        }
    }
    return status;
}

nq_status nqi_compare_with_all(Check *check) {
    Comparisons *const all = calloc(1, sizeof *all);
    if (all == NULL) {
        return NQ_NO_MEMORY;
    }
    all->least = check->sizes.least;
    const nq_status status = compare(all, check);
    for (size_t i = 0; i < LARGEST_FOR_UNIQUE; ++i) {
        nqi_seen_free(&all->sizes[i].seen);
        nqi_givens_free(&all->sizes[i].givens);
    }
    free(all);
    return status;
}
