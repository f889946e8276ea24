/* The choices of flips that come to the wanted totals, by meeting in the middle. One side starts
 * from 0 and adds terms from the first on. The other starts from the wanted totals, and takes terms
 * away from the last on. Where they meet, equal totals make a set.
 *
 * A flip moves all totals alike, so a side's list stays sorted if it is merged with its moved copy.
 * A first pass keeps only the cheapest way to each change. By that, the second drops each half that
 * the other side could not complete, and so keeps about as many halves as there are sets. */
#include "weighed/sets.h"

enum {
    LEAST_HALVES = THRESHOLD(3000, 4), /* of a side, */
    HALVES_PER_SET = THRESHOLD(16, 2), /* and more for each set that is wanted */
    MOST_SAMPLED = 1 << 16,
    MOST_HALVES = 1 << 18, /* also in a side's table */
    TABLE_RATIO = 16,      /* to the halves of a side */
    MOST_LINKS = 1 << 21,
};

typedef struct {
    Chance chance;
    int64_t change;
    int64_t cost;
    int32_t odd;
    uint32_t link;
} Half;

typedef ARRAY_OF(Half) Halves;

/* Where a run lies in an array. */
typedef struct {
    uint32_t first;
    uint32_t end;
} Span;

typedef struct {
    int32_t sign;   /* 1 for the side that adds */
    uint32_t place; /* the number of terms before it */
    Halves list;
    double stands;                    /* the halves that it stands for */
    Halves table;                     /* the first pass's lists, */
    Span at[MAX_WEIGHED + BANDS + 1]; /* by place */
    uint32_t tabled;                  /* places */
} Side;

typedef struct {
    Workspace *work;
    Sets *sets;
    Sums sums;
    Side sides[2];
    Halves spare;
    uint32_t width; /* the most halves of a side */
    Random *random;
} Lister;

static int order_of(const Half *a, const Half *b) {
    return a->change != b->change ? (a->change < b->change ? -1 : 1)
           : a->cost != b->cost   ? (a->cost < b->cost ? -1 : 1)
                                  : (a->odd > b->odd) - (a->odd < b->odd);
}

/* What a half must meet at a side's next place. */
typedef struct {
    int64_t sign;
    int64_t bound;     /* on the cost, unless the other side has a table there: */
    const Half *other; /* the rest of that, or NULL */
    const Half *end;
} Filter;

static Filter filter_at(const Lister *lister, const Side *side, uint32_t place) {
    const Side *const other = &lister->sides[side->sign > 0];
    const bool is_tabled = (side->sign > 0 ? lister->sums.count - place : place) < other->tabled;
    const Half *const table = other->table.at;
    return (Filter){side->sign, side->sign > 0 ? lister->sums.wanted.cost : 0,
                    is_tabled ? table + other->at[place].first : NULL,
                    is_tabled ? table + other->at[place].end : NULL};
}

/* For halves in ascending order. */
static ALWAYS_INLINE bool passes(Filter *filter, const Half *half) {
    if (filter->other == NULL) {
        return filter->sign * (filter->bound - half->cost) >= 0;
    }
    while (filter->other < filter->end && filter->other->change < half->change) {
        ++filter->other;
    }
    return filter->other < filter->end && filter->other->change == half->change &&
           filter->sign * (filter->other->cost - half->cost) >= 0;
}

/* The halves with the flip. In the second pass each gets a link. */
static uint32_t move_halves(Lister *lister, const Side *side, const Term *flip, Filter filter,
                            bool links, Half *moved) {
    Sets *const sets = lister->sets;
    const Totals by = {side->sign * flip->totals.change, side->sign * flip->totals.cost,
                       side->sign * flip->totals.odd};
    uint32_t count = 0;
    for (const Half *half = side->list.at; half < side->list.at + side->list.count; ++half) {
        moved[count] = (Half){{half->chance.claim * (double)flip->odds, half->chance.stands_for},
                              half->change + by.change,
                              half->cost + by.cost,
                              half->odd + by.odd,
                              half->link};
        count += passes(&filter, &moved[count]);
    }
    for (uint32_t i = 0; links && i < count; ++i) {
        sets->links.at[sets->links.count++] = (Link){moved[i].link, flip->line};
        moved[i].link = sets->links.count;
    }
    return count;
}

