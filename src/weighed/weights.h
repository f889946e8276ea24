/* Weights on the lines of a position, which can prove that it has no completion, and otherwise say
 * where to look for one. docs/hard-boards.md has the argument and the terms, with an example.
 *
 * A kernel weighs a vector of nodes at once, one to a lane. A node's outcome is the same to the bit
 * in any lane of any kernel, whatever the other lanes hold. */
#ifndef NQ_WEIGHED_WEIGHTS_H
#define NQ_WEIGHED_WEIGHTS_H

#include "board/position.h"
#include "job/job.h"

#include <float.h>

/* The lines come in groups: rows, columns, and two bands of each direction of diagonals. A band
 * holds an exact number of queens. The second of a direction is empty until that is cut. */
enum { FIRST_BAND = 2, BANDS = 4, GROUPS = FIRST_BAND + BANDS };

enum {
    MAX_WEIGHED = 8 * MAX_OPEN, /* lines; a board with more is far too loose for weights to tell */
    MAX_LANES = 16,
    MAX_SLOTS = MAX_WEIGHED + MAX_LANES, /* two for each band, rounded up */
    NODE_SWEEPS = 5,                     /* from the parent's weights; more save too few nodes */
    FIRST_SWEEPS = 20,                   /* from even weights; they refute most starts */
};

/* In a Move, in place of a square: a diagonal gets no queen. */
enum { STAYS_EMPTY = MAX_SQUARES };

/* The lines through a square, by Direction. */
typedef struct {
    uint16_t on[4];
} Crossing;

typedef struct Weigher Weigher;

/* The open lines and the free squares of the position that is being decided. */
typedef struct {
    const Weigher *kernel;
    uint32_t starts[GROUPS + 1]; /* of the groups; the last is the number of lines */
    uint32_t slots;              /* of a node, rounded up to whole vectors */
    Direction sided;             /* that of the first cut */
    uint32_t squares;
    uint32_t n;                /* of the board */
    uint32_t place[MAX_LINES]; /* on the board, of a row or a column */
    uint32_t
        name[MAX_WEIGHED]; /* which open row or column of the puzzle, or diagonal of the board */
    Crossing crossing[MAX_SQUARES]; /* row by row */
} Graph;

/* A node is a position as an array of slots: a weight for each line, and then a ceiling and a
 * number of queens for each band. A line is open while its slot is above 0. A row that has its
 * queen holds minus the name of her column. */
typedef float NodeSlot;

enum { RANGE = 30 };
static const float LIGHTEST = 0x1p-30F; /* of weights: 2 to the -RANGE */
static const float HEAVIEST = 0x1p30F;

/* The first of the two bands of a direction of diagonals. */
static inline uint32_t band_of(Direction direction) {
    return FIRST_BAND + 2 * (direction == FALLING);
}

static inline Direction other_direction(Direction direction) {
    return direction == RISING ? FALLING : RISING;
}

static inline uint32_t ceiling_slot(const Graph *graph, uint32_t group) {
    return graph->starts[GROUPS] + group - FIRST_BAND;
}

static inline uint32_t queens_slot(const Graph *graph, uint32_t group) {
    return ceiling_slot(graph, group) + BANDS;
}

static inline uint32_t queens_left(const Graph *graph, const NodeSlot *node) {
    return (uint32_t)(node[queens_slot(graph, FIRST_BAND)] +
                      node[queens_slot(graph, FIRST_BAND + 1)]);
}

/* Which side of the first cut a square is on: 0 or 1. */
static inline uint32_t side_of(const Graph *graph, Crossing crossing) {
    return crossing.on[graph->sided] >= graph->starts[band_of(graph->sided) + 1];
}

typedef uint64_t LineBits[MAX_WEIGHED / 64];

enum { FARTHEST_EXPONENT = 100000 }; /* so that no sum of them wraps */

