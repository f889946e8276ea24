/* The kernels for weighing: none refutes a planted solution, and all agree to the bit. */
#include "weighing.h"

#include "platform/cpu.h"

const Weigher *wide_weigher(void);

/* Those that can run here, with the portable one last; NULL past that. */
static const Weigher *kernel_number(size_t index) {
    const Weigher *const kernels[] = {
#ifdef WIDE_WEIGHER
        wide_weigher(),
#endif
        RUNNABLE_KERNELS(nqi_weigher)};
    for (size_t i = 0; i < COUNT_OF(kernels); ++i) {
        if (kernels[i] != NULL && index-- == 0) {
            return kernels[i];
        }
    }
    return NULL;
}

/* The planted queen's move on a line, or that it stays empty. */
static uint32_t planted_square_on(const Bench *bench, uint32_t line, const uint32_t *columns) {
    for (uint32_t square = 0; square < bench->graph.squares; ++square) {
        const uint16_t *const on = bench->graph.crossing[square].on;
        if ((on[0] == line || on[1] == line || on[2] == line || on[3] == line) &&
            is_planted(bench, square, columns)) {
            return square;
        }
    }
    return STAYS_EMPTY;
}

/* Goes down to the solution by the lines that the kernel chooses, with weights that have time to
 * drift far. False if any step refutes it. */
static bool survives(Bench *bench, const uint32_t *columns, uint32_t sweeps) {
    Workspace *const work = bench->work;
    if (!nqi_converge(work, bench->cubes.at, sweeps)) {
        return false;
    }
    cut_first(bench, nqi_first_cut(work));
    for (Cube *const cube = planted_cube(bench, columns); !work->is_solved;) {
        if (cube == NULL || !nqi_converge(work, cube, sweeps)) {
            return false;
        }
        Moves moves;
        const uint32_t line = (uint32_t)work->best_line[0];
        const uint32_t square = planted_square_on(bench, line, columns);
        nqi_moves(work, 0, line, &moves);
        while (moves.count > 0 && moves.at[moves.count - 1].square != square) {
            --moves.count;
        }
        if (moves.count == 0) {
            return false;
        }
        const Cube parent = *cube;
        bench->graph.kernel->play(work, parent.node, moves.at[moves.count - 1], cube->node);
    }
    return true;
}

static void check_planted(nq_board *board, const uint32_t *columns, uint32_t sweeps) {
    const Weigher *kernel = NULL;
    for (size_t i = 0; (kernel = kernel_number(i)) != NULL; ++i) {
        Bench *const bench = bench_of(board, kernel);
        if (!survives(bench, columns, sweeps)) {
            fail_msg("%s: the weights lost a solution of N = %u", kernel->name, (unsigned)board->n);
        }
        free_bench(bench);
    }
    nq_board_free(board);
}

static void no_kernel_refutes_a_planted_solution(void **state) {
    (void)state;
    const uint32_t sizes[] = {4, 5, 7, 9, 12, 17, 26, 40, 65, 128};
    Random random = {27};
    for (uint32_t round = 0; round < (long_run() ? 2000 : 20); ++round) {
        const uint32_t n = sizes[round % COUNT_OF(sizes)];
        nq_board *const empty = new_board(n);
        const Text solution = random_solution(empty, round);
        const uint32_t *const columns = (const void *)solution.bytes;
        check_planted(tight_board(n, columns, 1 + n / 8 + random_below(&random, n / 2), &random),
                      columns, round % 3 == 0 ? 0 : 300);
        free(solution.bytes);
        nq_board_free(empty);
    }
}

/* Their weights span far more than a float does. */
static void no_kernel_refutes_a_first_solution(void **state) {
    (void)state;
    const uint32_t starts[][2] = {{41, 14}, {49, 19}, {53, 21}, {77, 28}};
    for (size_t i = 0; i < COUNT_OF(starts); ++i) {
        uint32_t columns[MAX_OPEN];
        nq_board *const board = first_rows(starts[i][0], starts[i][1], columns);
        check_planted(board, columns, 1500);
    }
}

/* All that a kernel makes of a start: its cubes, their estimates, and the completion met first.
 */
static Text outcome_with(const nq_board *board, const Weigher *kernel) {
    Bench *const bench = bench_of(board, kernel);
    Workspace *const work = bench->work;
    Text text = {0};
    Random random = {1};
    Tree *const tree = calloc(1, sizeof *tree);
    assert_non_null(tree);
    assert_true(nqi_converge(work, bench->cubes.at, 100));
    cut_first(bench, nqi_first_cut(work));
    for (uint32_t i = 0; i < bench->cubes.count; ++i) {
        tree->cube = bench->cubes.at[i];
        if (settle_cube(work, &tree->cube)) {
            nqi_choose_roots(work, tree, &random);
        }
        work->is_solved = false;
        assert_true(write_memory(&text, (const char *)&tree->cube, sizeof tree->cube));
        assert_true(write_memory(&text, (const char *)&tree->size, sizeof tree->size));
    }
    tree->by_sets = false;
    for (uint32_t i = 0; i < bench->cubes.count && !work->is_solved; ++i) {
        tree->cube = bench->cubes.at[i];
        nqi_exhaust(work, tree, UINT64_MAX);
    }
    free_sets(&tree->sets);
    free(tree);
    assert_true(work->is_solved);
    assert_true(
        write_memory(&text, (const char *)work->solution, bench->graph.slots * sizeof(NodeSlot)));
    free_bench(bench);
    return text;
}

/* Only glibc's start-up sets an x87 to 24 bits for -mpc32. With more, it rounds in its own way. */
static bool has_excess_precision(void) {
    const volatile float one = 1;
    return one + 0x1p-30F != one;
}

static void all_kernels_agree_to_the_bit(void **state) {
    (void)state;
    const uint32_t starts[][2] = {{24, 4}, {30, 9}, {41, 14}};
    if (kernel_number(1) == NULL || has_excess_precision()) {
        skip();
    }
    for (size_t i = 0; i < COUNT_OF(starts); ++i) {
        uint32_t columns[MAX_OPEN];
        nq_board *const board = first_rows(starts[i][0], starts[i][1], columns);
        for (size_t k = 1; kernel_number(k) != NULL; ++k) {
            assert_same_text(outcome_with(board, kernel_number(0)),
                             outcome_with(board, kernel_number(k)));
        }
        nq_board_free(board);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_kernel_refutes_a_planted_solution),
                                       cmocka_unit_test(no_kernel_refutes_a_first_solution),
                                       cmocka_unit_test(all_kernels_agree_to_the_bit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
