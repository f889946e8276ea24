/* Every question against the recursive core, on both sides of the thresholds that
 * docs/development.md lists. It runs twice: on the library, and on a copy with them shrunk. */
#include "support.h"

#include "base/compiler.h"
#include "count/count.h"

typedef enum { WITH_QUEEN = 1, WITH_BLOCKS = 2, KINDS = 4 } Kind;

/* A board with all its solutions. */
typedef struct {
    nq_board *board;
    uint32_t n;
    Text all;
    size_t count;
} Solved;

static const uint32_t *solution_at(Text solutions, uint32_t n, size_t index) {
    return (const uint32_t *)(const void *)solutions.bytes + index * n;
}

/* It takes the board. Its marks spare one solution, if there is any. */
static Solved solved(nq_board *board, Kind kind) {
    const uint32_t n = nq_board_size(board);
    nq_options options = with_threads(1);
    options.pick = NQ_RANDOM;
    const Text spared = by_solving(board, &options);
    for (uint32_t row = 0; row < n && spared.size > 0; ++row) {
        const uint32_t column = solution_at(spared, n, 0)[row];
        if ((kind & WITH_QUEEN) != 0 && row == n / 2) {
            mark(board, NQ_QUEEN, row, column);
        }
        if ((kind & WITH_BLOCKS) != 0 && row % 3 == 1) {
            mark(board, NQ_BLOCKED, row, (column + 1 + row % (n - 1)) % n);
        }
    }
    free(spared.bytes);
    const Text all = by_recursion(board);
    return (Solved){board, n, all, n > 0 ? all.size / sizeof(uint32_t) / n : 0};
}

static void release(Solved s) {
    free(s.all.bytes);
    nq_board_free(s.board);
}

/* The solutions are in order, so a search finds its place. */
static size_t place_of(Solved s, const uint32_t *columns) {
    size_t first = 0;
    for (size_t end = s.count; first + 1 < end;) {
        const size_t middle = (first + end) / 2;
        const uint32_t *const other = solution_at(s.all, s.n, middle);
        uint32_t row = 0;
        while (row + 1 < s.n && other[row] == columns[row]) {
            ++row;
        }
        *(other[row] <= columns[row] ? &first : &end) = middle;
    }
    assert_memory_equal(solution_at(s.all, s.n, first), columns, s.n * sizeof *columns);
    return first;
}

static void check_counts(Solved s, uint32_t threads) {
    const char *const engines[] = {NULL, nq_kernel_name(0), s.count < 1000 ? "backtrack" : NULL};
    const size_t limits[] = {0, 1, s.count / 2, s.count + 1};
    nq_options options = with_threads(threads);
    for (size_t i = 0; i < COUNT_OF(engines) * COUNT_OF(limits); ++i) {
        options.engine = engines[i / COUNT_OF(limits)];
        options.limit = limits[i % COUNT_OF(limits)];
        assert_int_equal(count_of(s.board, &options),
                         options.limit != 0 && options.limit < s.count ? options.limit : s.count);
    }
}

static void check_page(Solved s, nq_options options) {
    const Text page = by_solving(s.board, &options);
    const size_t left = s.count > options.skip ? s.count - options.skip : 0;
    const size_t due = options.limit != 0 && options.limit < left ? options.limit : left;
    assert_int_equal(page.size, due * s.n * sizeof(uint32_t));
    assert_memory_equal(page.bytes, solution_at(s.all, s.n, left > 0 ? options.skip : 0),
                        page.size);
    free(page.bytes);
}

static void check_listings(Solved s, uint32_t threads, const char *engine) {
    const size_t skips[] = {1,       2,          s.count / 3, s.count / 2, s.count - (s.count > 0),
                            s.count, s.count + 1};
    nq_options options = with_threads(threads);
    options.engine = engine;
    check_page(s, options);
    options.limit = 3;
    for (size_t i = 0; i < COUNT_OF(skips); ++i) {
        options.skip = skips[i];
        check_page(s, options);
    }
}

