/* Searches that are stopped, resumed and sharded, against the core. In this copy of the library a
 * small board has many branches and rounds, and every poll reports. */
#include "support.h"

#include "store/records.h"

static const char PATH[] = "test_jobs.checkpoint";

enum { WAY = 48, STAGE = 52, BY_BRANCHES = 3 }; /* in a checkpoint, by docs/formats.md */

/* The linker's --wrap sends the call here, so that both searches have their turns. */
static bool is_crowded;

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's name */
bool __wrap_nqi_is_crowded(const void *scales) { return scales != NULL && is_crowded; }

typedef enum { A_COUNT, ANY_ONE, THE_FIRST } Wish;

/* Some queens, and blocked squares that may well take every solution away. */
static nq_board *hard_board(Random *random, uint32_t n, uint32_t open) {
    nq_board *const board = nearly_full_board(n, open, random_next(random));
    const uint32_t rarity = 2 + random_below(random, 4);
    for (uint32_t square = 0; square < n * n; ++square) {
        if (nq_board_at(board, square / n, square % n) == NQ_FREE &&
            random_below(random, rarity) == 0) {
            mark(board, NQ_BLOCKED, square / n, square % n);
        }
    }
    return board;
}

static nq_board *board_number(Random *random, uint32_t i) {
    is_crowded = i / 3 % 2 == 0;
    return i % 3 == 0   ? hard_board(random, 12, 11)
           : i % 3 == 1 ? hard_board(random, 31, 15 + i % 2)
                        : planted_board(30, 3, i);
}

/* A count as its bytes, or the columns of a solution. */
static nq_status ask(const nq_board *board, Wish wish, nq_options options, Text *answer) {
    uint64_t count = 0;
    options.pick = wish == ANY_ONE ? NQ_ANY : NQ_ALL;
    options.limit = wish == THE_FIRST;
    const nq_status status = wish == A_COUNT
                                 ? nq_count(board, &options, &count)
                                 : nq_print(board, &options, NQ_FORMAT_PLAIN, sink_of(answer));
    assert_true(
        write_memory(answer, (const char *)&count, status == NQ_STOPPED ? 0 : sizeof count));
    return status;
}

static bool stop_when_due(void *reports, double done) {
    assert_true(done >= 0 && done <= 1);
    return (*(uint32_t *)reports)-- > 0;
}

static void a_stopped_job_resumes_to_the_same_answer(void **state) {
    (void)state;
    Random random = {1};
    uint32_t stops[3] = {0};
    for (uint32_t i = 0; i < 54; ++i) {
        nq_board *const board = board_number(&random, i / 3);
        const Wish wish = (Wish)(i % 3);
        Text whole = {0};
        Text resumed = {0};
        const nq_status expected = ask(board, wish, with_threads(1), &whole);
        nq_status status = NQ_STOPPED;
        (void)remove(PATH);
        for (uint32_t run = 0; status == NQ_STOPPED; stops[wish] += status == NQ_STOPPED) {
            uint32_t reports = 1 + run * run * 3;
            nq_options options = with_threads(1 + run++ % 3);
            options.checkpoint = PATH;
            options.progress = stop_when_due;
            options.context = &reports;
            status = ask(board, wish, options, &resumed);
        }
        assert_int_equal(status, expected);
        nq_options again = with_threads(1);
        again.checkpoint = PATH;
        Text finished = {0};
        assert_int_equal(ask(board, wish, again, &finished), expected);
        assert_int_equal(finished.size, whole.size);
        assert_memory_equal(finished.bytes, whole.bytes, whole.size);
        if (wish == A_COUNT) {
            const uint64_t count = core_count(board);
            assert_memory_equal(whole.bytes, &count, sizeof count);
        }
        assert_same_text(resumed, whole);
        free(finished.bytes);
        nq_board_free(board);
    }
    assert_true(stops[A_COUNT] > 30 && stops[ANY_ONE] > 30 && stops[THE_FIRST] > 30);
}

static nq_status merge(Text records, nq_merged *merged, Text *log) {
    Reading reading = {records.bytes, records.size, 0};
    const nq_source source = source_of(&reading);
    nq_options options = NQ_OPTIONS_INIT;
    options.message = log != NULL ? log_message : NULL;
    options.context = log;
    return nq_merge_any(0, &source, 1, &options, merged);
}

static Text records_of(const nq_board *board, nq_pick pick, uint32_t first, uint32_t parts) {
    Text records = {0};
    for (uint32_t part = first; part <= parts; ++part) {
        nq_options options = with_threads(1 + part % 2);
        options.pick = pick;
        assert_int_equal(nq_count_board_shard(board, part, parts, &options, sink_of(&records)),
                         NQ_OK);
    }
    return records;
}

static void assert_completes(const nq_board *board, nq_board *solution) {
    const Text columns = by_recursion(solution);
    assert_int_equal(columns.size, nq_board_size(board) * sizeof(uint32_t));
    assert_solution(board, (const uint32_t *)(const void *)columns.bytes);
    free(columns.bytes);
    nq_board_free(solution);
}

