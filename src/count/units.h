/* The units of work of a count: the symmetry rule, and the order that numbers the units.
 *
 * Checkpoints and shard records name units by number, so everything that this file and units.c
 * decide is part of those formats. Any change needs a new format version, and the old rule must
 * stay beside it. tests/test_units.c pins the values. */
#ifndef NQ_COUNT_UNITS_H
#define NQ_COUNT_UNITS_H

#include "count/lines.h"
#include "store/records.h"

/* Sets that rotation and reflection (and, for even n, complement) turn into each other form a
 * class. A set's rank is the least member of its class. */
typedef uint16_t Rank;

/* How one board is cut into units. Only the empty board has symmetry to spend. */
typedef struct {
    uint32_t n;
    Masks board;
    bool symmetric;
    LineSet open_rows; /* without a placed queen */
    LineSet open_columns;
    LineSet placed_rows[2]; /* by the colour of their queen */
    LineSet placed_columns[2];
    Rank rank[1 << MAX_HALF]; /* of each set of even lines; for even n, of odd lines too */
} UnitRule;

/* A run of choices for the open rows that get dark queens, each following from the last by
 * nqi_unit_step(). Its value is `weight` times the weighted solutions of all its steps. */
typedef struct {
    LineSet rows; /* the first step */
    uint8_t steps;
    uint8_t weight;
} Unit;

void nqi_unit_rule_init(UnitRule *rule, const Masks *board);

/* How many odd rows go with this many even ones, or -1 if the light queens could not fit. */
int32_t nqi_odd_rows_beside(const UnitRule *rule, uint32_t even_rows);

/* The units of a shard, in order, in an array that the caller frees. */
nq_status nqi_units(const UnitRule *rule, Shard shard, Unit **units, uint32_t *count);

/* From a set of rows to the number of its unit, for a board that is not empty. */
typedef struct {
    uint16_t place[2][1 << MAX_HALF]; /* by parity: of a half, among the open ones of its size */
    uint32_t halves[2][MAX_HALF + 1]; /* by parity and size: how many those are */
    uint32_t first[MAX_HALF + 2];     /* by the number of even rows: the first such unit */
} UnitIndex;

void nqi_unit_index_init(UnitIndex *index, const UnitRule *rule);
uint32_t nqi_unit_number(const UnitIndex *index, LineSet rows);

LineSet nqi_unit_step(uint32_t n, LineSet rows);

/* How often a unit counts the solutions whose dark queens use this set of columns: 0, 1, 2 or 4.
 * The weight of a whole choice of columns comes from those of its halves, by pair_weight(). */
uint32_t nqi_column_weight(const UnitRule *rule, Unit unit, Parity parity, HalfSet columns);

static inline uint32_t pair_weight(uint32_t even, uint32_t odd) { return even < odd ? even : odd; }

/* ---- plain.c: counting by colour at its plainest, which explains and tests the kernels ---- */

/* One table entry: the ways to put non-attacking queens on squares of one colour, one in each of
 * `rows` and of `columns`. */
nq_status nqi_plain_entry(const Masks *board, Colour colour, LineSet rows, LineSet columns,
                          Poll poll, uint64_t *ways);

/* The value of a unit. The values of all units add up to the number of solutions. */
nq_status nqi_plain_unit(const UnitRule *rule, Unit unit, Poll poll, uint64_t *value);

#endif
