/* Sequential importance sampling with resampling, also known as a particle filter.
 *
 * A board that drew its squares with the chances p, q, r ... stands for 1 / pqr... boards like it:
 * that is its weight. So the mean of weight times completions is, on average, the count. The rows
 * are filled in stages of three steps, and none of them changes that average:
 *   1. renew_potentials(): guess how much a queen on each line helps or harms the rows to come;
 *   2. fill_row(): draw a square by that guess, and divide the weight by its chance;
 *   3. resample(): copy the boards that promise much, each copy with its part of the weight, in
 *      the places of those that promise little.
 * The completions of the last rows are then counted exactly.
 *
 * Both guesses are tempered. A board that they wrongly think poor is drawn seldom and then weighs
 * much, and a sample that lacks those rare boards is too low and looks too sure. */
#include "sample/sample.h"

#include "search/exact.h"

#include <string.h>

/* While more rows than this are left, boards differ little: a few will do, with no look ahead. */
enum { FARTHEST_LOOK = 300, FEW_IN = 8, NARROW_STAGES = 30 };

/* Past these the tail is too long: nodes for one board, and nanoseconds for each on average. */
enum { TAIL_NODES = 200000 };
static const double DEAREST_TAIL = 5e5;

typedef struct {
    const Shares *shares;
    uint32_t n;
    uint32_t size; /* for now */
    size_t words;  /* of a board's taken lines */
    Random random;
    Poll poll;
    uint64_t *boards; /* and room for as many again */
    uint64_t *spare;
    Magnitude *weights;
    Magnitude *promises;  /* each board's completions, as guessed, but for a common factor */
    Magnitude *prospects; /* that times its weight */
    double *filled;       /* these five by line_number(): the chance of a queen so far */
    double *potentials;   /* the factor by which a queen on the line changes the completions */
    double *guides;       /* the part of it that a draw trusts */
    double *credits;      /* the part of it that look_ahead() does not see */
    double *own;          /* one board's potentials, and 0 where it has a queen */
    double *chances;      /* these three by column, for one row */
    double *running;
    uint32_t *columns;
} Population;

/* 64 bits from any place. A spare word follows the boards. */
static uint64_t bits_from(const uint64_t *set, size_t first) {
    return set[first / 64] >> first % 64 | set[first / 64 + 1] << 1 << (63 - first % 64);
}

static uint64_t mirror(uint64_t x) {
    static const uint64_t MASKS[] = {0x5555555555555555U, 0x3333333333333333U, 0x0F0F0F0F0F0F0F0FU,
                                     0x00FF00FF00FF00FFU, 0x0000FFFF0000FFFFU, 0x00000000FFFFFFFFU};
    for (uint32_t i = 0; i < 6; ++i) {
        x = (x & MASKS[i]) << (1U << i) | (x >> (1U << i) & MASKS[i]);
    }
    return x;
}

/* Lists the columns that no queen attacks in a row. */
static uint32_t open_columns(const uint64_t *taken, uint32_t n, uint32_t row, uint32_t *columns) {
    uint32_t count = 0;
    for (Square first = {row, 0}; first.column < n; first.column += 64) {
        const uint32_t width = n - first.column < 64 ? n - first.column : 64;
        const Square last = {row, first.column + width - 1};
        const uint64_t attacked =
            bits_from(taken, line_number(n, first, COLUMN)) |
            bits_from(taken, line_number(n, first, RISING)) |
            mirror(bits_from(taken, line_number(n, last, FALLING))) >> (64 - width);
        for (uint64_t open = ~attacked & low_bits(width); open != 0; open &= open - 1) {
            columns[count++] = first.column + lowest_bit(open);
        }
    }
    return count;
}

static uint32_t list_unused_columns(Population *population, const uint64_t *taken) {
    uint32_t count = 0;
    for (uint32_t column = 0; column < population->n; ++column) {
        population->columns[count] = column;
        count += !has_bit(taken, column);
    }
    return count;
}

