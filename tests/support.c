#include "support.h"

#include "search/search.h"

#include <inttypes.h>

Text load(const char *path) {
    Text text = {0};
    char block[4096];
    FILE *const file = fopen(path, "rb");
    assert_non_null(file);
    for (size_t size = 1; size > 0;) {
        size = fread(block, 1, sizeof block, file);
        assert_true(write_memory(&text, block, size));
    }
    assert_int_equal(fclose(file), 0);
    return text;
}

Text load_data(const char *name) {
    char path[4096];
    assert_in_range(snprintf(path, sizeof path, "%s/%s", TEST_DATA, name), 1, sizeof path - 1);
    return load(path);
}

void save(const char *path, const void *bytes, size_t size) {
    FILE *const file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

uint64_t published(uint32_t n, Published column) {
    const Text table = load_data("published.tsv");
    char *at = strchr(table.bytes, '\n');
    uint64_t row[5] = {0};
    while (row[0] != n) {
        for (size_t i = 0; i < COUNT_OF(row); ++i) {
            row[i] = strtoull(at, &at, 10);
        }
        assert_int_not_equal(row[0], 0);
    }
    free(table.bytes);
    return row[column];
}

bool long_run(void) { return getenv("NQUEENS_LONG") != NULL; }

bool brief_run(void) { return getenv("NQUEENS_BRIEF") != NULL; }

void skip_if_brief(void) {
    if (brief_run()) {
        skip();
    }
}

nq_board *new_board(uint32_t n) {
    nq_board *board = NULL;
    assert_int_equal(nq_board_new(n, &board), NQ_OK);
    return board;
}

void mark(nq_board *board, nq_content content, uint32_t row, uint32_t column) {
    assert_int_equal(nq_board_add(board, content, row, column, NQ_FROM_0), NQ_OK);
}

nq_board *random_board(Random *random, uint32_t n) {
    nq_board *const board = new_board(n);
    const uint32_t queens = random_below(random, 3);
    const uint32_t marks = queens + random_below(random, n * n / 2 + 1);
    for (uint32_t i = 0; i < marks; ++i) {
        const uint32_t row = random_below(random, n);
        assert_int_equal(nq_board_add(board, i < queens ? NQ_QUEEN : NQ_BLOCKED, row,
                                      random_below(random, n), NQ_FROM_0),
                         NQ_OK);
    }
    return board;
}

typedef struct {
    Text text;
    uint32_t n;
} Draws;

static nq_status keep_draw(void *context, const uint32_t *columns) {
    Draws *const draws = context;
    assert_true(write_memory(&draws->text, (const char *)columns, draws->n * sizeof *columns));
    return NQ_OK;
}

Text random_solutions(const nq_board *board, uint64_t seed, uint32_t count) {
    const nq_options options = NQ_OPTIONS_INIT;
    Draws draws = {.n = board->n};
    assert_true(write_memory(&draws.text, "", 0));
    Givens givens;
    nq_status status = nqi_deduce(&givens, board, NQ_MAX_SIZE, &options);
    if (status == NQ_OK) {
        status = nqi_draw(&givens, &options, seed, count, (Receiver){keep_draw, NULL, &draws});
    }
    assert_true(status == NQ_OK || status == NQ_NO_SOLUTION);
    nqi_givens_free(&givens);
    return draws.text;
}

Text random_solution(const nq_board *board, uint64_t seed) {
    return random_solutions(board, seed, 1);
}

nq_board *nearly_full_board(uint32_t n, uint32_t open, uint64_t seed) {
    nq_board *const board = new_board(n);
    const Text solution = random_solution(board, seed);
    Random random = {seed};
    for (uint32_t row = 0; row < n; ++row) {
        uint32_t column = 0;
        memcpy(&column, solution.bytes + row * sizeof column, sizeof column);
        if (random_below(&random, n - row) < open) {
            --open;
        } else {
            assert_int_equal(nq_board_add(board, NQ_QUEEN, row, column, NQ_FROM_0), NQ_OK);
        }
    }
    free(solution.bytes);
    return board;
}

nq_board *planted_board(uint32_t n, uint32_t more, uint64_t seed) {
    nq_board *const board = new_board(n);
    const Text planted = random_solution(board, seed);
    Random random = {seed};
    for (uint32_t square = 0; square < n * n; ++square) {
        if (((const uint32_t *)(const void *)planted.bytes)[square / n] != square % n &&
            random_below(&random, n) >= more) {
            mark(board, NQ_BLOCKED, square / n, square % n);
        }
    }
    free(planted.bytes);
    return board;
}

nq_board *striped_board(Random *random, uint32_t n) {
    nq_board *const board = new_board(n);
    const uint32_t gap = n - 1 - random_below(random, 3);
    const uint32_t width = random_below(random, 1 + n / 3);
    const uint32_t stripe = random_below(random, 2 * n);
    for (uint32_t square = 0; square < n * n; ++square) {
        const uint32_t falling = square / n + n - 1 - square % n;
        if (falling - gap < width || square / n + square % n == stripe ||
            random_below(random, 40) < 3 * (n > 8 ? n - 8 : 0)) {
            mark(board, NQ_BLOCKED, square / n, square % n);
        }
    }
    return board;
}

nq_options with_threads(uint32_t threads) {
    nq_options options = NQ_OPTIONS_INIT;
    options.threads = threads;
    return options;
}

uint64_t count_of(const nq_board *board, const nq_options *options) {
    uint64_t count = UINT64_MAX;
    assert_int_equal(nq_count(board, options, &count), NQ_OK);
    return count;
}

uint64_t core_count(const nq_board *board) {
    const Text all = by_recursion(board);
    free(all.bytes);
    return all.size / sizeof(uint32_t) / nq_board_size(board);
}

static bool append_columns(void *text, const uint32_t *columns, uint32_t n) {
    return write_memory(text, (const char *)columns, n * sizeof *columns);
}

Text by_recursion(const nq_board *board) {
    Text text = {0};
    nq_search *search = NULL;
    const uint32_t *columns = NULL;
    assert_true(write_memory(&text, "", 0));
    assert_int_equal(nq_search_new(board, NULL, NULL, &search), NQ_OK);
    while (nq_search_next(search, &columns) == NQ_OK) {
        assert_true(append_columns(&text, columns, nq_board_size(board)));
    }
    nq_search_free(search);
    return text;
}

Text by_solving(const nq_board *board, const nq_options *options) {
    Text text = {0};
    assert_true(write_memory(&text, "", 0));
    const nq_status status = nq_solve(board, options, append_columns, &text);
    assert_int_equal(status, text.size > 0 ? NQ_OK : NQ_NO_SOLUTION);
    return text;
}

void assert_same_text(Text a, Text b) {
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.bytes, b.bytes, a.size);
    free(a.bytes);
    free(b.bytes);
}

void assert_solution(const nq_board *board, const uint32_t *columns) {
    const uint32_t n = nq_board_size(board);
    bool sound = true;
    for (uint32_t a = 0; a < n; ++a) {
        const nq_content content = nq_board_at(board, a, columns[a]);
        sound &= content != NQ_BLOCKED;
        for (uint32_t b = 0; b < n; ++b) {
            sound &= a == b || (columns[a] != columns[b] &&
                                llabs((int64_t)columns[a] - columns[b]) != llabs((int64_t)a - b));
            sound &= content == NQ_QUEEN || nq_board_at(board, a, b) != NQ_QUEEN;
        }
    }
    assert_true(sound);
}

void log_message(void *context, const nq_message *message) {
    char line[1024];
    const int length =
        snprintf(line, sizeof line, "%" PRIu64 ": %s\n", message->line, message->text);
    assert_in_range(length, 1, sizeof line - 1);
    assert_true(write_memory(context, line, (size_t)length));
}
