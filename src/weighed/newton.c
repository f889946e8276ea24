/* Newton's method for the weights of a cube. Sweeps converge badly where a cube only just fails in
 * fractions, or only just holds; this takes a dozen steps either way.
 *
 * An option is a free square, or a diagonal's staying empty. Its share is the exponential of the
 * sum of its lines' logarithms, and each line's shares must add up to its need: 1, or for a band,
 * its number of empty diagonals. Where no shares can, or only with some at 0, the logarithms run
 * off to infinity. The step points that way, and so it is itself a certificate. */
#include "weighed/options.h"

enum { MOST_STEPS = THRESHOLD(100, 8) };

static const double LN_2 = 0.6931471805599453;
static const double SHORTEST = 0x1p-40; /* of the lengths of a step, */
static const double LONGEST = 8;

typedef struct {
    Options options;
    double log[MAX_NEEDS];
    double step[MAX_NEEDS];
    double spare[MAX_NEEDS];
    double hessian[]; /* its lower triangle, row by row */
} Newton;

/* To about 14 digits, from exactly rounded operations, so that it is the same on every platform. */
static double exponential(double x) {
    const double within = x < -130 ? -130 : x > 130 ? 130 : x;
    const int32_t twos = (int32_t)(within / LN_2 + 200.5) - 200;
    const double r = within - twos * LN_2;
    const double r2 = r * r;
    const double even =
        1 +
        r2 * (1. / 2 + r2 * (1. / 24 + r2 * (1. / 720 + r2 * (1. / 40320 + r2 * (1. / 3628800)))));
    const double odd =
        1 + r2 * (1. / 6 +
                  r2 * (1. / 120 + r2 * (1. / 5040 + r2 * (1. / 362880 + r2 * (1. / 39916800)))));
    return (even + r * odd) * rough_power(twos);
}

static double sum_on(const Option *option, const double *values) {
    double sum = 0;
    for (uint32_t i = 0; i < option->count; ++i) {
        sum += values[option->on[i]];
    }
    return sum;
}

static double *row_of(Newton *newton, size_t i) { return newton->hessian + i * (i + 1) / 2; }

/* Leaves in place of the step what each line lacks. */
static void linearise(Newton *newton) {
    Options *const options = &newton->options;
    memset(newton->hessian, 0,
           (size_t)(row_of(newton, options->lines) - newton->hessian) * sizeof(double));
    for (uint32_t line = 0; line < options->lines; ++line) {
        newton->step[line] = options->need[line];
    }
    for (Option *option = options->at; option < options->at + options->count; ++option) {
        option->log = sum_on(option, newton->log);
        option->share = exponential(option->log);
        for (uint32_t a = 0; a < option->count; ++a) {
            newton->step[option->on[a]] -= option->share;
            for (uint32_t b = 0; b <= a; ++b) {
                row_of(newton, option->on[a])[option->on[b]] += option->share;
            }
        }
    }
}

/* Takes from row i its multiples of the later rows, four at a time. Most of those are 0: two lines
 * of one direction share no square. */
static void eliminate(Newton *newton, uint32_t i, const double *inverse) {
    double *restrict const row = row_of(newton, i);
    for (uint32_t later = i + 1; later < newton->options.lines;) {
        const double *restrict other[4];
        double factor[4] = {0};
        other[0] = other[1] = other[2] = other[3] = row_of(newton, later);
        for (uint32_t k = 0; k < 4 && later < newton->options.lines; ++later) {
            other[k] = row_of(newton, later);
            factor[k] = other[k][i] * inverse[later];
            k += factor[k] != 0;
        }
        for (size_t j = 0; factor[0] != 0 && j <= i; ++j) {
            row[j] -= (factor[0] * other[0][j] + factor[1] * other[1][j]) +
                      (factor[2] * other[2][j] + factor[3] * other[3][j]);
        }
    }
}

/* Cholesky's method without square roots, from the last line up. Some lines depend on others, so
 * the pivots get a little extra. */
static void solve(Newton *newton) {
    double *const inverse = newton->spare; /* of the pivots */
    double *const step = newton->step;
    for (uint32_t i = newton->options.lines; i-- > 0;) {
        const double *const row = row_of(newton, i);
        const double extra = 1e-11 * (1 + row[i]);
        eliminate(newton, i, inverse);
        inverse[i] = 1 / ((row[i] > 0 ? row[i] : 0) + extra);
        for (uint32_t j = 0; j < i; ++j) {
            step[j] -= step[i] * inverse[i] * row[j];
        }
    }
    for (uint32_t i = 0; i < newton->options.lines; ++i) {
        for (uint32_t j = 0; j < i; ++j) {
            step[i] -= row_of(newton, i)[j] * step[j];
        }
        step[i] *= inverse[i];
    }
}