/* Step 2. */
static void fill_row(Population *population, uint32_t row) {
    const uint32_t n = population->n;
    double *const running = population->running;
    for (Square square = {row, 0}; square.column < n; ++square.column) {
        population->chances[square.column] =
            population->shares->free[(size_t)row * n + square.column] *
            product_at(population->guides, n, square);
    }
    for (uint32_t i = 0; i < population->size; ++i) {
        uint64_t *const taken = population->boards + i * population->words;
        uint32_t count = population->weights[i].fraction > 0
                             ? open_columns(taken, n, row, population->columns)
                             : 0;
        double sum = 0;
        for (uint32_t j = 0; j < count; ++j) {
            running[j] = sum += population->chances[population->columns[j]];
        }
        if (sum <= 0) {
            population->weights[i].fraction = 0;
            continue;
        }
        const double point = random_fraction(&population->random) * sum;
        uint32_t first = 0;
        for (; count > 1; count -= count / 2) {
            first += running[first + count / 2 - 1] <= point ? count / 2 : 0;
        }
        const uint32_t column = population->columns[first];
        population->weights[i] = times(population->weights[i], sum / population->chances[column]);
        take_lines(taken, n, (Square){row, column});
    }
}

/* To the power 1/2, or 3/4 on an empty board, where the guesses are better. */
static Magnitude temper(const Population *population, Magnitude guess) {
    const Magnitude root = root_of(guess);
    return givens_are_empty(population->shares->givens) ? root_of(product_of(guess, root)) : root;
}

static bool looks_ahead(const Population *population, uint32_t next) {
    return population->shares->givens->open - next <= FARTHEST_LOOK;
}

/* Step 1, for the moment when the rows before `next` are filled. */
static void renew_potentials(Population *population, uint32_t next) {
    const Shares *const shares = population->shares;
    for (size_t line = 0; line < LINES_PER_ROW * (size_t)population->n; ++line) {
        const double empty = 1 - population->filled[line];
        const double potential = has_bit(shares->givens->taken, line)
                                     ? 1
                                     : shares->lines[line] / (empty > 1e-3 ? empty : 1e-3);
        /* The rows' sums lose about e^(potential - 1) with each diagonal that is taken. */
        const double x = line < population->n || potential > 1 || !looks_ahead(population, next)
                             ? 0
                             : 1 - potential;
        population->potentials[line] = potential;
        population->guides[line] = in_units_of(temper(population, (Magnitude){potential, 0}), 0);
        population->credits[line] = potential * (1 + x * (1 + x / 2 * (1 + x / 3)));
    }
}

static Magnitude product_of_credits(const Population *population, const uint64_t *taken) {
    Magnitude result = {1, 0};
    for (size_t half = 0; half < 2 * population->words; ++half) {
        double product = 1; /* of at most 32, so it stays in range */
        for (uint64_t lines = taken[half / 2] >> 32 * (half % 2) & UINT32_MAX; lines != 0;
             lines &= lines - 1) {
            product *= population->credits[32 * half + lowest_bit(lines)];
        }
        result = times(result, product);
    }
    return result;
}

/* The potentials know each line alone, but not how many squares the free ones happen to cross in.
 * So this multiplies by the sum that each row from `next` on has left, and by what those rows leave
 * to each column. */
