/* Reading a file of solutions. solutions.c goes through it by its forms. leftovers.c says what the
 * other lines are, prose.c skips those that it may, and halves.c passes the attempts on to the
 * judge. */
#ifndef NQ_READ_SOLUTIONS_H
#define NQ_READ_SOLUTIONS_H

#include "read/solutions/form.h"

/* ---- halves.c: a solution in two forms is one solution ---- */

enum { MOST_FORMS = 6 };

/* What read an attempt. */
typedef struct {
    Kind kind;
    uint32_t form; /* the same where only labels differ; 0 for text that is no second half */
} Origin;

/* Set the first three fields, and zero the rest. */
typedef struct {
    const nq_options *options;
    const char *name;
    Judge judge;
    uint64_t judged;
    uint32_t last_size;   /* of those */
    bool follows_a_whole; /* an attempt that had no other half */
    bool have_agreed;     /* two halves, at some time */
    uint32_t forms;       /* in which the waiting solution has come, or 0 */
    Origin origins[MOST_FORMS];
    Attempt first;   /* the one of them to judge, whose origin is the first */
    Numbers columns; /* of it; free them at the end */
    enum { UNSEEN, AS_WRITTEN, TRANSPOSED } orientation; /* of the file's boards */
} Halves;

/* Takes the reader's attempt. */
nq_status nqi_take_half(Halves *halves, Reader *reader, Origin origin);

/* Passes on an attempt that is still waiting. */
nq_status nqi_release_half(Halves *halves);

/* ---- What is known at a place in the file ---- */

typedef struct {
    uint64_t lines;
    Totals *totals;
    uint64_t data_line; /* the first that may be a solution in an unknown form, or 0 */
    Quote data;
} Skipped;

/* For N = 1. A bare 1 may as well be the size or the count, so it gives way to any other. */
typedef enum { NO_LONE_QUEEN, BARE_ONE, PLAIN_LONE_QUEEN } LoneQueens;

/* The latest attempt, and the prose after it. */
typedef struct {
    uint64_t end_line;
    uint32_t in_line; /* its place among the attempts that start in its line, from 1 */
    bool is_faulty;
    bool is_board;
    bool words_follow;
    bool step_follows; /* the next board is a step of --trace */
    size_t barren;     /* the characters of this line since then */
} Latest;

typedef struct {
    const nq_options *options;
    const char *name;
    Sizes sizes_given; /* the reader has them as the judge has narrowed them */
    Input *input;
    Reader reader;
    size_t cells_size;
    Place place;
    bool is_in_prose;  /* the place is at a bracket within it */
    const char *quiet; /* until here, the text has been searched for a form in vain */
    uint32_t form_count;
    Form forms[MOST_FORMS]; /* the settled ones, and then those of outputs that were joined on */
    uint32_t settled;
    uint32_t forms_met;
    LoneQueens lone;
    Sizes table;           /* those that a range's table has yet to show */
    uint64_t suspect_line; /* the latest that could hold a solution, but starts with none */
    Quote suspect;
    Latest latest;
    Skipped skipped;
    Halves halves;
} Reading;

static inline uint32_t size_so_far(const Reading *reading) {
    const Sizes sizes = reading->reader.sizes;
    return reading->form_count > 0 ? size_for(&reading->forms[0], sizes) : sizes.most;
}

/* Whether the place is in the line where an attempt ended, with no prose between. */
static inline bool follows_solution(const Reading *reading, uint64_t line) {
    return line == reading->latest.end_line && !reading->is_in_prose;
}

/* ---- leftovers.c and lone.c: questions about the place, which change nothing ---- */

/* An attempt that no form reads: one with a fault and no queens, or a lone queen. */
typedef struct {
    Attempt attempt; /* without its line and its columns */
    Origin origin;
    bool is_bare_one;
} Leftover;

static inline Leftover faulty_leftover(Fault fault) {
    return (Leftover){{.fault = fault}, {NUMBERS, 0}, false};
}

/* False if the rest of the line is prose. */
bool nqi_find_leftover(const Reading *reading, uint64_t line, Leftover *leftover);

bool nqi_find_lone_queen(const Reading *reading, Leftover *leftover);

/* Numbers that count stand above a board or a table, or under a board. `claimant` is NULL, or a
 * form that reads them as a damaged solution. */
bool nqi_is_heading(const Reading *reading, const Form *claimant, uint64_t line, Reader *reader);

/* ---- unlisted.c ---- */

/* The size of a valid solution that the text starts with, in whatever form; or 0. */
uint32_t nqi_find_unlisted(const char *at, Sizes sizes);

/* ---- prose.c ---- */

#define TOO_LONG "this line is too long for anything but a solution"

/* Says that it cannot read the text. */
nq_status nqi_refuse_text(const Reading *reading, uint64_t line, Quote text);

/* Moves on to the next place where a solution could start. */
nq_status nqi_skip_prose(Reading *reading, uint64_t line);

/* At the end of the text. It fails if there was data, but no solution. */
nq_status nqi_report_skipped(const Reading *reading);

#endif