static void shards_cover_the_board_once(void **state) {
    (void)state;
    Random random = {2};
    uint32_t barren = 0;
    for (uint32_t i = 0; i < 60; ++i) {
        nq_board *const board = board_number(&random, i);
        const uint64_t count = core_count(board);
        const uint32_t parts = 1 + i % 7;
        for (uint32_t is_search = 0; is_search < 2; ++is_search) {
            const Text records = records_of(board, is_search ? NQ_ANY : NQ_ALL, 1, parts);
            nq_merged merged;
            assert_int_equal(merge(records, &merged, NULL), NQ_OK);
            assert_int_equal(merged.is_search, is_search);
            assert_int_equal(merged.total, is_search ? count > 0 : count);
            assert_int_equal(merged.solution != NULL, is_search && count > 0);
            if (merged.solution != NULL) {
                assert_completes(board, merged.solution);
            }
            free(records.bytes);
        }
        barren += count == 0;
        nq_board_free(board);
    }
    assert_true(barren > 5 && barren < 55);
}

/* Stops and resumes it, and returns how often it was in the middle of a search. */
static uint32_t add_part_of_three(const nq_board *board, uint32_t part, Text *records) {
    uint32_t searches = 0;
    nq_status status = NQ_STOPPED;
    (void)remove(PATH);
    for (uint32_t run = 1; status == NQ_STOPPED; ++run) {
        uint32_t reports = 100 * run * run * run;
        nq_options options = with_threads(1 + run % 2);
        options.checkpoint = PATH;
        options.progress = stop_when_due;
        options.context = &reports;
        status = nq_count_board_shard(board, part, 3, &options, sink_of(records));
        const Text file = load(PATH);
        searches += file.size > WAY && file.bytes[WAY] == BY_BRANCHES;
        free(file.bytes);
    }
    assert_int_equal(status, NQ_OK);
    return searches;
}

/* The units of a shard are part of the formats, whichever engine counts them. */
static void a_small_board_keeps_its_shards(void **state) {
    (void)state;
    skip_if_brief();
    uint64_t total = 0;
    uint32_t searches = 0;
    for (uint32_t i = 0; i < 12; ++i) {
        nq_board *const board = planted_board(15 + i % 2, 7, i);
        Text by_colour = {0};
        Text by_choice = {0};
        nq_options options = with_threads(1);
        options.engine = "portable";
        for (uint32_t part = 1; part <= 3; ++part) {
            assert_int_equal(nq_count_board_shard(board, part, 3, &options, sink_of(&by_colour)),
                             NQ_OK);
            searches += add_part_of_three(board, part, &by_choice);
        }
        assert_same_text(by_choice, by_colour);
        total += core_count(board);
        nq_board_free(board);
    }
    assert_true(total > 100 && searches > 10);
}

static void a_damaged_solution_is_never_printed(void **state) {
    (void)state;
    nq_board *const board = planted_board(12, 4, 1);
    const Text good = records_of(board, NQ_ANY, 1, 1);
    assert_non_null(strstr(good.bytes, "\"solution\""));
    for (size_t i = 0; i < good.size * 8; ++i) {
        nq_merged merged = {0};
        good.bytes[i / 8] = (char)(good.bytes[i / 8] ^ 1 << i % 8);
        if (merge(good, &merged, NULL) == NQ_OK) {
            assert_true(i % 8 == 5 || i / 8 == good.size - 1); /* a letter's case, or the newline */
            assert_completes(board, merged.solution);
        }
        good.bytes[i / 8] = (char)(good.bytes[i / 8] ^ 1 << i % 8);
    }
    free(good.bytes);
    nq_board_free(board);
}

static void assert_no_merge(Text a, Text b, const char *reason) {
    Text log = {0};
    nq_merged merged;
    assert_true(write_memory(&a, b.bytes, b.size));
    assert_int_equal(merge(a, &merged, &log), NQ_BAD_INPUT);
    assert_non_null(strstr(log.bytes, reason));
    free(a.bytes);
    free(b.bytes);
    free(log.bytes);
}

static void no_solutions_needs_every_part_of_one_search(void **state) {
    (void)state;
    nq_board *const boards[] = {new_board(6), new_board(6)};
    mark(boards[0], NQ_QUEEN, 0, 0);
    mark(boards[1], NQ_QUEEN, 0, 5);
    assert_no_merge(records_of(boards[0], NQ_ANY, 3, 4), records_of(boards[0], NQ_ANY, 4, 4),
                    "missing parts: 1-2\n");
    assert_no_merge(records_of(boards[0], NQ_ANY, 1, 2), records_of(boards[1], NQ_ANY, 2, 2),
                    "other queens");
    assert_no_merge(records_of(boards[0], NQ_ANY, 1, 2), records_of(boards[0], NQ_ALL, 2, 2),
                    "of a count");
    Text halves[2] = {{0}};
    for (uint32_t i = 0; i < 2; ++i) {
        const Record record = {{ANY_SOLUTION, {.n = 40}, 7, {i + 1, 2}}, .dealt = i};
        assert_int_equal(nqi_write_record(&record, NULL, sink_of(&halves[i])), NQ_OK);
    }
    assert_no_merge(halves[0], halves[1], "in different ways");
    for (uint32_t i = 0; i < 2; ++i) {
        const Record record = {{ANY_SOLUTION, {.n = 40}, 7, {1, 1}}, .nodes = 5 + i};
        halves[i] = (Text){0};
        assert_int_equal(nqi_write_record(&record, NULL, sink_of(&halves[i])), NQ_OK);
    }
    assert_no_merge(halves[0], halves[1], "a conflict: part 1 took");
    nq_board_free(boards[0]);
    nq_board_free(boards[1]);
}