static void check_frequencies(Solved s, uint32_t threads, const char *engine) {
    const size_t squares = (size_t)s.n * s.n;
    nq_options options = with_threads(threads);
    options.engine = engine;
    uint64_t *const tables = calloc(2 * squares, sizeof *tables);
    assert_non_null(tables);
    for (size_t i = 0; i < s.count * s.n; ++i) {
        ++tables[i % s.n * s.n + solution_at(s.all, s.n, 0)[i]];
    }
    assert_int_equal(nq_frequencies(s.board, &options, tables + squares), NQ_OK);
    assert_memory_equal(tables, tables + squares, squares * sizeof *tables);
    free(tables);
}

/* Each draw is a solution, and a batch is no copy of the one before. */
static void check_draws(Solved s, nq_options options, size_t batch) {
    const Text draws = by_solving(s.board, &options);
    const size_t due = s.count == 0 ? 0 : options.pick == NQ_ANY ? 1 : options.limit;
    assert_int_equal(draws.size, due * s.n * sizeof(uint32_t));
    size_t repeats = 0;
    for (size_t i = 0; i < due; ++i) {
        const size_t place = place_of(s, solution_at(draws, s.n, i));
        repeats += i >= batch && place == place_of(s, solution_at(draws, s.n, i - batch));
    }
    assert_true(due <= batch || s.count < 10 || repeats <= (due - batch) / 3);
    free(draws.bytes);
}

static void check_picks(Solved s, uint32_t threads) {
    nq_options options = with_threads(threads);
    options.pick = NQ_ANY;
    check_draws(s, options, 1);
    options.pick = NQ_RANDOM;
    options.limit = 2;
    check_draws(s, options, 2);
    options.pick = NQ_UNIFORM;
    options.limit = 120;
    check_draws(s, options, 50);
    options.engine = nq_kernel_name(0);
    check_draws(s, options, 50);
}

/* The listing less its last line, and then its last line but one again. */
static void check_checking(Solved s) {
    Text text = {0};
    nq_verdict verdict;
    nq_options options = with_threads(1);
    if (s.count < 2 || s.count > 3000) {
        return;
    }
    const nq_sink sink = {write_memory, &text};
    options.limit = s.count - 1;
    assert_int_equal(nq_print(s.board, &options, NQ_FORMAT_TUPLE, sink), NQ_OK);
    options.skip = s.count - 2;
    options.limit = 1;
    assert_int_equal(nq_print(s.board, &options, NQ_FORMAT_TUPLE, sink), NQ_OK);

    Text log = {0};
    Reading reading = {text.bytes, text.size, 0};
    options = with_threads(1);
    options.message = log_message;
    options.context = &log;
    assert_int_equal(nq_check_all(s.board, source_of(&reading), &options, &verdict), NQ_OK);
    const nq_verdict expected = {s.count, 0, 1, 1};
    assert_memory_equal(&verdict, &expected, sizeof verdict);
    const unsigned first = (unsigned)s.count - 1;
    const unsigned far = THRESHOLD(UINT32_MAX, 50);
    char repeat[64];
    (void)snprintf(repeat, sizeof repeat, "it repeats line %u%s\n0: missing (",
                   first < far ? first : far, first < far ? "" : " or a later one");
    assert_non_null(strstr(log.bytes, repeat));
    free(log.bytes);
    free(text.bytes);
}

static void check_everything(Solved s, uint32_t threads) {
    check_counts(s, threads);
    /* A kernel's name keeps even the smallest board on the fast paths. */
    const char *const engines[] = {NULL, nq_kernel_name(0), "backtrack"};
    for (size_t i = 0; i < (s.n <= 10 ? COUNT_OF(engines) : 1); ++i) {
        check_listings(s, threads, engines[i]);
        check_frequencies(s, threads, engines[i]);
    }
    check_picks(s, threads);
    check_checking(s);
    release(s);
}

static void small_boards_of_every_kind(void **state) {
    (void)state;
    for (uint32_t n = 1; n <= 11; ++n) {
        for (Kind kind = 0; kind < KINDS; ++kind) {
            check_everything(solved(new_board(n), kind), 1 + (n + kind) % 3);
        }
        nq_board *const board = new_board(n);
        nq_options options = with_threads(3);
        options.pick = NQ_UNIQUE;
        assert_int_equal(count_of(board, &options), published(n, UNIQUE));
        options.engine = nq_kernel_name(0);
        assert_int_equal(count_of(board, &options), published(n, UNIQUE));
        nq_board_free(board);
    }
}