static uint32_t keep_halves(Halves *list, const Term *term, Filter filter) {
    const int64_t reach = term->line == BAND_END ? term->reach : INT64_MAX;
    uint32_t count = 0;
    for (const Half *half = list->at; half < list->at + list->count; ++half) {
        const int64_t miss = half->change - term->totals.change;
        list->at[count] = *half;
        count += passes(&filter, half) && miss <= reach && -miss <= reach;
    }
    return count;
}

/* Takes a side past its next term. False without memory. */
static bool advance(Lister *lister, Side *side, bool links) {
    Halves *const list = &side->list;
    Sets *const sets = lister->sets;
    const Term *const term = &lister->sums.terms[side->place - (side->sign < 0)];
    side->place += (uint32_t)side->sign;
    if (!has_memory(lister->work,
                    buffer_reserve(&lister->spare.buffer, list->count, sizeof(Half)) &&
                        buffer_reserve(&sets->links.buffer, (size_t)sets->links.count + list->count,
                                       sizeof(Link)))) {
        return false;
    }
    const Filter filter = filter_at(lister, side, side->place);
    Half *const moved = lister->spare.at;
    uint32_t with =
        term->line != BAND_END ? move_halves(lister, side, term, filter, links, moved) : 0;
    uint32_t without = keep_halves(list, term, filter);
    list->count = with + without;
    if (!has_memory(lister->work, buffer_reserve(&list->buffer, list->count, sizeof(Half)))) {
        return false;
    }
    for (Half *const at = list->at; with > 0;) { /* in place, from the end */
        const bool is_moved = without == 0 || order_of(&at[without - 1], &moved[with - 1]) < 0;
        Half *const to = &at[with + without - 1];
        *to = is_moved ? moved[--with] : at[--without];
    }
    return true;
}

/* Keeps the half of each change that has spent the least, and copies those to the table. */
static bool tabulate(Lister *lister, Side *side) {
    Halves *const list = &side->list;
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; ++i) {
        const bool is_new = count == 0 || list->at[count - 1].change != list->at[i].change;
        count += is_new;
        if (is_new || side->sign < 0) {
            list->at[count - 1] = list->at[i];
        }
    }
    side->stands = list->count = count;
    const Span span = side->at[side->place] = (Span){side->table.count, side->table.count + count};
    if (span.end > TABLE_RATIO * lister->width || span.end > MOST_HALVES ||
        !has_memory(lister->work, buffer_reserve(&side->table.buffer, span.end, sizeof(Half)))) {
        return false;
    }
    memcpy(side->table.at + span.first, list->at, count * sizeof(Half));
    side->table.count = span.end;
    ++side->tabled;
    return true;
}

static bool start_sides(Lister *lister) {
    const Totals wanted = lister->sums.wanted;
    Side *const sides = lister->sides;
    sides[0].sign = 1;
    sides[1].sign = -1;
    sides[0].place = sides[0].list.count = sides[1].list.count = 0;
    sides[1].place = lister->sums.count;
    sides[0].stands = sides[1].stands = 1;
    return has_memory(
        lister->work,
        APPEND(sides[0].list, (Half){.chance = {1, 1}}) &&
            APPEND(sides[1].list, (Half){{1, 1}, wanted.change, wanted.cost, wanted.odd, 0}));
}

static Side *shorter_side(Lister *lister) {
    return &lister->sides[lister->sides[1].stands < lister->sides[0].stands];
}

/* Past the middle each side is filtered by the other, and its lists shrink again. Tables that
 * would grow too large just end early. */
static void make_tables(Lister *lister) {
    Side *const sides = lister->sides;
    bool fits = start_sides(lister) && tabulate(lister, &sides[0]) && tabulate(lister, &sides[1]);
    while (fits && sides[1].place > 0) {
        Side *const side = sides[0].place < sides[1].place       ? shorter_side(lister)
                           : sides[0].place < lister->sums.count ? &sides[0]
                                                                 : &sides[1];
        fits = advance(lister, side, false) && tabulate(lister, side);
    }
}

