#include "count/units.h"

enum { CLASS_SETS = 32 };

/* Moves the first line to the end. */
static uint32_t rotate(uint32_t set, uint32_t width) {
    return width == 0 ? 0 : set >> 1 | (set & 1) << (width - 1);
}

static uint32_t least_rotation(uint32_t set, uint32_t width) {
    uint32_t least = set;
    for (uint32_t turn = 1; turn < width; ++turn) {
        set = rotate(set, width);
        least = set < least ? set : least;
    }
    return least;
}

static void take_out_queens(UnitRule *rule) {
    for (uint32_t row = 0; row < rule->n; ++row) {
        const LineSet squares = complement(rule->board.closed[row], rule->n);
        if (bit_count(squares) == 1) {
            const Colour colour = (row + lowest_bit(squares)) % 2 == 0 ? DARK : LIGHT;
            rule->placed_rows[colour] |= 1U << row;
            rule->placed_columns[colour] |= squares;
            rule->open_rows ^= 1U << row;
            rule->open_columns ^= squares;
        }
    }
}

void nqi_unit_rule_init(UnitRule *rule, const Masks *board) {
    const uint32_t n = board->n;
    const uint32_t width = half_width(n, EVEN);
    memset(rule, 0, offsetof(UnitRule, rank));
    rule->n = n;
    rule->board = *board;
    rule->symmetric = masks_are_empty(board);
    rule->open_rows = rule->open_columns = (LineSet)low_bits(n);
    if (!rule->symmetric) {
        take_out_queens(rule);
        return;
    }
    for (HalfSet set = 0; set < bit(width); ++set) {
        const HalfSet other = n % 2 == 0 ? complement(set, width) : set;
        const HalfSet images[] = {set, reverse(set, width), other, reverse(other, width)};
        HalfSet rank = set;
        for (size_t i = 0; i < 4; ++i) {
            const HalfSet least = least_rotation(images[i], width);
            rank = least < rank ? least : rank;
        }
        rule->rank[set] = (Rank)rank;
    }
}

int32_t nqi_odd_rows_beside(const UnitRule *rule, uint32_t even_rows) {
    const uint32_t evens = bit_count(half_of(rule->open_rows, EVEN));
    const uint32_t odds = bit_count(half_of(rule->open_rows, ODD));
    /* The other even rows take odd columns, and dark queens in odd rows take the rest of those. */
    const uint32_t odd_rows = bit_count(half_of(rule->open_columns, ODD)) - (evens - even_rows);
    return even_rows <= evens && odd_rows <= odds ? (int32_t)odd_rows : -1;
}

LineSet nqi_unit_step(uint32_t n, LineSet rows) {
    /* For odd n a turn by one line would change the number of dark squares in each column. */
    return n % 2 == 0 ? rotate(rows, n) : rotate(rotate(rows, n), n);
}

/* Even n: a unit is every rotation of `rows`, and stands for their mirror images and complements
 * too. Its first step is the least of all those whose even half is the rank. */
static bool unit_of_even_board(uint32_t n, LineSet rows, Unit *unit) {
    const LineSet other = complement(rows, n);
    const LineSet images[] = {rows, reverse(rows, n), other, reverse(other, n)};
    uint32_t steps = n;
    uint32_t repeats = 0; /* how many of the four images are rotations of `rows` */
    for (size_t i = 0; i < 4; ++i) {
        bool same = false;
        LineSet image = images[i];
        for (uint32_t turn = 1; turn <= n; ++turn) {
            image = rotate(image, n);
            if (image < rows && half_of(image, EVEN) == half_of(rows, EVEN)) {
                return false;
            }
            same |= image == rows;
            steps = i == 0 && image == rows && turn < steps ? turn : steps;
        }
        repeats += same;
    }
    *unit = (Unit){rows, (uint8_t)steps, (uint8_t)(repeats == 1 ? 4 : repeats == 2 ? 2 : 1)};
    return true;
}

/* Odd n: a unit steps on while the two rows that wrap round have one colour, so that the other
 * colour only slides. It stands for its mirror image too, unless that one starts lower. */
static bool unit_of_odd_board(uint32_t n, LineSet rows, Unit *unit) {
    if (rows == low_bits(n)) { /* all dark: it steps to itself */
        *unit = (Unit){rows, 1, 1};
        return true;
    }
    const LineSet last_two = rows << 2 >> n;
    if (last_two == 0 || last_two == 3) { /* an earlier step leads here */
        return false;
    }
    LineSet last = rows;
    uint8_t steps = 1;
    for (; (last & 3) == 0 || (last & 3) == 3; ++steps) {
        last = nqi_unit_step(n, last);
    }
    const LineSet mirror = reverse(last, n);
    *unit = (Unit){rows, steps, rows == mirror ? 1 : 2};
    return rows <= mirror;
}

/* The sets of open rows of one parity by size, then rank, then value. Neighbours then share lists
 * and cost about the same, which is what keeps shards even. The set is the low 16 bits of each
 * entry. Without symmetry there are no ranks, and CLASS_SETS neighbours stand in for one. */
static size_t order_sets(const UnitRule *rule, Parity parity, uint64_t *order) {
    const uint32_t width = half_width(rule->n, parity);
    const bool ranked = parity == EVEN || rule->n % 2 == 0;
    uint32_t seen[MAX_HALF + 1] = {0};
    size_t count = 0;
    for (HalfSet set = 0; set < bit(width); ++set) {
        if ((set & ~half_of(rule->open_rows, parity)) == 0) {
            const uint64_t rank = !rule->symmetric ? seen[bit_count(set)]++ / CLASS_SETS
                                  : ranked         ? rule->rank[set]
                                                   : least_rotation(set, width);
            order[count++] = (uint64_t)bit_count(set) << 32 | rank << 16 | set;
        }
    }
    qsort(order, count, sizeof *order, ascending_64);
    return count;
}

