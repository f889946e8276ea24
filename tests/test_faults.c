/* Fails each allocation in turn, and thread creation. Every call must then return NQ_NO_MEMORY or
 * the right answer, and free all that it took. The linker's --wrap sends the calls here. */
#include "support.h"

#include <errno.h>
#include <stdatomic.h>

static atomic_long calls;
static atomic_long failing; /* the call that fails, or 0 */
static atomic_long held;
static atomic_long threads_allowed = 1000000;
static atomic_long threads_running; /* besides the first */
static atomic_long most_running;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_realloc(void *block, size_t size);
void *__real_calloc(size_t count, size_t size);
void __real_free(void *block);

static bool fails(void) {
    const bool now = ++calls == failing;
    errno = now ? ENOMEM : errno;
    return now;
}

void *__wrap_realloc(void *block, size_t size) {
    void *const fresh = fails() ? NULL : __real_realloc(block, size);
    held += block == NULL && fresh != NULL;
    return fresh;
}

void *__wrap_malloc(size_t size) { return __wrap_realloc(NULL, size); }

void *__wrap_calloc(size_t count, size_t size) {
    void *const fresh = fails() ? NULL : __real_calloc(count, size);
    held += fresh != NULL;
    return fresh;
}

void __wrap_free(void *block) {
    held -= block != NULL;
    __real_free(block);
}

#ifdef WRAP_PTHREAD
int __real_pthread_create(void *thread, const void *attributes, void *(*run)(void *),
                          void *argument);

int __wrap_pthread_create(void *thread, const void *attributes, void *(*run)(void *),
                          void *argument) {
    if (--threads_allowed < 0) {
        return EAGAIN;
    }
    most_running = ++threads_running > most_running ? threads_running : most_running;
    return __real_pthread_create(thread, attributes, run, argument);
}

int __real_pthread_join(uintptr_t thread, void **result);

int __wrap_pthread_join(uintptr_t thread, void **result) {
    const int error = __real_pthread_join(thread, result);
    --threads_running;
    return error;
}
#endif
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

typedef enum {
    COUNT,
    PRINT,
    SKIP,
    FREQUENCIES,
    ESTIMATE,
    STATS,
    GENERATE,
    CHECK_ALL,
    CHECKPOINTED_SHARD,
    RESUMED,
    MERGE,
    MERGE_TOO_FEW
} Call;

typedef struct {
    Call call;
    nq_pick pick;
    const char *board;
    const char *text; /* the engine, or the input */
    uint64_t limit;
} Scenario;

