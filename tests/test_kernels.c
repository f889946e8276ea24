/* Every kernel against the plain join. */
#include "count/count.h"
#include "count/units.h"
#include "support.h"
#include "wide_kernel.h"

enum { MOST_KERNELS = 5, SAMPLE = 4 };

static const Tactic TACTICS[] = {{0, false}, {0, true}, {1, false}, {1, true},
                                 {2, false}, {3, true}, {4, false}, {5, true}};
static const Poll NO_POLL = {0};
static UnitRule rule;
static Plan plan;
static Live live;

/* Each index picks a tactic, or now and then leaves the choice to the join. */
static const Tactic *tactic_for(size_t index) {
    index %= COUNT_OF(TACTICS) + 3;
    return index < COUNT_OF(TACTICS) ? &TACTICS[index] : NULL;
}

static void check_units(uint32_t n, Shard shard) {
    Unit *units = NULL;
    uint32_t count = 0;
    Evaluator *evaluators[MOST_KERNELS] = {NULL};
    nqi_unit_rule_init(&rule, &(Masks){.n = n});
    assert_int_equal(nqi_units(&rule, shard, &units, &count), NQ_OK);
    assert_true(count > 0);
    for (size_t k = 0; test_kernel(k) != NULL; ++k) {
        evaluators[k] = nqi_evaluator_new(&rule, test_kernel(k), NULL, NO_POLL);
    }
    for (uint32_t i = 0; i < count; ++i) {
        uint64_t expected = 0;
        assert_int_equal(nqi_plain_unit(&rule, units[i], NO_POLL, &expected), NQ_OK);
        for (size_t k = 0; test_kernel(k) != NULL; ++k) {
            uint64_t value = 0;
            assert_non_null(evaluators[k]);
            evaluators[k]->maker.joiner.tactic = tactic_for(i + k);
            assert_int_equal(nqi_evaluate_unit(evaluators[k], units[i], &value), NQ_OK);
            assert_int_equal(value, expected);
        }
    }
    for (size_t k = 0; k < MOST_KERNELS; ++k) {
        nqi_evaluator_free(evaluators[k]);
    }
    free(units);
}

static void units_match_the_plain_join(void **state) {
    (void)state;
    for (uint32_t n = 1; n <= 13; ++n) {
        check_units(n, (Shard){1, 1});
    }
    check_units(14, (Shard){1, long_run() ? 1 : 9});
    check_units(15, (Shard){1, long_run() ? 1 : 53});
}

static TableMaker *new_maker(uint32_t n, const Kernel *kernel) {
    TableMaker *const maker = calloc(1, sizeof *maker);
    assert_non_null(maker);
    nqi_table_maker_init(maker, &(Masks){.n = n}, kernel, NO_POLL);
    return maker;
}

static void free_maker(TableMaker *maker) {
    nqi_table_maker_free(maker);
    free(maker);
}

/* Sets of `size` of `width` lines: the outermost ones, which hold the most placements, or any. */
static HalfSet pick_lines(Random *random, uint32_t width, uint32_t size, bool outermost) {
    HalfSet set = outermost ? (HalfSet)(low_bits(size / 2) | low_bits(size - size / 2)
                                                                 << (width - size + size / 2))
                            : 0;
    while (bit_count(set) < size) {
        set |= (HalfSet)bit(random_below(random, width));
    }
    return set;
}

static const List *list_of(TableMaker *maker, Parity parity, HalfSet rows) {
    const List *list = NULL;
    assert_int_equal(
        nqi_cache_get(&maker->joiner.cache, &maker->sub_boards[DARK][parity], rows, &list), NQ_OK);
    return list;
}

/* The table of the plan, which the caller frees. */
static Entry *table_of(TableMaker *maker, Colour colour, LineSet rows) {
    const size_t entries = (size_t)plan.choices[EVEN].count * plan.choices[ODD].count;
    Entry *const table = calloc(entries + SPARE_ENTRIES, sizeof *table);
    assert_non_null(table);
    const uint32_t n = maker->sets[EVEN].width + maker->sets[ODD].width;
    memset(&live, true, sizeof live);
    assert_true(nqi_apply_moment_bound(n, colour, rows, 0, plan.choices, &live) ||
                entries <= (size_t)SAMPLE * SAMPLE);
    assert_int_equal(nqi_table_fill(maker, (TableSpec){colour, rows, &plan, &live}, table), NQ_OK);
    return table;
}

static void check_entry(uint32_t n, Colour colour, LineSet rows, const Entry *table, size_t entry) {
    const LineSet columns =
        lines_of(plan.choices[EVEN].set[entry / plan.choices[ODD].count], EVEN) |
        lines_of(plan.choices[ODD].set[entry % plan.choices[ODD].count], ODD);
    uint64_t expected = 0;
    assert_int_equal(nqi_plain_entry(&(Masks){.n = n}, colour, rows, columns, NO_POLL, &expected),
                     NQ_OK);
    assert_int_equal(table[entry], expected);
}