/* A node near the top of the tree, with what all the nodes below it share. A tight board needs
 * weights far beyond a float's range, so each is a slot times a power of two that is kept here. */
typedef struct {
    uint64_t free[MAX_WORDS]; /* squares of the graph that are not known to be barren */
    LineBits full;            /* diagonals that must have a queen, while they are open */
    float odds[MAX_WEIGHED];  /* that a diagonal stays empty, once the cube has its face */
    int32_t exponent[MAX_SLOTS];
    NodeSlot node[MAX_SLOTS];
} Cube;

static inline bool may_stay_empty(const Cube *cube, uint32_t diagonal) {
    return cube->node[diagonal] > 0 && !has_bit(cube->full, diagonal);
}

static inline bool is_free_in(const Graph *graph, const Cube *cube, uint32_t square) {
    const uint16_t *const on = graph->crossing[square].on;
    return has_bit(cube->free, square) && cube->node[on[ROW]] > 0 && cube->node[on[COLUMN]] > 0 &&
           cube->node[on[RISING]] > 0 && cube->node[on[FALLING]] > 0;
}

typedef struct {
    uint16_t line;
    uint16_t square; /* for its queen */
    float share;     /* a guess at its part of the node's completions */
} Move;

typedef struct {
    uint32_t count;
    Move at[MAX_OPEN + 1];
} Moves;

typedef struct {
    Crossing crossing; /* multiplied by the kernel's lanes, so that each is a vector's place */
    float base;        /* the powers of two of those four lines, multiplied out */
    uint32_t number;   /* in the graph */
} FreeSquare;

typedef struct {
    uint32_t count;
    uint32_t starts[MAX_OPEN + 1]; /* of the rows */
    FreeSquare at[MAX_SQUARES + 1];
} SquareList;

typedef struct Options Options;

/* For a proof: it is given the weights whenever they close something at the top of the tree. */
typedef struct {
    void (*floats)(void *context, const Cube *cube, const NodeSlot *node);
    void (*integers)(void *context, const Options *options, const int64_t *weights);
    void *context;
} Recorder;

/* One thread's room for weighing. It starts on a cache line. */
typedef struct {
    /* For each slot or square in hand, a vector of as many floats as the kernel has lanes. */
    float weight[MAX_SLOTS * MAX_LANES];
    float most[MAX_SLOTS * MAX_LANES];   /* that a line may weigh: 0 unless it is open */
    float before[MAX_SLOTS * MAX_LANES]; /* the weights of the sweep before */
    float load[MAX_SLOTS * MAX_LANES];   /* in the end, of a row: 1 over its squares' sum */
    float peak[MAX_SLOTS * MAX_LANES];   /* of a row, its heaviest square */
    float
        vacancy[MAX_SLOTS * MAX_LANES]; /* weight over ceiling; 0 if a diagonal cannot stay empty */
    float spread[2][MAX_SLOTS * MAX_LANES]; /* by side; in the end, the first is the score */
    float square[MAX_SQUARES * MAX_LANES];  /* its weight; 0 if it is in no completion */
    float best_line[MAX_LANES];
    float promise[MAX_LANES]; /* roughly, the binary logarithm of the number of completions */

    const Graph *graph;
    const Cube *cube; /* that was taken up */
    SquareList of_cube;
    float headroom[MAX_SLOTS]; /* a diagonal's slot is at most this times that of its ceiling */
    SquareList in_hand;        /* free in some lane */
    uint16_t open_in[MAX_SLOTS * MAX_LANES]; /* at the place of a line: a bit for each lane */
    uint16_t lines[MAX_SLOTS];               /* open in some lane, */
    uint32_t starts[GROUPS + 1];             /* by group */

    Cube trial;                            /* room for a cube, */
    NodeSlot batch[MAX_LANES * MAX_SLOTS]; /* and for the nodes of one weighing */

    const Recorder *recorder; /* or NULL. With one, the kernels leave a wider margin */
    Poll poll;
    uint64_t nodes; /* that were weighed, roughly */
    nq_status status;
    bool is_solved;
    NodeSlot solution[MAX_SLOTS];
} Workspace;