/* Up to three are counted around. Small boards have many solutions through two or three of them. */
static void a_few_blocked_squares(void **state) {
    (void)state;
    Random random = {20};
    for (uint32_t round = 0; round < 120; ++round) {
        const uint32_t n = 9 + round % 3;
        nq_board *const board = new_board(n);
        nq_options options = with_threads(1 + round % 2);
        const Text solution = random_solution(board, round);
        for (uint32_t i = 0; i <= round % 4; ++i) {
            const uint32_t row = random_below(&random, n);
            mark(board, NQ_BLOCKED, row,
                 round < 60 ? solution_at(solution, n, 0)[row] : random_below(&random, n));
        }
        options.engine = nq_kernel_name(0);
        assert_int_equal(count_of(board, &options), core_count(board));
        free(solution.bytes);
        nq_board_free(board);
    }
}

/* The endgame takes 12 open rows, a listing looks ahead from 14, and colours end at N = 28. */
static void open_rows_and_sizes_where_the_engine_changes(void **state) {
    (void)state;
    skip_if_brief();
    static const uint32_t BOARDS[][2] = {{21, 13}, {25, 14}, {28, 12}, {28, 14}, {29, 12},
                                         {29, 14}, {64, 12}, {65, 13}, {130, 10}};
    for (size_t i = 0; i < 2 * COUNT_OF(BOARDS); ++i) {
        const uint32_t *const sizes = BOARDS[i / 2];
        check_everything(
            solved(nearly_full_board(sizes[0], sizes[1], i), i % 2 == 0 ? 0 : WITH_BLOCKS),
            1 + i % 3);
    }
}

/* The first `open` rows of a solution, each with its own column free and that of its neighbour. The
 * core gets through that, and no row is forced. */
static nq_board *two_ways(uint32_t n, uint32_t open) {
    nq_board *const board = new_board(n);
    nq_options options = with_threads(1);
    options.pick = NQ_RANDOM;
    const Text solution = by_solving(board, &options);
    const uint32_t *const columns = solution_at(solution, n, 0);
    for (uint32_t square = 0; square < n * n; ++square) {
        const uint32_t row = square / n;
        const uint32_t column = square % n;
        if (column == columns[row] && row >= open) {
            mark(board, NQ_QUEEN, row, column);
        } else if (column != columns[row] && column != columns[row ^ 1]) {
            mark(board, NQ_BLOCKED, row, column);
        }
    }
    free(solution.bytes);
    return board;
}

static void the_exact_search_fills_128_rows_and_refuses_129(void **state) {
    (void)state;
    const uint32_t boards[][2] = {{62, 62}, {64, 64}, {66, 65}, {128, 128}, {130, 128}};
    for (size_t i = 0; i < COUNT_OF(boards); ++i) {
        check_everything(solved(two_ways(boards[i][0], boards[i][1]), 0), 2);
    }
    for (uint32_t n = 130; n <= 132; n += 2) {
        nq_board *const board = two_ways(n, 129);
        nq_options options = with_threads(2);
        uint64_t count = 0;
        assert_int_equal(nq_count(board, &options, &count), NQ_PAST_LIMIT);
        options.pick = NQ_ANY;
        const Text found = by_solving(board, &options);
        assert_int_equal(found.size, n * sizeof(uint32_t));
        assert_solution(board, solution_at(found, n, 0));
        free(found.bytes);
        nq_board_free(board);
    }
}

static void uniform_draws_go_on_past_a_batch(void **state) {
    (void)state;
    const size_t batch = THRESHOLD(1 << 17, 50);
    for (Kind kind = 0; kind < KINDS; ++kind) {
        const Solved s = solved(new_board(9), kind);
        nq_options options = with_threads(2);
        options.pick = NQ_UNIFORM;
        options.limit = batch + 100;
        check_draws(s, options, batch);
        options.engine = nq_kernel_name(0);
        check_draws(s, options, batch);
        release(s);
    }
}