/* Plans a few columns for a side, with its largest cell first. */
static void sample_columns(TableMaker *maker, Random *random, Parity parity, HalfSet rows,
                           uint32_t count) {
    const ColumnSets *const sets = &maker->sets[parity];
    const List *const list = list_of(maker, parity, rows >> lowest_bit(rows));
    uint32_t largest = 0;
    for (uint32_t cell = 0; cell < list->all.count; ++cell) {
        largest = list->all.cells[cell].size > list->all.cells[largest].size ? cell : largest;
    }
    plan.choices[parity].count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        add_choice(&plan.choices[parity],
                   i == 0 ? sets->set[sets->first[bit_count(rows)] + largest]
                          : pick_lines(random, sets->width, bit_count(rows), i == 1),
                   parity);
        plan.pieces[parity][i] = 1;
    }
}

static void check_sample(uint32_t n, uint32_t queens, bool outermost) {
    const uint32_t count = queens >= 9 ? 1 : SAMPLE; /* the plain join takes up to minutes */
    Random random = {n * 100 + queens};
    const Colour colour = queens % 2 == 0 ? LIGHT : DARK;
    const Parity beside_even = colour == DARK ? EVEN : ODD;
    const HalfSet first = pick_lines(&random, half_width(n, beside_even), queens, outermost);
    const HalfSet second = pick_lines(&random, half_width(n, !beside_even), queens, outermost);
    const LineSet rows = lines_of(first, beside_even) | lines_of(second, !beside_even);
    Entry first_table[SAMPLE * SAMPLE] = {0};
    for (size_t k = 0; test_kernel(k) != NULL; ++k) {
        TableMaker *const maker = new_maker(n, test_kernel(k));
        if (k == 0) {
            sample_columns(maker, &random, EVEN, first, count);
            sample_columns(maker, &random, ODD, second, count);
        }
        plan.piece_count = 1;
        plan.copies.count = 0;
        for (size_t i = 0; i <= COUNT_OF(TACTICS); ++i) {
            maker->joiner.tactic = tactic_for(i);
            /* One row lower, even past the board's last, the other colour has the same table. */
            const uint32_t lower = (uint32_t)(i + k) % 2;
            Entry *const table = table_of(maker, colour ^ lower, rows << lower);
            memcpy(first_table, table, k + i == 0 ? sizeof(Entry) * count * count : 0);
            assert_memory_equal(table, first_table, sizeof(Entry) * count * count);
            free(table);
        }
        free_maker(maker);
    }
    for (size_t entry = 0; entry < (size_t)count * count; ++entry) {
        check_entry(n, colour, rows, first_table, entry);
    }
}

/* Small boards cannot show an overflow, nor reach the sparse join with any hits. */
static void sampled_entries_of_large_boards_match(void **state) {
    (void)state;
    for (uint32_t n = 24; n <= 28; n += 2) {
        const uint32_t most = long_run() ? n / 2 - 3 : n == 24 ? 8 : 7;
        for (uint32_t queens = 5; queens <= most; ++queens) {
            check_sample(n, queens, true);
            check_sample(n, queens, false);
        }
    }
}

/* A whole table, with its pieces, copies and moment bound: its largest entry and some others. */
static void check_table(uint32_t n, uint32_t queens) {
    Random random = {n + queens};
    const HalfSet even = pick_lines(&random, half_width(n, EVEN), queens, true);
    const LineSet rows =
        lines_of(even, EVEN) | lines_of(pick_lines(&random, n / 2, queens - n % 2, false), ODD);
    for (size_t k = 0; test_kernel(k) != NULL && (k == 0 || n < 22); ++k) {
        TableMaker *const maker = new_maker(n, test_kernel(k));
        for (Parity parity = EVEN; parity <= ODD; ++parity) {
            const ColumnSets *const sets = &maker->sets[parity];
            const uint32_t size = bit_count(half_of(rows, parity));
            plan.choices[parity].count = 0;
            for (uint32_t i = sets->first[size]; i < sets->first[size + 1]; ++i) {
                add_choice(&plan.choices[parity], sets->set[i], parity);
            }
        }
        const uint32_t entries = plan.choices[EVEN].count * plan.choices[ODD].count;
        assert_int_equal(nqi_plan(&plan, n, true), NQ_OK);
        Entry *const table = table_of(maker, DARK, rows);
        size_t largest = 0;
        for (size_t entry = 0; entry < entries; ++entry) {
            largest = table[entry] > table[largest] ? entry : largest;
        }
        assert_true(table[largest] > 0);
        check_entry(n, DARK, rows, table, largest);
        for (uint32_t i = 0; i < 100; ++i) {
            check_entry(n, DARK, rows, table, random_below(&random, entries));
        }
        free(table);
        free_maker(maker);
    }
}

static void whole_tables_match(void **state) {
    (void)state;
    for (uint32_t n = 20; n <= (long_run() ? 28U : 23U); ++n) {
        for (uint32_t queens = 6; queens <= (n < 24 ? 7U : 8U); ++queens) {
            check_table(n, queens);
        }
    }
}