static Magnitude look_ahead(Population *population, const uint64_t *taken, uint32_t next,
                            Magnitude result) {
    const Shares *const shares = population->shares;
    const uint32_t n = population->n;
    const uint32_t *const columns = population->columns;
    double *const own = population->own;
    const uint32_t count = list_unused_columns(population, taken);
    memcpy(own, population->potentials, LINES_PER_ROW * sizeof *own * n);
    for (size_t word = 0; word < population->words; ++word) {
        for (uint64_t lines = taken[word]; lines != 0; lines &= lines - 1) {
            own[64 * word + lowest_bit(lines)] = 0;
        }
    }
    double *const chances = population->chances;
    double *const loads = memset(population->running, 0, count * sizeof *loads);
    for (; next < shares->givens->open && result.fraction > 0; ++next) {
        const uint32_t row = shares->order[next];
        const uint8_t *const free = shares->free + (size_t)row * n;
        double sum = 0;
        for (uint32_t i = 0; i < count; ++i) {
            sum += chances[i] = free[columns[i]] * product_at(own, n, (Square){row, columns[i]});
        }
        result = times(result, sum);
        const double scale = sum > 0 ? 1 / sum : 0;
        for (uint32_t i = 0; i < count; ++i) {
            loads[i] += chances[i] * scale;
        }
    }
    for (uint32_t i = 0; i < count; ++i) {
        result = times(result, loads[i]);
    }
    return result;
}

static Magnitude mean_of(const Magnitude *numbers, uint32_t count) {
    const int32_t tens = common_tens(numbers, count);
    double sum = 0;
    for (uint32_t i = 0; i < count; ++i) {
        sum += in_units_of(numbers[i], tens);
    }
    return (Magnitude){sum / count, tens};
}

static void find_prospects(Population *population, uint32_t next) {
    for (uint32_t i = 0; i < population->size; ++i) {
        const uint64_t *const taken = population->boards + i * population->words;
        const Magnitude weight = population->weights[i];
        Magnitude promise = weight.fraction > 0 ? product_of_credits(population, taken) : weight;
        if (weight.fraction > 0 && looks_ahead(population, next)) {
            promise = look_ahead(population, taken, next, promise);
        }
        promise = temper(population, promise);
        population->promises[i] = promise;
        population->prospects[i] = product_of(weight, promise);
    }
}

/* Step 3, as systematic resampling: copies each board in proportion to its prospect, with one
 * random offset for all. A copy weighs the mean prospect over its promise. */
static void resample(Population *population, uint32_t size) {
    const Magnitude mean = mean_of(population->prospects, population->size);
    uint64_t *const from = population->boards;
    const size_t words = population->words;
    double due = -random_fraction(&population->random);
    for (uint32_t i = 0, next = 0, source = 0; i < size; ++i) {
        for (; mean.fraction > 0 && due <= 0 && next < population->size; ++next) {
            due += in_units_of(population->prospects[next], mean.tens) / mean.fraction * size /
                   population->size;
            source = population->prospects[next].fraction > 0 ? next : source;
        }
        const Magnitude promise = population->promises[source];
        due -= 1;
        memcpy(population->spare + i * words, from + source * words, words * sizeof *from);
        population->weights[i] = times((Magnitude){mean.fraction, mean.tens - promise.tens},
                                       promise.fraction > 0 ? 1 / promise.fraction : 0);
    }
    population->size = size;
    population->boards = population->spare;
    population->spare = from;
}

/* Counts the completions of one board exactly, and adds up the cost of that. */
static nq_status count_tail(Population *population, const uint64_t *taken, double *found,
                            double *cost) {
    const Shares *const shares = population->shares;
    const Givens tail = {.board = shares->givens->board,
                         .taken = taken,
                         .open = list_unused_columns(population, taken),
                         .open_rows = shares->order + shares->givens->open - shares->tail,
                         .open_columns = population->columns};
    Position start;
    Geometry *const geometry = nqi_geometry_new(&tail, &start);
    if (geometry == NULL) {
        return NQ_NO_MEMORY;
    }
    Solver solver = {.geometry = geometry, .poll = population->poll};
    const nq_status status = nqi_exact_count(&solver, &start, UINT64_MAX, TAIL_NODES);
    *found = (double)solver.found;
    *cost += 40.0 * geometry->squares + 300 * (double)(TAIL_NODES - solver.nodes_left);
    nqi_geometry_free(geometry);
    return status == NQ_OK && poll_stop(population->poll) ? NQ_STOPPED : status;
}