/* Where there are over `most` items, leaves a sample with room to grow. False if none is wanted. */
static bool fit(Lister *lister, void *items, size_t size, uint32_t *count, uint32_t most) {
    if (*count <= most) {
        return true;
    }
    lister->sets->is_whole = false;
    *count = lister->random != NULL
                 ? nqi_thin_out(items, size, *count, most - most / 4, lister->random)
                 : 0;
    return *count > 0;
}

static bool join(Lister *lister, uint32_t most) {
    Sets *const sets = lister->sets;
    const Halves left = lister->sides[0].list;
    const Halves right = lister->sides[1].list;
    const Half *run = right.at;
    for (const Half *a = left.at; a < left.at + left.count; ++a) {
        while (run < right.at + right.count && order_of(run, a) < 0) {
            ++run;
        }
        for (const Half *b = run; b < right.at + right.count && order_of(b, a) == 0; ++b) {
            const Chance chance = {a->chance.claim * b->chance.claim,
                                   a->chance.stands_for * b->chance.stands_for};
            if (!has_memory(lister->work, APPEND(sets->list, (Set){chance, {a->link, b->link}}))) {
                return false;
            }
        }
        if (!fit(lister, sets->list.at, sizeof(Set), &sets->list.count,
                 a + 1 < left.at + left.count ? MOST_HALVES : most)) {
            return false;
        }
    }
    return true;
}

static bool meet(Lister *lister, uint32_t most) {
    Side *const sides = lister->sides;
    memcpy(lister->sets->base, lister->sums.base, sizeof lister->sums.base);
    make_tables(lister);
    bool fits = start_sides(lister);
    while (fits && sides[0].place < sides[1].place) {
        Side *const side = shorter_side(lister);
        fits = advance(lister, side, true) && goes_on(lister->work, 0) &&
               lister->sets->links.count <= MOST_LINKS &&
               fit(lister, side->list.at, sizeof(Half), &side->list.count, lister->width);
        side->stands = 0;
        for (uint32_t i = 0; i < side->list.count; ++i) {
            side->stands += side->list.at[i].chance.stands_for;
        }
    }
    return fits && join(lister, most);
}

void nqi_list_sets(Workspace *work, const Cube *cube, uint32_t most, Random *random, Sets *sets) {
    Lister *const lister = calloc(1, sizeof *lister);
    sets->links.count = sets->list.count = 0;
    sets->is_whole = has_memory(work, lister != NULL);
    if (lister == NULL) {
        return;
    }
    lister->work = work;
    lister->sets = sets;
    lister->random = random;
    const uint32_t width = LEAST_HALVES + HALVES_PER_SET * most;
    const uint32_t widest = random != NULL ? MOST_SAMPLED : MOST_HALVES;
    lister->width = width < widest ? width : widest;
    if (nqi_find_sums(work->graph, cube, &lister->sums) && !meet(lister, most)) {
        sets->is_whole = false;
        sets->list.count = 0;
    }
    for (uint32_t i = 0; i < 2; ++i) {
        free(lister->sides[i].list.at);
        free(lister->sides[i].table.at);
    }
    free(lister->spare.at);
    free(lister);
}

void nqi_empty_lines(const Sets *sets, const Set *set, LineBits empty) {
    memcpy(empty, sets->base, sizeof sets->base);
    for (uint32_t i = 0; i < 2; ++i) {
        for (uint32_t link = set->links[i]; link != 0; link = sets->links.at[link - 1].before) {
            const uint32_t line = sets->links.at[link - 1].line;
            empty[line / 64] ^= bit(line);
        }
    }
}

/* The diagonals that are left are all full, so the ceilings would only be in their way. */
void nqi_apply_set(const Graph *graph, const Sets *sets, const Set *set, NodeSlot *node) {
    LineBits empty;
    nqi_empty_lines(sets, set, empty);
    for (uint32_t w = 0; w < MAX_WEIGHED / 64; ++w) {
        for (; empty[w] != 0; empty[w] &= empty[w] - 1) {
            node[64 * w + lowest_bit(empty[w])] = 0;
        }
    }
    for (uint32_t band = FIRST_BAND; band < GROUPS; ++band) {
        node[ceiling_slot(graph, band)] = HEAVIEST;
    }
}
