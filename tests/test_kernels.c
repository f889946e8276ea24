/* Every kernel against the plain join. */
#include "count/evaluate.h"
#include "count/moments.h"
#include "count/plain.h"
#include "count/table.h"
#include "support.h"

enum { MOST_KERNELS = 4, SAMPLE = 4 };

static const Poll NO_POLL = {NULL, NULL};
static UnitRule rule;
static Plan plan;
static Live live;

static void check_units(uint32_t n, Shard shard) {
    Unit *units = NULL;
    uint32_t count = 0;
    Evaluator *evaluators[MOST_KERNELS] = {NULL};
    nqi_unit_rule_init(&rule, &(Masks){.n = n});
    assert_int_equal(nqi_units(&rule, shard, &units, &count), NQ_OK);
    assert_true(count > 0);
    for (size_t k = 0; nqi_kernel(k) != NULL; ++k) {
        evaluators[k] = nqi_evaluator_new(&rule, nqi_kernel(k), NULL, NO_POLL);
    }
    for (uint32_t i = 0; i < count; ++i) {
        uint64_t expected = 0;
        assert_int_equal(nqi_plain_unit(&rule, units[i], NO_POLL, &expected), NQ_OK);
        for (size_t k = 0; nqi_kernel(k) != NULL; ++k) {
            uint64_t value = 0;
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
        nqi_cache_get(&maker->cache, &maker->sub_boards[DARK][parity], rows, NO_POLL, &list),
        NQ_OK);
    return list;
}

/* The table of the plan, which the caller frees. */
static Entry *table_of(TableMaker *maker, Colour colour, LineSet rows) {
    const size_t entries = (size_t)plan.choices[EVEN].count * plan.choices[ODD].count;
    Entry *const table = calloc(entries + SPARE_ENTRIES, sizeof *table);
    assert_non_null(table);
    memset(&live, true, sizeof live);
    assert_true(nqi_apply_moment_bound(maker->n, colour, rows, 0, plan.choices, &live) ||
                entries <= SAMPLE * SAMPLE);
    assert_int_equal(nqi_table_fill(maker, (Order){colour, rows, &plan, &live}, table), NQ_OK);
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
    for (uint32_t cell = 0; cell < list->cells; ++cell) {
        largest = cell_size(list, cell) > cell_size(list, largest) ? cell : largest;
    }
    plan.choices[parity].count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        add_choice(&plan.choices[parity],
                   i == 0 ? sets->set[sets->first[list->queens] + largest]
                          : pick_lines(random, sets->width, list->queens, i == 1),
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
    for (size_t k = 0; nqi_kernel(k) != NULL; ++k) {
        TableMaker *const maker = new_maker(n, nqi_kernel(k));
        if (k == 0) {
            sample_columns(maker, &random, EVEN, first, count);
            sample_columns(maker, &random, ODD, second, count);
        }
        plan.piece_count = 1;
        plan.copy_count = 0;
        Entry *const table = table_of(maker, colour, rows);
        memcpy(first_table, table, k == 0 ? sizeof(Entry) * count * count : 0);
        assert_memory_equal(table, first_table, sizeof(Entry) * count * count);
        free(table);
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
    for (size_t k = 0; nqi_kernel(k) != NULL && (k == 0 || n < 24); ++k) {
        TableMaker *const maker = new_maker(n, nqi_kernel(k));
        for (Parity parity = EVEN; parity <= ODD; ++parity) {
            const ColumnSets *const sets = &maker->sets[parity];
            const uint32_t size = bit_count(half_of(rows, parity));
            plan.choices[parity].count = 0;
            for (uint32_t i = sets->first[size]; i < sets->first[size + 1]; ++i) {
                add_choice(&plan.choices[parity], sets->set[i], parity);
            }
        }
        const uint32_t entries = plan.choices[EVEN].count * plan.choices[ODD].count;
        assert_int_equal(nqi_plan(&plan, n, true, NO_POLL), NQ_OK);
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

/* Lists so far apart that every pair matches: the worst case for each narrow counter. */
static void no_counter_overflows_when_all_pairs_match(void **state) {
    (void)state;
    for (size_t k = 0; nqi_kernel(k) != NULL; ++k) {
        TableMaker *const maker = new_maker(28, nqi_kernel(k));
        const HalfSet spread = 0x2A49; /* six of fourteen lines */
        const List *const list = list_of(maker, EVEN, spread);
        Side *const sides = maker->sides;
        sides[0] = (Side){.list = list, .count = 64};
        sides[1] = (Side){.list = list, .row = 200, .count = 1};
        for (uint32_t i = 0; i < 64; ++i) {
            sides[0].cell[i] = sides[1].cell[0] = maker->sets[EVEN].cell[0x3303];
            sides[0].offset[i] = i;
        }
        const uint32_t size = cell_size(list, sides[1].cell[0]);
        assert_true(size * size > UINT16_MAX);
        Entry table[64] = {0};
        Join join = {&sides[0], &sides[1], table, &maker->scratch, NULL, NO_POLL};
        assert_int_equal(maker->kernel->dense(&join), NQ_OK);
        for (uint32_t i = 0; i < 64; ++i) {
            assert_int_equal(table[i], size * size);
        }
        sides[0].count = 1;
        join.memo = &maker->memos.slots[0].memo;
        assert_int_equal(maker->kernel->sparse(&join), NQ_OK);
        assert_int_equal(table[0], 2 * size * size);
        table[0] = UINT32_MAX - 5;
        assert_int_equal(maker->kernel->sparse(&join), NQ_PAST_LIMIT);
        free_maker(maker);
    }
}

static void a_memo_serves_only_the_same_lanes(void **state) {
    (void)state;
    TableMaker *const maker = new_maker(13, nqi_kernel(0));
    Side *const side = &maker->sides[EVEN];
    const uint32_t cases[][3] = {{EVEN, 5, 0}, {ODD, 5, 0}, {EVEN, 9, 0}, {EVEN, 5, 1}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); ++i) {
        const uint32_t *const c = cases[i % COUNT_OF(cases)];
        *side = (Side){.count = 1, .cell = {(uint16_t)c[2]}};
        side->list = list_of(maker, c[0], c[1]);
        Memo *const memo = nqi_memo_for(&maker->memos, side, false);
        assert_int_equal(memo->filled, i >= COUNT_OF(cases));
        memo->filled = true;
    }
    free_maker(maker);
}

/* A Placement has no room for fourteen rows. */
static void the_moment_bound_rules_out_fourteen_rows(void **state) {
    (void)state;
    for (uint32_t n = 27; n <= 28; ++n) {
        for (Parity parity = EVEN; parity <= ODD; ++parity) {
            plan.choices[parity].count = 0;
            add_choice(&plan.choices[parity], (HalfSet)low_bits(half_width(n, parity)), parity);
        }
        for (Colour colour = DARK; colour <= (n == 27 ? DARK : LIGHT); ++colour) {
            memset(&live, true, sizeof live);
            assert_false(
                nqi_apply_moment_bound(n, colour, (LineSet)low_bits(n), 0, plan.choices, &live));
        }
    }
}

/* An argument is a pattern for the tests to run. */
int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_match_the_plain_join),
        cmocka_unit_test(sampled_entries_of_large_boards_match),
        cmocka_unit_test(whole_tables_match),
        cmocka_unit_test(no_counter_overflows_when_all_pairs_match),
        cmocka_unit_test(a_memo_serves_only_the_same_lanes),
        cmocka_unit_test(the_moment_bound_rules_out_fourteen_rows),
    };
    cmocka_set_test_filter(argc > 1 ? argv[1] : "*");
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(plan.copies.data);
    return failed;
}
