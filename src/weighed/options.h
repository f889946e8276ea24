/* A cube as an exact cover problem, and the certificate in integers. All that Newton's method
 * proves rests on options.c; any weights are sound. */
#ifndef NQ_WEIGHED_OPTIONS_H
#define NQ_WEIGHED_OPTIONS_H

#include "weighed/weights.h"

enum { MAX_NEEDS = BANDS + MAX_WEIGHED };

/* A free square lies on its four lines. A diagonal's staying empty lies on its band and itself. */
typedef struct {
    uint16_t count;
    uint16_t on[4];  /* ascending */
    uint16_t square; /* of the graph */
    int64_t worth;   /* by the last certificate */
    double log;      /* these three for Newton's method */
    double share;
    double slope;
} Option;

static inline bool is_square(const Option *option) { return option->on[0] >= BANDS; }

/* The lines are the bands, and then the open rows, columns and diagonals. A completion takes just
 * as many options of each line as that needs. */
struct Options {
    uint32_t lines;
    uint32_t first_column;
    int32_t need[MAX_NEEDS];
    uint16_t slot[MAX_NEEDS]; /* in the cube; of a band, that of its ceiling */
    uint32_t count;
    Option at[MAX_SQUARES + MAX_WEIGHED];
};

/* Each returns false if it finds that there is no completion. */

bool nqi_list_options(const Graph *graph, const Cube *cube, Options *options);

/* Rounds a value for each line to an integer, and drops the options that those refute. The
 * recorder may be NULL. */
bool nqi_certify(Options *options, const double *values, const Recorder *recorder);

/* Closes in the cube all but these options, and each diagonal that has no square left. */
bool nqi_keep_options(const Graph *graph, const Options *options, Cube *cube);

#endif
