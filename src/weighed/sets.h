/* The sets of diagonals that can stay empty. Number a queen's diagonals s = row + column and
 * d = row - column. The open rows and columns fix the sum of s, the sum of d, and the sum of
 * s² + d², and both directions use equally many odd numbers. Fractions of diagonals meet that
 * easily, and whole ones hardly ever. docs/hard-boards.md has an example. */
#ifndef NQ_WEIGHED_SETS_H
#define NQ_WEIGHED_SETS_H

#include "weighed/thin.h"
#include "weighed/weights.h"

/* ---- sums.c: the equations ----
 * Each band starts from a base: its queens take the diagonals nearest to some middle, which have
 * the least sum of squares. To flip a diagonal, from full to empty or back, then has a cost of at
 * least 0. A set is a choice of flips that comes to just the right totals. */

/* A queen more outweighs any sum of numbers, so that one integer holds both. */
static const int64_t ONE_QUEEN = (int64_t)1 << 40;

typedef struct {
    int64_t change; /* to the queens, and to the sum of their diagonals' numbers */
    int64_t cost;
    int32_t odd; /* to the odd rising diagonals that have a queen, less the falling ones */
} Totals;

/* A flip, or else the end of a band: there the change so far must be within reach of this one. */
typedef struct {
    Totals totals;
    int64_t reach;
    float odds;    /* of the flip */
    uint32_t line; /* BAND_END for that */
} Term;

enum { BAND_END = MAX_WEIGHED };

typedef struct {
    LineBits base; /* the diagonals that are empty unless they are flipped */
    Totals wanted;
    uint32_t count;
    Term terms[MAX_WEIGHED + BANDS]; /* in the order of their lines */
} Sums;

/* False if it is plain that there is no set. */
bool nqi_find_sums(const Graph *graph, const Cube *cube, Sums *sums);

/* ---- sets.c: their solutions ---- */

/* A flipped diagonal, and the link of the one before, from 1; or 0. */
typedef struct {
    uint32_t before;
    uint32_t line;
} Link;

typedef struct {
    Chance chance;
    uint32_t links[2]; /* the last of each half */
} Set;

typedef struct {
    bool is_whole; /* then the empty diagonals of each completion are one of these */
    LineBits base;
    ARRAY_OF(Link) links;
    ARRAY_OF(Set) list;
} Sets;

/* Lists the sets of a cube in place of those before, if there are at most `most`. Otherwise it
 * draws a sample that favours the likely ones; or with no `random`, gives up. */
void nqi_list_sets(Workspace *work, const Cube *cube, uint32_t most, Random *random, Sets *sets);

static inline void free_sets(Sets *sets) {
    free(sets->links.at);
    free(sets->list.at);
}

void nqi_empty_lines(const Sets *sets, const Set *set, LineBits empty);

/* Closes those diagonals in a node. */
void nqi_apply_set(const Graph *graph, const Sets *sets, const Set *set, NodeSlot *node);

#endif