typedef struct {
    const UnitRule *rule;
    Shard shard;
    uint32_t numbered; /* units so far, of every shard */
    ARRAY_OF(Unit) units;
} Numbering;

static bool number_unit(Numbering *numbering, Unit unit) {
    const bool is_own =
        numbering->numbered++ % numbering->shard.count == numbering->shard.index - 1;
    return !is_own || APPEND(numbering->units, unit);
}

static bool starts_unit(const UnitRule *rule, HalfSet even, HalfSet odd, Unit *unit) {
    const uint32_t n = rule->n;
    const LineSet rows = lines_of(even, EVEN) | lines_of(odd, ODD);
    *unit = (Unit){rows, 1, 1};
    return !rule->symmetric ||
           (n % 2 == 0 ? rule->rank[odd] <= even && unit_of_even_board(n, rows, unit)
                       : unit_of_odd_board(n, rows, unit));
}

/* Numbers the units whose even rows are among `evens`, the sets of one size and rank. */
static bool number_class(Numbering *numbering, const uint64_t *evens, size_t count,
                         const uint64_t *odds, size_t odd_count) {
    const UnitRule *const rule = numbering->rule;
    const int32_t odd_rows = nqi_odd_rows_beside(rule, (uint32_t)(evens[0] >> 32));
    if (rule->symmetric && rule->n % 2 == 0) { /* only the rank itself starts a unit */
        count = (evens[0] & 0xFFFF) == (evens[0] >> 16 & 0xFFFF) ? 1 : 0;
    }
    for (size_t o = 0; count > 0 && o < odd_count; ++o) {
        for (size_t e = 0; e < count && (int32_t)(odds[o] >> 32) == odd_rows; ++e) {
            Unit unit;
            if (starts_unit(rule, evens[e] & 0xFFFF, odds[o] & 0xFFFF, &unit) &&
                !number_unit(numbering, unit)) {
                return false;
            }
        }
    }
    return true;
}

nq_status nqi_units(const UnitRule *rule, Shard shard, Unit **units, uint32_t *count) {
    const size_t sets = (size_t)bit(half_width(rule->n, EVEN));
    Numbering numbering = {.rule = rule, .shard = shard};
    uint64_t *const evens = calloc(2 * sets, sizeof *evens);
    if (evens == NULL) {
        return NQ_NO_MEMORY;
    }
    uint64_t *const odds = evens + sets;
    const bool possible = rule->board.closed[0] != low_bits(rule->n);
    const size_t even_count = possible ? order_sets(rule, EVEN, evens) : 0;
    const size_t odd_count = order_sets(rule, ODD, odds);
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < even_count; first = end) {
        while (end < even_count && evens[end] >> 16 == evens[first] >> 16) {
            ++end;
        }
        ok = number_class(&numbering, evens + first, end - first, odds, odd_count);
    }
    free(evens);
    if (!ok) {
        free(numbering.units.at);
        return NQ_NO_MEMORY;
    }
    *units = numbering.units.at;
    *count = numbering.units.count;
    return NQ_OK;
}

void nqi_unit_index_init(UnitIndex *index, const UnitRule *rule) {
    memset(index, 0, sizeof *index);
    for (Parity parity = EVEN; parity <= ODD; ++parity) {
        for (HalfSet set = 0; set < bit(half_width(rule->n, parity)); ++set) {
            if ((set & ~half_of(rule->open_rows, parity)) == 0) {
                index->place[parity][set] = (uint16_t)index->halves[parity][bit_count(set)]++;
            }
        }
    }
    for (uint32_t size = 0; size <= MAX_HALF; ++size) {
        const int32_t odd_rows = nqi_odd_rows_beside(rule, size);
        const uint32_t odds = odd_rows >= 0 ? index->halves[ODD][odd_rows] : 0;
        index->first[size + 1] = index->first[size] + index->halves[EVEN][size] * odds;
    }
}

/* The order of number_class(), as a sum. */
uint32_t nqi_unit_number(const UnitIndex *index, LineSet rows) {
    const HalfSet even = half_of(rows, EVEN);
    const HalfSet odd = half_of(rows, ODD);
    const uint32_t in_class = index->place[EVEN][even] % CLASS_SETS;
    const uint32_t before_class = index->place[EVEN][even] - in_class;
    const uint32_t from_class_on = index->halves[EVEN][bit_count(even)] - before_class;
    const uint32_t class_size = from_class_on < CLASS_SETS ? from_class_on : CLASS_SETS;
    return index->first[bit_count(even)] + before_class * index->halves[ODD][bit_count(odd)] +
           index->place[ODD][odd] * class_size + in_class;
}

uint32_t nqi_column_weight(const UnitRule *rule, Unit unit, Parity parity, HalfSet columns) {
    const uint32_t n = rule->n;
    if (!rule->symmetric) {
        return (columns & ~half_of(rule->open_columns, parity)) == 0;
    }
    if (n % 2 == 1 && parity == ODD) {
        return 4;
    }
    /* Transposing swaps rows and columns, so keep the case where the rows rank higher. */
    const Rank limit = rule->rank[half_of(unit.rows, EVEN)];
    const Rank rank = rule->rank[columns];
    const uint32_t weight = (uint32_t)(rank <= limit) + (rank < limit);
    if (n % 2 == 0) {
        return weight; /* the left-right mirror swaps the colours: it is in the unit's weight */
    }
    const HalfSet mirror = reverse(columns, half_width(n, EVEN));
    return weight * ((uint32_t)(columns <= mirror) + (columns < mirror));
}
