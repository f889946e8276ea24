#include "check/check.h"

#include "board/symmetry.h"
#include "check/seen.h"
#include "search/search.h"

#include <inttypes.h>
#include <stdio.h>

enum { WAITING = 32, MOST_NAMED = 10, MOST_NAMED_ROWS = 1000 };

static const uint32_t FAR_LINE =
    THRESHOLD(UINT32_MAX, 50); /* the mark of any line from this one on */

/* For one size. */
typedef struct {
    const nq_options *options;
    const char *name;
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
    const uint32_t n = comparison->seen.givens.board->n;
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
    nq_options all = *comparison->options;
    all.limit = 0;
    const uint64_t due = comparison->to_name = missing < MOST_NAMED ? missing : MOST_NAMED;
    const nq_status status =
        nqi_list_picked(&comparison->seen.givens, &all, (Taker){name_if_missing, NULL, comparison});
    return comparison->to_name == 0 || status == NQ_OK || status == NQ_NO_SOLUTION
               ? nqi_expect(&all, due, due - comparison->to_name, "missing solutions")
               : status;
}

static nq_status compare(Comparisons *all, Assignment assignment, const Expected *expected,
                         nq_source source, nq_verdict *verdict, StatedTotal *total) {
    const uint32_t count = assignment.sizes.most - assignment.sizes.least + 1;
    nq_options any_member = *all->sizes->options;
    any_member.pick = NQ_ALL;
    nq_status status = NQ_OK;
    for (uint32_t i = 0; status == NQ_OK && i < count; ++i) {
        status = expected[i].count > 0
                     ? nqi_seen_init(&all->sizes[i].seen, &expected[i].givens, expected[i].count)
                     : NQ_OK;
    }
    if (status == NQ_OK) {
        status = nqi_check(assignment, source, &any_member, (Collector){note, all}, verdict, total);
    }
    uint32_t base = any_member.one_based;
    for (uint32_t i = 0; status == NQ_OK && i < count; ++i) {
        Comparison *const comparison = &all->sizes[i];
        insert_waiting(comparison);
        const uint64_t missing = expected[i].count - (comparison->valid - comparison->repeated);
        base = comparison->base = comparison->valid > 0 ? comparison->base : base;
        verdict->repeated += comparison->repeated;
        verdict->missing += missing;
        if (missing > 0 && any_member.message != NULL) {
            status = name_missing(comparison, missing);
        }
    }
    return status;
}

nq_status nqi_check_all(Assignment assignment, const Expected *expected, nq_source source,
                        const nq_options *options, nq_verdict *verdict, StatedTotal *total) {
    Comparisons *const all = calloc(1, sizeof *all);
    if (all == NULL) {
        return NQ_NO_MEMORY;
    }
    all->least = assignment.sizes.least;
    for (size_t i = 0; i < LARGEST_FOR_UNIQUE; ++i) {
        all->sizes[i] =
            (Comparison){.options = options, .name = source.name, .base = options->one_based};
    }
    const nq_status status = compare(all, assignment, expected, source, verdict, total);
    for (size_t i = 0; i < LARGEST_FOR_UNIQUE; ++i) {
        nqi_seen_free(&all->sizes[i].seen);
    }
    free(all);
    return status;
}