/* Its record passes the length of a line that a merge holds at first. */
static void a_huge_board_has_records_too(void **state) {
    (void)state;
    nq_board *const board = nearly_full_board(30000, 10, 1);
    const Text records = records_of(board, NQ_ANY, 1, 2);
    nq_merged merged;
    assert_int_equal(merge(records, &merged, NULL), NQ_OK);
    assert_non_null(merged.solution);
    for (uint32_t i = 0; i < board->queens.count; ++i) {
        assert_int_equal(
            nq_board_at(merged.solution, board->queens.at[i].row, board->queens.at[i].column),
            NQ_QUEEN);
    }
    free(records.bytes);
    nq_board_free(merged.solution);
    nq_board_free(board);
}

static void assert_refused_and_untouched(const nq_board *board, Wish wish, Text file) {
    nq_options options = with_threads(1);
    Text answer = {0};
    options.checkpoint = PATH;
    save(PATH, file.bytes, file.size);
    assert_int_equal(ask(board, wish, options, &answer), NQ_BAD_INPUT);
    const Text after = load(PATH);
    assert_int_equal(after.size, file.size);
    assert_memory_equal(after.bytes, file.bytes, file.size);
    free(after.bytes);
    free(answer.bytes);
}

static void damaged_and_foreign_checkpoints_are_refused(void **state) {
    (void)state;
    nq_board *const boards[] = {planted_board(30, 4, 1), planted_board(30, 4, 2)};
    Text good = {0};
    for (uint32_t most = 1; good.size < 400; ++most) { /* until it has a few branches */
        uint32_t reports = most;
        nq_options options = with_threads(1);
        options.checkpoint = PATH;
        options.progress = stop_when_due;
        options.context = &reports;
        (void)remove(PATH);
        assert_int_equal(ask(boards[0], ANY_ONE, options, &good), NQ_STOPPED);
        free(good.bytes);
        good = load(PATH);
    }
    for (size_t i = 0; i < good.size; ++i) {
        assert_refused_and_untouched(boards[0], ANY_ONE, (Text){.bytes = good.bytes, .size = i});
        good.bytes[i] = (char)(good.bytes[i] ^ 1 << i % 8);
        assert_refused_and_untouched(boards[0], ANY_ONE, good);
        good.bytes[i] = (char)(good.bytes[i] ^ 1 << i % 8);
    }
    assert_refused_and_untouched(boards[0], A_COUNT, good);
    assert_refused_and_untouched(boards[0], THE_FIRST, good);
    assert_refused_and_untouched(boards[1], ANY_ONE, good);
    free(good.bytes);
    nq_board_free(boards[0]);
    nq_board_free(boards[1]);
}

static bool stop_past(void *share, double done) { return done <= *(double *)share; }

/* Each pair of blocked squares is a stage. */
static void a_count_around_blocks_resumes_in_every_stage(void **state) {
    (void)state;
    nq_board *const board = new_board(10);
    mark(board, NQ_BLOCKED, 0, 2);
    mark(board, NQ_BLOCKED, 4, 5);
    mark(board, NQ_BLOCKED, 7, 1);
    uint32_t stages = 0;
    uint64_t count = 0;
    (void)remove(PATH);
    nq_status status = NQ_STOPPED;
    for (uint32_t percent = 0; status == NQ_STOPPED; percent += 3) {
        double share = percent / 100.0;
        nq_options options = with_threads(1);
        options.engine = "portable";
        options.checkpoint = PATH;
        options.progress = stop_past;
        options.context = &share;
        status = nq_count(board, &options, &count);
        const Text file = load(PATH);
        stages |= 1U << file.bytes[STAGE];
        free(file.bytes);
    }
    assert_int_equal(stages, 15);
    assert_int_equal(count, core_count(board));
    nq_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stopped_job_resumes_to_the_same_answer),
        cmocka_unit_test(shards_cover_the_board_once),
        cmocka_unit_test(a_small_board_keeps_its_shards),
        cmocka_unit_test(a_damaged_solution_is_never_printed),
        cmocka_unit_test(no_solutions_needs_every_part_of_one_search),
        cmocka_unit_test(a_huge_board_has_records_too),
        cmocka_unit_test(damaged_and_foreign_checkpoints_are_refused),
        cmocka_unit_test(a_count_around_blocks_resumes_in_every_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