static const Scenario SCENARIOS[] = {
    {COUNT, NQ_UNIQUE, "n = 7", "portable", 0},
    {COUNT, NQ_ALL, "n = 14", NULL, 0},
    {COUNT, NQ_ALL, ".Q....\n......\n..#...\n......\n......\n......\n", "backtrack", 0},
    {COUNT, NQ_ALL, "n = 15\ninit = [[7, 7]]\nblocks = [[1, 2]]", NULL, 500},
    {COUNT, NQ_ALL, "n = 9\nblocks = [[1, 2]]", "portable", 0},
    {PRINT, NQ_UNIFORM, "n = 8", "portable", 3},
    {PRINT, NQ_UNIFORM, "n = 8\nblocks = [[1, 2]]", NULL, 3},
    {SKIP, NQ_ALL, "n = 13", NULL, 1},
    {FREQUENCIES, NQ_ALL, "n = 7", "portable", 0},
    {FREQUENCIES, NQ_ALL, "n = 8\nblocks = [[1, 2]]", NULL, 0},
    {ESTIMATE, NQ_ALL, "n = 24", NULL, 0},
    {STATS, NQ_ALL, "n = 6", NULL, 0},
    {GENERATE, NQ_ALL, "n = 7", NULL, 0},
    {CHECK_ALL, NQ_ALL, "n = 6", "1 3 5 0 2 4\n1 3 5 0 2 4\n", 0},
    {PRINT, NQ_ALL, "n = 14", NULL, 300},
    {PRINT, NQ_ALL, "n = 6", NULL, 0},
    {PRINT, NQ_ANY, "8/8/8/3Q4/1Q6/8/8/8", NULL, 0},
    {PRINT, NQ_ANY, "n = 9", NULL, 0},
    {PRINT, NQ_ANY,
     "n = 36\ninit = "
     "[[0,0],[1,2],[2,4],[3,1],[4,3],[5,8],[6,10],[7,12],[8,14],[9,5],[10,7],[11,21]]",
     NULL, 0},
    {PRINT, NQ_RANDOM, "n = 100\ndiags = [[99, 0]]", NULL, 2},
    {PRINT, NQ_RANDOM, "n = 17", NULL, 2},
    {PRINT, NQ_RANDOM, "n = 17\ninit = [[0, 0], [1, 2], [2, 4], [3, 1], [4, 7], [5, 10]]", NULL, 2},
    {CHECK_ALL, NQ_ALL, "n = 4",
     "(1, 3, 0, 2)\n..Q.\nQ...\n...Q\n.Q..\nb4 d3 a2 c1\n1Q2/3Q/Q3/2Q1\n1302\n", 0},
    {CHECKPOINTED_SHARD, NQ_ALL, "n = 6", "backtrack", 0},
    {CHECKPOINTED_SHARD, NQ_ANY, "n = 9\nblocks = [[1, 2]]", NULL, 0},
    {CHECKPOINTED_SHARD, NQ_ALL, "n = 12\ninit = [[0, 1], [1, 3]]", NULL, 0},
    {RESUMED, NQ_ALL, "n = 34", NULL, 1},
    {MERGE, NQ_ALL, "n = 4",
     "{\"nqueens_shard\":3,\"n\":4,\"any\":1,\"fingerprint\":1698676351,\"list\":0,\"nodes\":\"0\","
     "\"part\":1,\"parts\":2,\"sum\":\"1\",\"crc32\":1881137033,\"solution\":[2,0,3,1],\"free\":"
     "\"1011/1111/1111/1111\"}",
     0},
    {MERGE, NQ_ALL, "n = 8",
     "{\"nqueens_shard\":1,\"n\":8,\"part\":1,\"parts\":1,\"sum\":\"92\",\"crc32\":3350301845}", 0},
    {MERGE_TOO_FEW, NQ_ALL, "n = 8",
     "{\"nqueens_shard\":1,\"n\":8,\"part\":1,\"parts\":3,\"sum\":\"68\",\"crc32\":183873999}", 0},
};

static Text stopped; /* a checkpoint of the first solution of 34 */

static bool hash_bytes(void *hash, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; ++i) {
        *(uint64_t *)hash = mix(*(uint64_t *)hash + (uint8_t)bytes[i]);
    }
    return true;
}

static void hash_message(void *hash, const nq_message *message) {
    hash_bytes(hash, message->text, strlen(message->text));
}

static nq_status call(const Scenario *scenario, const nq_board *board, nq_options options,
                      uint64_t *result) {
    const nq_sink sink = {hash_bytes, result};
    Reading reading = {scenario->text, scenario->text != NULL ? strlen(scenario->text) : 0, 0};
    const nq_source source = source_of(&reading);
    nq_verdict verdict = {0};
    nq_approximation estimate = {0};
    nq_merged merged = {0};
    nq_effort efforts[6];
    nq_board *puzzle = NULL;
    nq_status status = NQ_OK;
    options.engine = scenario->call <= FREQUENCIES || scenario->call == CHECKPOINTED_SHARD
                         ? scenario->text
                         : NULL;
    switch (scenario->call) {
    case COUNT:
        return nq_count(board, &options, result);
    case PRINT:
    case SKIP:
        options.skip = scenario->call == SKIP ? 21000 : 0;
        return nq_print(board, &options, NQ_FORMAT_SVG, sink);
    case FREQUENCIES:
        return nq_print_frequencies(board, &options, NQ_FORMAT_SVG, sink);
    case ESTIMATE:
        status = nq_estimate(board, &options, 0.5, &estimate);
        *result = (uint64_t)(1e6 * estimate.mantissa);
        return status;
    case STATS:
        return nq_search_stats(board, &options, efforts, result);
    case GENERATE:
        status = nq_generate(nq_board_size(board), &options, &puzzle);
        status = status == NQ_OK ? nq_print_board(puzzle, &options, NQ_FORMAT_FEN, sink) : status;
        nq_board_free(puzzle);
        return status;
    case CHECK_ALL:
        options.message = hash_message;
        options.context = result;
        status = nq_check_all(board, source, &options, &verdict);
        hash_bytes(result, (const char *)&verdict, sizeof verdict);
        return status;
    case CHECKPOINTED_SHARD:
        options.checkpoint = "test_faults.checkpoint";
        (void)remove(options.checkpoint);
        return nq_count_board_shard(board, 1, 2, &options, sink);
    case RESUMED:
        options.checkpoint = "test_faults.checkpoint";
        save(options.checkpoint, stopped.bytes, stopped.size);
        status = nq_print(board, &options, NQ_FORMAT_PLAIN, sink);
        /* Only one allocation fails, and that must have spoilt nothing. */
        return status == NQ_NO_MEMORY ? nq_print(board, &options, NQ_FORMAT_PLAIN, sink) : status;
    default:
        options.message = hash_message;
        options.context = result;
        status = nq_merge_any(0, &source, 1, &options, &merged);
        *result += merged.total;
        nq_board_free(merged.solution);
        assert_true(status == NQ_NO_MEMORY ||
                    status == (scenario->call == MERGE ? NQ_OK : NQ_BAD_INPUT));
        return status == NQ_NO_MEMORY ? status : NQ_OK;
    }
}