/* With the usual thresholds, a skip starts to count on boards that are past the core's reach. */
static void a_long_skip_lands_where_the_listing_does(void **state) {
    (void)state;
    for (Kind kind = 0; kind < KINDS; ++kind) {
        nq_board *const board = new_board(THRESHOLD(15, 12) + (kind & WITH_QUEEN));
        if ((kind & WITH_QUEEN) != 0) {
            mark(board, NQ_QUEEN, 3, 0);
        }
        if ((kind & WITH_BLOCKS) != 0) {
            mark(board, NQ_BLOCKED, 1, 4);
        }
        nq_options options = with_threads(2);
        Solved s = {board, nq_board_size(board), by_solving(board, &options), 0};
        s.count = s.all.size / sizeof(uint32_t) / s.n;
        options.skip = s.count - s.count / 9;
        options.limit = 5;
        check_page(s, options);
        release(s);
    }
}

/* Numbers are ready-made up to N = 99, are written 1,024 at a time, and stream past N = 10,000. */
static void a_solution_is_printed_whole_at_any_size(void **state) {
    (void)state;
    skip_if_brief();
    static const uint32_t SIZES[] = {99, 100, 1024, 1025, 10000, 10001, 30000};
    /* The shrunk search is far too narrow for the first two. */
    for (size_t i = THRESHOLD(0, 2 * (size_t)KINDS); i < KINDS * COUNT_OF(SIZES); ++i) {
        const uint32_t n = SIZES[i / KINDS];
        nq_board *const board = new_board(n);
        if ((i & WITH_QUEEN) != 0) {
            mark(board, NQ_QUEEN, 7, 7);
        }
        if ((i & WITH_BLOCKS) != 0) {
            mark(board, NQ_BLOCKED, 0, 1);
        }
        nq_options options = with_threads(1);
        options.pick = NQ_ANY;
        options.one_based = true;
        const Text columns = by_solving(board, &options);
        Text texts[2] = {{0}};
        for (uint32_t row = 0; row < n; ++row) {
            char number[16];
            const int length =
                snprintf(number, sizeof number, "%u%c",
                         (unsigned)solution_at(columns, n, 0)[row] + 1, row + 1 < n ? ',' : '\n');
            assert_true(write_memory(&texts[0], number, (size_t)length));
        }
        assert_int_equal(
            nq_print(board, &options, NQ_FORMAT_CSV, (nq_sink){write_memory, &texts[1]}), NQ_OK);
        if (n <= 1025) {
            assert_solution(board, solution_at(columns, n, 0));
        }
        assert_same_text(texts[0], texts[1]);
        free(columns.bytes);
        nq_board_free(board);
    }
}

static void a_fetch_that_comes_back_short_is_a_fault(void **state) {
    (void)state;
    nq_board *const board = new_board(8);
    const nq_options options = with_threads(1);
    Givens givens;
    assert_int_equal(nqi_givens_init(&givens, board, 8, &options), NQ_OK);
    const Count whole = {masks_of(&givens), nqi_kernel(0)};
    Ranks ranks = {0};
    uint64_t total = 0;
    assert_int_equal(nqi_rank_units(&whole, &ranks, &options, &total), NQ_OK);
    for (uint64_t rank = 91; rank <= 92; ++rank) {
        uint32_t columns[2 * 8];
        const Sample sample = {&givens, (Draw[]){{0, 0}, {rank, 1}}, 2, columns};
        const nq_status expected = rank < published(8, ALL) ? NQ_OK : NQ_INTERNAL_FAULT;
        assert_int_equal(nqi_sample_by_listing(&sample, &options), expected);
        assert_int_equal(nqi_sample_by_colour(&whole, &ranks, &sample, &options), expected);
    }
    free(ranks.at);
    nqi_givens_free(&givens);
    nq_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_boards_of_every_kind),
        cmocka_unit_test(a_few_blocked_squares),
        cmocka_unit_test(open_rows_and_sizes_where_the_engine_changes),
        cmocka_unit_test(the_exact_search_fills_128_rows_and_refuses_129),
        cmocka_unit_test(uniform_draws_go_on_past_a_batch),
        cmocka_unit_test(a_long_skip_lands_where_the_listing_does),
        cmocka_unit_test(a_solution_is_printed_whole_at_any_size),
        cmocka_unit_test(a_fetch_that_comes_back_short_is_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
