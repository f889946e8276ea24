/* Checkpoints, shards and merging. */
#include "count/count.h"
#include "platform/system.h"
#include "store/records.h"
#include "support.h"

static const char PATH[] = "test_run.checkpoint";

static nq_status count_with_checkpoint(uint32_t n, nq_options options, uint64_t *count) {
    nq_board *const board = new_board(n);
    options.checkpoint = PATH;
    const nq_status status = nq_count(board, &options, count);
    nq_board_free(board);
    return status;
}

static Text record_of(uint32_t n, uint32_t part, uint32_t parts, const nq_options *options) {
    Text text = {0};
    assert_int_equal(nq_count_shard(n, part, parts, options, sink_of(&text)), NQ_OK);
    return text;
}

/* The total, or 0 and the message. */
static uint64_t merge(uint32_t n, const char *records, size_t size, Text *log) {
    Reading reading = {records, size, 0};
    const nq_source source = source_of(&reading);
    nq_options options = NQ_OPTIONS_INIT;
    options.message = log != NULL ? log_message : NULL;
    options.context = log;
    uint64_t total = 0;
    const nq_status status = nq_merge(n, &source, 1, &options, &total);
    assert_int_equal(status, total != 0 ? NQ_OK : NQ_BAD_INPUT);
    return total;
}

static bool note_first_share(void *share, double done) {
    *(double *)share = *(double *)share < 0 ? done : *(double *)share;
    return true;
}

/* These files were written by the first release. Every later one must finish them. */
static void version_1_checkpoints_finish(void **state) {
    (void)state;
    const char *const names[] = {"v1/n17.checkpoint", "v1/n18.checkpoint"};
    for (uint32_t i = 0; i < 2; ++i) {
        const Text stored = load_data(names[i]);
        double share = -1;
        uint64_t count = 0;
        nq_options options = with_threads(3);
        options.progress = note_first_share;
        options.context = &share;
        save(PATH, stored.bytes, stored.size);
        assert_int_equal(count_with_checkpoint(17 + i, options, &count), NQ_OK);
        assert_int_equal(count, published(17 + i, ALL));
        assert_true(share > 0.2 && share < 1);
        share = -1; /* a finished one starts no work */
        assert_int_equal(count_with_checkpoint(17 + i, options, &count), NQ_OK);
        assert_int_equal(count, published(17 + i, ALL));
        assert_true(share < 0);
        free(stored.bytes);
    }
}

static void version_1_records_merge_and_are_written_alike(void **state) {
    (void)state;
    const Text stored = load_data("v1/n15.records");
    assert_int_equal(merge(15, stored.bytes, stored.size, NULL), published(15, ALL));
    for (uint32_t part = 1; part <= 7; ++part) {
        const Text fresh = record_of(15, part, 7, NULL);
        assert_non_null(strstr(stored.bytes, fresh.bytes));
        free(fresh.bytes);
    }
    free(stored.bytes);
}

static void assert_refused_and_untouched(uint32_t n, const char *bytes, size_t size) {
    uint64_t count = 0;
    save(PATH, bytes, size);
    assert_int_equal(count_with_checkpoint(n, with_threads(1), &count), NQ_BAD_INPUT);
    const Text after = load(PATH);
    assert_int_equal(after.size, size);
    assert_memory_equal(after.bytes, bytes, size);
    free(after.bytes);
}

static void damaged_and_foreign_checkpoints_are_refused(void **state) {
    (void)state;
    const Text good = load_data("v1/n18.checkpoint");
    Random random = {5};
    for (size_t i = 0; i < good.size; ++i) {
        const char flip = (char)(1 + random_below(&random, 255));
        assert_refused_and_untouched(18, good.bytes, i);
        good.bytes[i] = (char)(good.bytes[i] ^ flip);
        assert_refused_and_untouched(18, good.bytes, good.size);
        good.bytes[i] = (char)(good.bytes[i] ^ flip);
    }
    assert_refused_and_untouched(18, good.bytes, good.size + 1);
    assert_refused_and_untouched(16, good.bytes, good.size);
    nq_options options = NQ_OPTIONS_INIT;
    Text record = {0};
    options.checkpoint = PATH;
    assert_int_equal(nq_count_shard(18, 1, 2, &options, sink_of(&record)), NQ_BAD_INPUT);
    assert_int_equal(record.size, 0);
    free(good.bytes);
}