struct Weigher {
    const char *name;
    uint32_t lanes;
    /* Comes before the cube's nodes are weighed. It moves the cube's powers of two out of its
     * slots. */
    void (*take_up)(Workspace *work, Cube *cube);
    /* Improves the weights of up to `lanes` nodes in a row, that many times. Returns a bit for each
     * that they do not refute, and leaves what else they show in the workspace. */
    uint32_t (*weigh)(Workspace *work, NodeSlot *nodes, uint32_t count, uint32_t sweeps);
    /* Makes a child, which may be the node, and notes in the workspace if it is a solution. */
    void (*play)(Workspace *work, const NodeSlot *node, Move move, NodeSlot *child);
};

/* Each is defined by one file in kernels/, if the build targets its instruction set. */
const Weigher *nqi_weigher_portable(void);
const Weigher *nqi_weigher_avx2(void);
const Weigher *nqi_weigher_avx512(void);
const Weigher *nqi_weigher_neon(void);

/* Whether to go on, after about this many nodes. */
static inline bool goes_on(Workspace *work, uint64_t nodes) {
    work->nodes += nodes;
    if (work->status == NQ_OK && poll_after(work->poll, nodes)) {
        work->status = NQ_STOPPED;
    }
    return work->status == NQ_OK && !work->is_solved;
}

static inline bool has_memory(Workspace *work, bool allocated) {
    work->status = allocated ? work->status : NQ_NO_MEMORY;
    return allocated;
}

/* After a weighing: the part of its row's queen that the i-th square in hand has. */
static inline float share_of(const Workspace *work, uint32_t i, uint32_t lane) {
    return work->square[i * work->graph->kernel->lanes + lane] *
           work->load[work->in_hand.at[i].crossing.on[ROW] + lane];
}

/* Binary logarithms and powers to within a tenth, and the same on every platform: a positive
 * double's bits go up nearly as its logarithm does. No power is below 2^-200. */
static inline double rough_log_of(double number) {
    int64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return (double)bits * 0x1p-52 - 1023;
}

static inline double rough_power(double logarithm) {
    const int64_t bits = (int64_t)(((logarithm > -200 ? logarithm : -200) + 1023) * 0x1p52);
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* ---- graph.c ---- */

/* The kernel of that name, or else the fastest. */
const Weigher *nqi_weigher_named(const char *name);

/* A fresh workspace in a block that the caller frees, and that is made if it is NULL. NULL without
 * memory. */
Workspace *nqi_workspace_in(void **room, const Graph *graph, Poll poll);

/* Numbers the lines, and makes the cube that is the whole position. False if there are too many. */
bool nqi_lay_out(Graph *graph, const Geometry *geometry, const Position *position, Cube *whole);

/* Weighs a cube in ever longer runs, until they pass that many sweeps, and closes the squares that
 * the weights refute. False if they refute the cube; otherwise it is in lane 0 of the
 * workspace.
 */
bool nqi_converge(Workspace *work, Cube *cube, uint32_t most_sweeps);

/* The ways to settle a line, in a lane that was just weighed. The likeliest comes last. */
void nqi_moves(const Workspace *work, uint32_t lane, uint32_t line, Moves *moves);

/* ---- newton.c ---- */

/* Closes every option of a cube that no completion in fractions uses, and leaves it with weights
 * at rest. False if none is left. */
bool nqi_find_face(Workspace *work, Cube *cube);

/* That, and then some sweeps, since the kernels' weights come to rest a little elsewhere. */
static inline bool settle_cube(Workspace *work, Cube *cube) {
    return nqi_find_face(work, cube) && nqi_converge(work, cube, FIRST_SWEEPS);
}

#endif