static nq_status run(const Scenario *scenario, uint64_t *result) {
    nq_options options = with_threads(3);
    options.pick = scenario->pick;
    options.limit = scenario->limit;
    Reading reading = {scenario->board, strlen(scenario->board), 0};
    nq_board *board = NULL;
    *result = 0;
    calls = 0;
    held = 0; /* a static cmocka allocates through here too */
    nq_status status = nq_board_read(source_of(&reading), &options, &board);
    status = status == NQ_OK ? call(scenario, board, options, result) : status;
    nq_board_free(board);
    assert_int_equal(held, 0);
    return status;
}

static void each_allocation_can_fail(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(SCENARIOS); ++i) {
        uint64_t expected = 0;
        failing = 0;
        assert_int_equal(run(&SCENARIOS[i], &expected), NQ_OK);
        assert_int_not_equal(expected, 0); /* or any failure would give it too */
        const long total = calls;
        long refusals = 0;
        /* A threaded count makes thousands of calls from the same few places. */
        for (failing = 1; failing <= total;
             failing += failing < 40 || total < 1000 || long_run() ? 1 : total / 40) {
            uint64_t result = 0;
            const nq_status status = run(&SCENARIOS[i], &result);
            refusals += status == NQ_NO_MEMORY;
            if (status != NQ_NO_MEMORY && (status != NQ_OK || result != expected)) {
                fail_msg("scenario %d, allocation %ld: status %d", (int)i, (long)failing, status);
            }
        }
        assert_true(refusals > 0);
    }
    failing = 0;
}

static void threads_can_fail_to_start(void **state) {
    (void)state;
#ifndef WRAP_PTHREAD
    skip();
#endif
    long refused = 0;
    for (size_t i = 0; i < COUNT_OF(SCENARIOS); ++i) {
        uint64_t results[3];
        for (long allowed = 0; allowed < 3; ++allowed) {
            threads_allowed = allowed;
            assert_int_equal(run(&SCENARIOS[i], &results[allowed]), NQ_OK);
            assert_int_equal(results[allowed], results[0]);
            refused += threads_allowed < 0;
        }
    }
    assert_true(refused > 0);
}

/* A listing that meets a hard position has threads for both. */
static void no_job_has_more_threads_than_it_was_given(void **state) {
    (void)state;
#ifndef WRAP_PTHREAD
    skip();
#endif
    uint64_t result = 0;
    threads_allowed = 1000000;
    most_running = 0;
    for (size_t i = 0; i < COUNT_OF(SCENARIOS); ++i) {
        assert_int_equal(run(&SCENARIOS[i], &result), NQ_OK);
    }
    assert_int_equal(run(&(Scenario){PRINT, NQ_ALL, "n = 34", NULL, 2}, &result), NQ_OK);
    assert_int_equal(most_running, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_allocation_can_fail),
                                       cmocka_unit_test(threads_can_fail_to_start),
                                       cmocka_unit_test(no_job_has_more_threads_than_it_was_given)};
    stopped = load_data("v3/first-34.checkpoint");
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(stopped.bytes);
    return failures;
}