/* Of the function that is greatest where every line has its need. */
static double gain(const Newton *newton, double length) {
    const Options *const options = &newton->options;
    double sum = 0;
    for (uint32_t line = 0; line < options->lines; ++line) {
        sum += options->need[line] * newton->step[line] * length;
    }
    for (const Option *option = options->at; option < options->at + options->count; ++option) {
        sum -= exponential(option->log + option->slope * length) - option->share;
    }
    return sum;
}

/* Goes as far along the step as pays. False once there is nothing more to learn: where no slope is
 * down to -1, share * (1 + slope) is a completion in fractions that uses every option. */
static bool advance(Newton *newton) {
    Options *const options = &newton->options;
    bool is_steep = false;
    for (Option *option = options->at; option < options->at + options->count; ++option) {
        option->slope = sum_on(option, newton->step);
        is_steep |= option->slope < -0.75 || option->slope > 2;
    }
    double length = 1;
    double best = gain(newton, length);
    while (!(best > 0) && length > SHORTEST) {
        best = gain(newton, length /= 2);
    }
    while (length >= 1 && length < LONGEST) {
        const double next = gain(newton, 2 * length);
        if (!(next > best + 1e-10)) {
            break;
        }
        best = next;
        length *= 2;
    }
    for (uint32_t line = 0; best > 0 && line < options->lines; ++line) {
        newton->log[line] += length * newton->step[line];
    }
    return is_steep && best > 0;
}

/* Starts from the cube's weights, and gives each row's shares the sum 1. */
static void read_weights(Newton *newton, const Cube *cube) {
    const Options *const options = &newton->options;
    double *const peak = newton->spare;
    for (uint32_t line = 0; line < options->lines; ++line) {
        const uint32_t slot = options->slot[line];
        const double log = LN_2 * (cube->exponent[slot] + rough_log_of((double)cube->node[slot]));
        newton->log[line] = line < BANDS ? -log : line < options->first_column ? 0 : log;
        newton->step[line] = 0;
        peak[line] = -DBL_MAX;
    }
    for (const Option *option = options->at; option < options->at + options->count; ++option) {
        const double log = sum_on(option, newton->log);
        peak[option->on[0]] = log > peak[option->on[0]] ? log : peak[option->on[0]];
    }
    for (const Option *option = options->at; option < options->at + options->count; ++option) {
        newton->step[option->on[0]] +=
            exponential(sum_on(option, newton->log) - peak[option->on[0]]);
    }
    for (uint32_t row = BANDS; row < options->first_column; ++row) {
        newton->log[row] =
            newton->step[row] > 0 ? -peak[row] - LN_2 * rough_log_of(newton->step[row]) : 0;
    }
}

static void write_weights(const Newton *newton, Cube *cube) {
    const Options *const options = &newton->options;
    for (uint32_t line = 0; line < options->lines; ++line) {
        const uint32_t slot = options->slot[line];
        const double log = line < BANDS ? -newton->log[line] : newton->log[line];
        const bool is_in_range = log > -FARTHEST_EXPONENT / 2. && log < FARTHEST_EXPONENT / 2.;
        if (line < BANDS || line >= options->first_column) {
            cube->exponent[slot] = is_in_range ? (int32_t)(log / LN_2) : 0;
            cube->node[slot] =
                is_in_range ? (NodeSlot)exponential(log - LN_2 * cube->exponent[slot]) : 1;
        }
    }
}

static void write_odds(const Newton *newton, Cube *cube) {
    const Options *const options = &newton->options;
    for (const Option *option = options->at; option < options->at + options->count; ++option) {
        if (!is_square(option)) {
            const double share = exponential(sum_on(option, newton->log));
            cube->odds[options->slot[option->on[1]]] =
                (float)(share < 0.99 ? (share + 0x1p-20) / (1 - share) : 99);
        }
    }
}

bool nqi_find_face(Workspace *work, Cube *cube) {
    const size_t lines = work->graph->starts[GROUPS] + BANDS;
    Newton *const newton = malloc(sizeof *newton + lines * (lines + 1) / 2 * sizeof(double));
    if (!has_memory(work, newton != NULL)) {
        return false;
    }
    Options *const options = &newton->options;
    bool is_open = nqi_list_options(work->graph, cube, options);
    read_weights(newton, cube);
    bool goes_further = true;
    for (uint32_t steps = 0; is_open && goes_further && steps < MOST_STEPS && goes_on(work, 100);
         ++steps) {
        linearise(newton);
        solve(newton);
        goes_further = advance(newton);
        is_open = nqi_certify(options, newton->step, work->recorder) &&
                  nqi_certify(options, newton->log, work->recorder);
    }
    write_weights(newton, cube);
    write_odds(newton, cube);
    is_open = is_open && nqi_keep_options(work->graph, options, cube);
    free(newton);
    return is_open;
}