/* Multiplies each weight by its board's completions. Copies of a board lie together. */
static nq_status count_tails(Population *population, double *cost) {
    const uint64_t *last = NULL;
    nq_status status = NQ_OK;
    double found = 0;
    for (uint32_t i = 0; status == NQ_OK && i < population->size; ++i) {
        const uint64_t *const taken = population->boards + i * population->words;
        if (population->weights[i].fraction > 0 &&
            (last == NULL || memcmp(last, taken, population->words * sizeof *taken) != 0)) {
            last = taken;
            status = count_tail(population, taken, &found, cost);
            status =
                status == NQ_OK && *cost > DEAREST_TAIL * population->size ? NQ_GAVE_UP : status;
        }
        population->weights[i] = times(population->weights[i], found);
    }
    return status;
}

static nq_status run(Population *population, Outcome *outcome) {
    const Shares *const shares = population->shares;
    const uint32_t open = shares->givens->open;
    const uint32_t last = open - shares->tail;
    const uint32_t size = population->size;
    population->size = open > FARTHEST_LOOK ? size / FEW_IN : size;
    for (uint32_t next = 0;;) {
        /* Prospects change faster on a larger board, whose last rows have less room. */
        const uint32_t step =
            1 + (open - next) / (next < shares->narrow ? NARROW_STAGES : 5 + open / 100);
        const uint32_t end = next + step < last ? next + step : last;
        if (next > 0) {
            find_prospects(population, next);
            resample(population, open - next > FARTHEST_LOOK ? population->size : size);
        }
        if (next == last) {
            break;
        }
        for (uint32_t i = next; i < end; ++i) {
            nqi_add_shares(shares, shares->order[i], population->filled);
        }
        renew_potentials(population, end);
        for (; next < end; ++next) {
            fill_row(population, shares->order[next]);
            if (poll_after(population->poll, population->size)) {
                return NQ_STOPPED;
            }
        }
    }
    *outcome = (Outcome){.sampling_cost =
                             population->size * (200.0 + open) * (open + 8.0 * shares->narrow)};
    const nq_status status = count_tails(population, &outcome->tail_cost);
    outcome->count = times(mean_of(population->weights, population->size), 1);
    return status;
}

nq_status nqi_run_population(const Shares *shares, uint32_t size, uint64_t seed, Poll poll,
                             Outcome *outcome) {
    const uint32_t n = shares->givens->board->n;
    const size_t words = taken_words(n);
    const size_t lines = LINES_PER_ROW * (size_t)n;
    uint64_t *const boards = calloc(2 * words * size + 1, sizeof *boards);
    double *const numbers = calloc(5 * lines + 2 * (size_t)n, sizeof *numbers);
    Magnitude *const weights = malloc(3 * sizeof *weights * size);
    uint32_t *const columns = calloc(n, sizeof *columns);
    nq_status status = NQ_NO_MEMORY;
    if (boards != NULL && numbers != NULL && weights != NULL && columns != NULL) {
        for (uint32_t i = 0; i < size; ++i) {
            memcpy(boards + i * words, shares->givens->taken, words * sizeof *boards);
            weights[i] = (Magnitude){1, 0};
        }
        Population population = {
            .shares = shares,
            .n = n,
            .size = size,
            .words = words,
            .random = {seed},
            .poll = poll,
            .boards = boards,
            .spare = boards + words * size,
            .weights = weights,
            .promises = weights + size,
            .prospects = weights + (size_t)2 * size,
            .filled = numbers,
            .potentials = numbers + lines,
            .guides = numbers + 2 * lines,
            .credits = numbers + 3 * lines,
            .own = numbers + 4 * lines,
            .chances = numbers + 5 * lines,
            .running = numbers + 5 * lines + n,
            .columns = columns,
        };
        status = run(&population, outcome);
    }
    free(boards);
    free(numbers);
    free(weights);
    free(columns);
    return status;
}
