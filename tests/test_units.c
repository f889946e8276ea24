/* Pins the numbering of the units, on which stored checkpoints and records depend. The values come
 * from units_model.py, which works them out from docs/formats.md in another way. Never change them:
 * a new rule needs a new format version. */
#include "count/units.h"
#include "store/records.h"
#include "support.h"

static UnitRule rule;

static void the_numbering_is_that_of_version_1(void **state) {
    (void)state;
    const Text table = load_data("v1/units.txt");
    char *at = table.bytes;
    for (uint32_t n = 1; n <= NQ_MAX_COUNT_SIZE; ++n) {
        assert_int_equal(strtoul(at, &at, 10), n);
        const unsigned long expected_count = strtoul(at, &at, 10);
        const unsigned long expected_crc = strtoul(at, &at, 10);
        Unit *units = NULL;
        uint32_t count = 0;
        nqi_unit_rule_init(&rule, &(Masks){.n = n});
        assert_int_equal(nqi_units(&rule, (Shard){1, 1}, &units, &count), NQ_OK);
        assert_int_equal(count, expected_count);
        uint8_t *const bytes = (uint8_t *)units; /* six bytes of each, in place */
        for (size_t i = 0; i < count; ++i) {
            const uint64_t packed =
                units[i].rows | (uint64_t)units[i].steps << 32 | (uint64_t)units[i].weight << 40;
            for (size_t j = 0; j < 6; ++j) {
                bytes[6 * i + j] = (uint8_t)(packed >> (8 * j));
            }
        }
        assert_int_equal(crc32_of(bytes, 6 * (size_t)count), expected_crc);
        free(units);
    }
    free(table.bytes);
}

static void the_values_are_those_of_version_1(void **state) {
    (void)state;
    const Text table = load_data("v1/values.txt");
    char *at = table.bytes;
    for (uint32_t n = 1; n <= 11; ++n) {
        Unit *units = NULL;
        uint32_t count = 0;
        nqi_unit_rule_init(&rule, &(Masks){.n = n});
        assert_int_equal(nqi_units(&rule, (Shard){1, 1}, &units, &count), NQ_OK);
        assert_int_equal(strtoul(at, &at, 10), n);
        for (uint32_t i = 0; i < count; ++i) {
            uint64_t value = 0;
            assert_int_equal(nqi_plain_unit(&rule, units[i], (Poll){0}, &value), NQ_OK);
            assert_int_equal(value, strtoul(at, &at, 10));
        }
        assert_int_equal(*at, '\n');
        free(units);
    }
    free(table.bytes);
}

/* Each line has N, a unit's number, its first step, steps and weight, and its value. */
static void large_units_have_the_values_of_the_model(void **state) {
    (void)state;
    const Text table = load_data("large-units.txt");
    uint32_t lines = 0;
    for (char *at = table.bytes; *at != '\0'; ++at, ++lines) {
        uint64_t line[6];
        for (size_t i = 0; i < COUNT_OF(line); ++i) {
            line[i] = strtoull(at, &at, 10);
        }
        for (size_t k = 0; nq_kernel_name(k) != NULL; ++k) {
            nq_options options = NQ_OPTIONS_INIT;
            options.engine = nq_kernel_name(k);
            Text record = {0};
            assert_int_equal(nq_count_shard((uint32_t)line[0], (uint32_t)line[1] + 1, UINT32_MAX,
                                            &options, sink_of(&record)),
                             NQ_OK);
            assert_int_equal(strtoull(strstr(record.bytes, "\"sum\":\"") + 7, NULL, 10), line[5]);
            free(record.bytes);
        }
    }
    assert_true(lines > 0);
    free(table.bytes);
}

static void a_set_of_rows_leads_to_the_number_of_its_unit(void **state) {
    (void)state;
    static UnitIndex index;
    Random random = {1};
    for (uint32_t n = 4; n <= NQ_MAX_COUNT_SIZE; ++n) {
        Masks board = {.n = n, .closed = {1}};
        for (uint32_t row = 1; row < n; ++row) { /* a large board gets more queens */
            const bool has_queen = random_below(&random, n) < (n > 18 ? n - 16 : 2);
            board.closed[row] = has_queen ? complement(1U << (n - 1 - row), n) : 0;
        }
        Unit *units = NULL;
        uint32_t count = 0;
        nqi_unit_rule_init(&rule, &board);
        nqi_unit_index_init(&index, &rule);
        assert_int_equal(nqi_units(&rule, (Shard){1, 1}, &units, &count), NQ_OK);
        assert_true(count > 0);
        for (uint32_t i = 0; i < count; ++i) {
            assert_int_equal(nqi_unit_number(&index, units[i].rows), i);
        }
        free(units);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_numbering_is_that_of_version_1),
        cmocka_unit_test(the_values_are_those_of_version_1),
        cmocka_unit_test(large_units_have_the_values_of_the_model),
        cmocka_unit_test(a_set_of_rows_leads_to_the_number_of_its_unit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