/* The lanes have more cells than there are tags. */
static void every_tactic_gives_the_same_large_table(void **state) {
    (void)state;
    TableMaker *const maker = new_maker(24, nqi_kernel(0));
    const LineSet rows = lines_of(0xE0F, EVEN) | lines_of(0xD17, ODD);
    for (Parity parity = EVEN; parity <= ODD; ++parity) {
        const ColumnSets *const sets = &maker->sets[parity];
        plan.choices[parity].count = 0;
        for (uint32_t i = sets->first[7]; i < sets->first[8]; i += 1 + 30 * parity) {
            add_choice(&plan.choices[parity], sets->set[i], parity);
        }
    }
    assert_int_equal(nqi_plan(&plan, 24, false), NQ_OK);
    const size_t entries = (size_t)plan.choices[EVEN].count * plan.choices[ODD].count;
    Entry *tables[2];
    for (size_t sparse = 0; sparse < 2; ++sparse) {
        maker->joiner.tactic = &TACTICS[4 + sparse];
        tables[sparse] = table_of(maker, LIGHT, rows);
    }
    assert_memory_equal(tables[0], tables[1], entries * sizeof(Entry));
    assert_true(nqi_kernel(0)->dot(tables[0], tables[0], (Rectangle){1, entries, 0}) > entries / 2);
    for (size_t entry = 0; entry < entries; entry += 499) {
        check_entry(24, LIGHT, rows, tables[0], entry);
    }
    free(tables[0]);
    free(tables[1]);
    free_maker(maker);
}

/* The worst case for each narrow counter: the largest cells, and all pairs match. */
static void no_counter_overflows_when_all_pairs_match(void **state) {
    (void)state;
    enum { LANE_CELL = 40320, QUERY_CELL = 720 };
    static Diagonals diagonals[LANE_CELL];
    static Query queries[QUERY_CELL];
    for (size_t i = 0; i < QUERY_CELL; ++i) {
        queries[i] = query_base(0, 0); /* of no queens */
    }
    Cell cells[] = {{0, LANE_CELL, 0}, {0, QUERY_CELL, 0}};
    const Side sides[] = {{diagonals, NULL, &cells[0], 1, LANE_CELL},
                          {diagonals, queries, &cells[1], 1, QUERY_CELL}};
    for (size_t k = 0; test_kernel(k) != NULL; ++k) {
        Entry table[1 + SPARE_ENTRIES] = {0};
        Buffer scratch = {0};
        const Join join = {.lanes = {&sides[0], 0},
                           .queries = {&sides[1], 0},
                           .tagged = cells,
                           .table = table,
                           .scratch = &scratch};
        cells[0].size = LANE_CELL;
        assert_int_equal(test_kernel(k)->dense(&join), NQ_OK);
        assert_int_equal(table[0], LANE_CELL * QUERY_CELL);
        cells[0].size = 1000;
        assert_int_equal(test_kernel(k)->sparse(&join), NQ_OK);
        assert_int_equal(table[0], (LANE_CELL + 1000) * QUERY_CELL);
        table[0] = UINT32_MAX - 5;
        assert_int_equal(test_kernel(k)->sparse(&join), NQ_PAST_LIMIT);
        free(scratch.data);
    }
}

static nq_status join_nothing(const Join *join) {
    (void)join;
    return NQ_OK;
}

static void sift_nothing(Side *to, Sifted from) {
    (void)from;
    to->count = 0;
}

static void a_long_count_refuses_a_faulty_kernel(void **state) {
    (void)state;
    for (size_t fault = 0; fault < 3; ++fault) {
        Kernel kernel = *nqi_kernel(0);
        kernel.dense = fault == 0 ? join_nothing : kernel.dense;
        kernel.sparse = fault == 1 ? join_nothing : kernel.sparse;
        kernel.sift = fault == 2 ? sift_nothing : kernel.sift;
        Text log = {0};
        uint64_t sum = 0;
        nq_options options = with_threads(1);
        options.message = log_message;
        options.context = &log;
        assert_int_equal(nqi_count_job(&(Count){{.n = 20}, &kernel}, NULL, &options, &sum),
                         NQ_KERNEL_FAULT);
        assert_non_null(strstr(log.bytes, "self-check"));
        free(log.bytes);
    }
    for (size_t k = 0; test_kernel(k) != NULL; ++k) {
        const nq_options options = with_threads(1);
        assert_int_equal(nqi_check_kernel(test_kernel(k), &options), NQ_OK);
    }
}

/* An argument is a pattern for the tests to run. */
int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_match_the_plain_join),
        cmocka_unit_test(sampled_entries_of_large_boards_match),
        cmocka_unit_test(whole_tables_match),
        cmocka_unit_test(no_counter_overflows_when_all_pairs_match),
        cmocka_unit_test(every_tactic_gives_the_same_large_table),
        cmocka_unit_test(a_long_count_refuses_a_faulty_kernel),
    };
    cmocka_set_test_filter(argc > 1 ? argv[1] : "*");
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(plan.copies.at);
    return failed;
}