static bool try_a_second_count(void *status, double done) {
    uint64_t count = 0;
    (void)done;
    *(nq_status *)status = count_with_checkpoint(12, with_threads(1), &count);
    return false;
}

static void a_running_count_holds_its_checkpoint(void **state) {
    (void)state;
    nq_status second = NQ_OK;
    uint64_t count = 0;
    nq_options options = with_threads(1);
    options.progress = try_a_second_count;
    options.context = &second;
    (void)remove(PATH);
    assert_int_equal(count_with_checkpoint(12, options, &count), NQ_STOPPED);
    assert_int_equal(second, NQ_IO_ERROR);
    assert_int_equal(count_with_checkpoint(12, with_threads(1), &count), NQ_OK);
    assert_int_equal(count, published(12, ALL));
}

/* Stops each run as soon as it has got anywhere. */
static bool stop_after_a_step(void *share, double done) {
    return note_first_share(share, done) && done <= *(double *)share;
}

static nq_status count_on(uint32_t n, const Kernel *kernel, const nq_options *options,
                          uint64_t *count) {
    return nqi_count_job(&(Count){{.n = n}, kernel}, NULL, options, count);
}

static const Kernel *slowed;

/* However fast the machine, the count then outlasts a few reports. */
static nq_status join_slowly(const Join *join) {
    for (const double until = nqi_now() + 0.002; nqi_now() < until;) {
    }
    return slowed->dense(join);
}

static void cancelled_counts_resume_on_any_kernel(void **state) {
    (void)state;
    uint64_t count = 0;
    double before = -1;
    (void)remove(PATH);
    for (uint32_t run = 0; run < 4; ++run) {
        double share = -1;
        nq_options options = with_threads(1 + run % 2);
        options.checkpoint = PATH;
        options.progress = run < 3 ? stop_after_a_step : note_first_share;
        options.context = &share;
        slowed = nqi_kernel(nqi_kernel(run) != NULL ? run : 0);
        Kernel kernel = *slowed;
        kernel.dense = run < 3 ? join_slowly : kernel.dense;
        assert_int_equal(count_on(15, &kernel, &options, &count), run < 3 ? NQ_STOPPED : NQ_OK);
        assert_true(share > before); /* it began where the last one stopped */
        before = share;
    }
    assert_int_equal(count, published(15, ALL));
}

static uint32_t joins_left;

static nq_status stop_in_the_end(const Join *join) {
    return joins_left-- == 0 ? NQ_STOPPED : nqi_kernel(0)->dense(join);
}

static void half_a_unit_is_never_saved(void **state) {
    (void)state;
    Kernel kernel = *nqi_kernel(0);
    kernel.dense = stop_in_the_end;
    nq_options options = with_threads(1);
    options.checkpoint = PATH;
    uint64_t count = 0;
    (void)remove(PATH);
    uint32_t runs = 0;
    do {
        joins_left = 37 + runs++;
    } while (count_on(12, &kernel, &options, &count) == NQ_STOPPED);
    assert_true(runs > 4);
    assert_int_equal(count, published(12, ALL));
}

static nq_status overflow(const Join *join) {
    (void)join;
    return NQ_PAST_LIMIT;
}

static void an_overflow_in_a_join_is_named(void **state) {
    (void)state;
    Kernel kernel = *nqi_kernel(0);
    kernel.dense = kernel.sparse = overflow;
    Text log = {0};
    uint64_t sum = 0;
    nq_options options = with_threads(2);
    options.message = log_message;
    options.context = &log;
    assert_int_equal(count_on(14, &kernel, &options, &sum), NQ_PAST_LIMIT);
    assert_non_null(strstr(log.bytes, "passed 32 bits"));
    free(log.bytes);
}

static void shards_add_up_whatever_counts_them(void **state) {
    (void)state;
    const uint32_t cases[][2] = {{1, 3}, {8, 40}, {10, 4}, {11, 7}}; /* N = 8 has seven units */
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        Text all = {0};
        nq_options plain = with_threads(1);
        plain.engine = "backtrack";
        for (uint32_t part = cases[i][1]; part > 0; --part) {
            const Text record = record_of(cases[i][0], part, cases[i][1], NULL);
            assert_true(write_memory(&all, record.bytes, record.size));
            assert_same_text(record, record_of(cases[i][0], part, cases[i][1], &plain));
        }
        assert_int_equal(merge(0, all.bytes, all.size, NULL), published(cases[i][0], ALL));
        free(all.bytes);
    }
}

