/* A board that drew its squares with the chances p, q, r ... stands for 1 / pqr... boards like it:
 * that is its weight. Its completions are roughly the product of the potentials of the lines that
 * it has taken, so squares are drawn by that product, and it is part of the weight. Between stages
 * the potentials are renewed, and heavy boards take the places of light ones. In the end the
 * potentials give way to an exact count of the last rows. */
#include "search/population.h"

#include "search/exact.h"

#include <string.h>

typedef struct {
    const Shares *shares;
    uint32_t n;
    uint32_t size;
    size_t words; /* of a board's taken lines */
    Random random;
    Poll poll;
    uint64_t *boards; /* and room for as many again */
    uint64_t *spare;
    Magnitude *weights;
    double *potentials; /* these three by line_number() */
    double *filled;     /* the chance that a queen so far stands on it */
    double *change;
    double *chances; /* these two by column, for one row */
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

static void fill_row(Population *population, uint32_t row) {
    const uint32_t n = population->n;
    double *const running = population->running;
    for (Square square = {row, 0}; square.column < n; ++square.column) {
        population->chances[square.column] =
            population->shares->free[(size_t)row * n + square.column] *
            product_at(population->potentials, n, square);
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
        population->weights[i] = times(population->weights[i], sum);
        if (sum > 0) {
            const double point = random_fraction(&population->random) * sum;
            uint32_t first = 0;
            for (; count > 1; count -= count / 2) {
                first += running[first + count / 2 - 1] <= point ? count / 2 : 0;
            }
            take_lines(taken, n, (Square){row, population->columns[first]});
        }
    }
}

/* Sets the potentials for a moment when the lines are as full as `filled` says, or to 1. */
static void renew_potentials(Population *population, bool to_one) {
    for (size_t line = 0; line < LINES_PER_ROW * (size_t)population->n; ++line) {
        const double empty = 1 - population->filled[line];
        const double fresh = to_one || has_bit(population->shares->givens->taken, line)
                                 ? 1
                                 : population->shares->lines[line] / (empty > 1e-3 ? empty : 1e-3);
        population->change[line] = fresh / population->potentials[line];
        population->potentials[line] = fresh;
    }
    for (uint32_t i = 0; i < population->size; ++i) {
        const uint64_t *const taken = population->boards + i * population->words;
        Magnitude weight = population->weights[i];
        for (size_t half = 0; weight.fraction > 0 && half < 4 * population->words; ++half) {
            double product = 1; /* of at most sixteen, so it stays in range */
            for (uint64_t lines = taken[half / 4] >> 16 * (half % 4) & 0xFFFF; lines != 0;
                 lines &= lines - 1) {
                product *= population->change[16 * half + lowest_bit(lines)];
            }
            weight = times(weight, product);
        }
        population->weights[i] = weight;
    }
}

/* Returns the mean weight, and in *effective how many equal boards the population is worth. */
static Magnitude mean_weight(const Population *population, double *effective) {
    const int32_t tens = common_tens(population->weights, population->size);
    double sum = 0;
    double squares = 0;
    for (uint32_t i = 0; i < population->size; ++i) {
        const double weight = in_units_of(population->weights[i], tens);
        sum += weight;
        squares += weight * weight;
    }
    *effective = sum > 0 ? sum * sum / squares : 0;
    return (Magnitude){sum / population->size, tens};
}

/* Copies each board in proportion to its weight, with one random offset for all. */
static void resample(Population *population, Magnitude mean) {
    uint64_t *const from = population->boards;
    const size_t words = population->words;
    double due = -random_fraction(&population->random);
    for (uint32_t i = 0, next = 0, source = 0; i < population->size; ++i, --due) {
        for (; due <= 0 && next < population->size; ++next) {
            due += in_units_of(population->weights[next], mean.tens) / mean.fraction;
            source = population->weights[next].fraction > 0 ? next : source;
        }
        memcpy(population->spare + i * words, from + source * words, words * sizeof *from);
    }
    for (uint32_t i = 0; i < population->size; ++i) {
        population->weights[i] = mean;
    }
    population->boards = population->spare;
    population->spare = from;
}

static nq_status count_tails(Population *population, double *cost) {
    const Shares *const shares = population->shares;
    uint32_t rows[NQ_MAX_OPEN_ROWS];
    memcpy(rows, shares->order + shares->givens->open - shares->tail, shares->tail * sizeof *rows);
    Givens tail = {shares->givens->board, NULL, NULL, shares->tail, rows, population->columns};
    nq_status status = NQ_OK;
    for (uint32_t i = 0; status == NQ_OK && i < population->size; ++i) {
        if (population->weights[i].fraction <= 0) {
            continue;
        }
        tail.taken = population->boards + i * population->words;
        for (uint32_t column = 0, count = 0; column < population->n; ++column) {
            population->columns[count] = column;
            count += !has_bit(tail.taken, column);
        }
        Puzzle puzzle;
        Position start;
        Solver solver = {.puzzle = &puzzle, .poll = population->poll};
        status = nqi_puzzle_init(&puzzle, &tail, &start);
        status =
            status == NQ_OK ? nqi_exact_count(&solver, &start, UINT64_MAX, UINT64_MAX) : status;
        population->weights[i] = times(population->weights[i], (double)solver.found);
        *cost +=
            2.0 * puzzle.squares * puzzle.squares + 300 * (double)(UINT64_MAX - solver.nodes_left);
        nqi_puzzle_free(&puzzle);
        status = status == NQ_OK && poll_stop(population->poll) ? NQ_STOPPED : status;
    }
    return status;
}

static nq_status run(Population *population, Outcome *outcome) {
    const Shares *const shares = population->shares;
    const uint32_t open = shares->givens->open;
    double effective = 0;
    for (uint32_t next = 0, end = 0; next < open - shares->tail;) {
        end += 1 + (open - next) / 16;
        end = end < open - shares->tail ? end : open - shares->tail;
        for (uint32_t i = next; i < end; ++i) {
            nqi_add_shares(shares, shares->order[i], population->filled);
        }
        renew_potentials(population, false);
        const Magnitude mean = mean_weight(population, &effective);
        if (effective > 0 && effective < 0.7 * population->size) {
            resample(population, mean);
        }
        for (; next < end; ++next) {
            fill_row(population, shares->order[next]);
            if (poll_stop(population->poll)) {
                return NQ_STOPPED;
            }
        }
    }
    renew_potentials(population, true);
    outcome->cost = population->size * (100.0 + open) * open;
    const nq_status status = count_tails(population, &outcome->cost);
    outcome->count = times(mean_weight(population, &effective), 1);
    return status;
}

nq_status nqi_run_population(const Shares *shares, uint32_t size, uint64_t seed, Poll poll,
                             Outcome *outcome) {
    const uint32_t n = shares->givens->board->n;
    const size_t words = taken_words(n);
    const size_t lines = LINES_PER_ROW * (size_t)n;
    uint64_t *const boards = calloc(2 * words * size + 1, sizeof *boards);
    double *const numbers = calloc(3 * lines + 2 * (size_t)n, sizeof *numbers);
    Magnitude *const weights = malloc(size * sizeof *weights);
    uint32_t *const columns = malloc(n * sizeof *columns);
    nq_status status = NQ_NO_MEMORY;
    if (boards != NULL && numbers != NULL && weights != NULL && columns != NULL) {
        for (uint32_t i = 0; i < size; ++i) {
            memcpy(boards + i * words, shares->givens->taken, words * sizeof *boards);
            weights[i] = (Magnitude){1, 0};
        }
        for (size_t line = 0; line < lines; ++line) {
            numbers[line] = 1;
        }
        status = run(&(Population){shares,
                                   n,
                                   size,
                                   words,
                                   {seed},
                                   poll,
                                   boards,
                                   boards + words * size,
                                   weights,
                                   numbers,
                                   numbers + lines,
                                   numbers + 2 * lines,
                                   numbers + 3 * lines,
                                   numbers + 3 * lines + n,
                                   columns},
                     outcome);
    }
    free(boards);
    free(numbers);
    free(weights);
    free(columns);
    return status;
}