/* A record of an empty board. */
#define PART(size, index, parts, total)                                                            \
    { {THE_COUNT, {.n = (size)}, 0, {index, parts}}, .sum = (total) }

static void assert_merge(const Record *records, size_t count, uint64_t total, const char *message) {
    Text text = {0};
    Text log = {0};
    assert_true(write_memory(&log, "", 0) && write_memory(&text, "", 0));
    for (size_t i = 0; i < count; ++i) {
        assert_true(write_memory(&text, "job {7} ran\n3: ", 15));
        assert_int_equal(nqi_write_record(&records[i], NULL, sink_of(&text)), NQ_OK);
    }
    assert_int_equal(merge(0, text.bytes, text.size, &log), total);
    assert_true(message != NULL ? strstr(log.bytes, message) != NULL : log.size == 0);
    free(text.bytes);
    free(log.bytes);
}

static void a_wrong_set_of_records_gives_no_total(void **state) {
    (void)state;
    const uint64_t huge = 9000000000000000000U;
    assert_merge((Record[]){PART(8, 2, 2, 2), PART(8, 1, 2, 90), PART(8, 2, 2, 2)}, 3, 92, NULL);
    assert_merge((Record[]){PART(8, 2, 2, 2), PART(8, 2, 2, 2)}, 2, 0, "missing parts: 1\n");
    assert_merge((Record[]){PART(8, 1, 9, 1), PART(8, 2, 9, 1), PART(8, 4, 9, 1), PART(8, 5, 9, 1),
                            PART(8, 6, 9, 1)},
                 5, 0, "parts: 3,7-9\n");
    assert_merge((Record[]){PART(8, 2, UINT32_MAX, 1)}, 1, 0, "parts: 1,3-4294967295\n");
    assert_merge((Record[]){PART(8, 1, 2, 90), PART(8, 2, 2, 2), PART(8, 2, 2, 3)}, 3, 0,
                 "conflict");
    assert_merge((Record[]){PART(8, 1, 2, 90), PART(9, 2, 2, 2)}, 2, 0, "4: a mix of jobs");
    assert_merge((Record[]){PART(8, 1, 2, 90), PART(8, 2, 3, 2)}, 2, 0, "a mix of jobs");
    assert_merge((Record[]){PART(8, 1, 2, 90), PART(8, 3, 2, 2)}, 2, 0, "damaged");
    assert_merge((Record[]){PART(28, 1, 3, huge), PART(28, 2, 3, huge), PART(28, 3, 3, huge)}, 3, 0,
                 "64 bits");
    assert_merge(NULL, 0, 0, "no result record");
}

static void damage_never_gives_a_wrong_total(void **state) {
    (void)state;
    const Text stored = load_data("v1/n15.records");
    const uint64_t total = published(15, ALL);
    for (size_t i = 0; i < stored.size - 1; ++i) {
        assert_int_equal(merge(0, stored.bytes, i, NULL), 0);
        for (int flip = 1; flip < 256; flip *= 2) {
            const char before = stored.bytes[i];
            stored.bytes[i] = (char)(before ^ flip);
            const uint64_t found = merge(0, stored.bytes, stored.size, NULL);
            /* Only the case of a letter and what parts the records carry no meaning. */
            assert_true(found == 0 || (found == total && (flip == 32 || before == '\n')));
            stored.bytes[i] = before;
        }
    }
    assert_int_equal(merge(16, stored.bytes, stored.size, NULL), 0);
    free(stored.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_checkpoints_finish),
        cmocka_unit_test(version_1_records_merge_and_are_written_alike),
        cmocka_unit_test(damaged_and_foreign_checkpoints_are_refused),
        cmocka_unit_test(a_running_count_holds_its_checkpoint),
        cmocka_unit_test(cancelled_counts_resume_on_any_kernel),
        cmocka_unit_test(half_a_unit_is_never_saved),
        cmocka_unit_test(an_overflow_in_a_join_is_named),
        cmocka_unit_test(shards_add_up_whatever_counts_them),
        cmocka_unit_test(a_wrong_set_of_records_gives_no_total),
        cmocka_unit_test(damage_never_gives_a_wrong_total),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
