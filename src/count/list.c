#include "count/list.h"

#include <string.h>

void nqi_column_sets_init(ColumnSets *sets, uint32_t width) {
    uint32_t next = 0;
    sets->width = width;
    for (uint32_t size = 0; size <= width; ++size) {
        sets->first[size] = next;
        for (HalfSet set = 0; set < bit(width); ++set) {
            if (bit_count(set) == size) {
                sets->cell[set] = (uint16_t)(next - sets->first[size]);
                sets->set[next++] = (uint16_t)set;
            }
        }
    }
    sets->first[width + 1] = next;
}

/* A list under construction. The long lists of the sparse join have no room for diagonals. */
typedef struct {
    uint32_t queens;
    uint32_t cells;
    uint32_t *start;
    Buffer placements;
    Buffer diagonals;
    uint32_t count;
    bool keeps_diagonals;
} Draft;

static void draft_free(Draft *draft) {
    free(draft->start);
    free(draft->placements.data);
    free(draft->diagonals.data);
}

static bool draft_reserve(Draft *draft, size_t more) {
    const size_t count = draft->count + more;
    return count <= UINT32_MAX && buffer_reserve(&draft->placements, count, sizeof(Placement)) &&
           buffer_reserve(&draft->diagonals, draft->keeps_diagonals ? count : 0, sizeof(Diagonals));
}

/* Adds each pair from a cell of `top` and a cell of `bottom` that shares no diagonal. */
static bool add_pairs(Draft *draft, const Draft *top, uint32_t top_cell, const Draft *bottom,
                      uint32_t bottom_cell) {
    const size_t first = top->start[top_cell];
    const size_t end = top->start[top_cell + 1];
    const uint32_t bottom_end = bottom->start[bottom_cell + 1];
    if (!draft_reserve(draft, (bottom_end - bottom->start[bottom_cell]) * (end - first))) {
        return false;
    }
    const Placement *const upper = top->placements.data;
    const Diagonals *const upper_diagonals = top->diagonals.data;
    Placement *const placements = draft->placements.data;
    Diagonals *const diagonals = draft->keeps_diagonals ? draft->diagonals.data : NULL;
    size_t count = draft->count;
    for (uint32_t i = bottom->start[bottom_cell]; i < bottom_end; ++i) {
        const Placement lower = ((const Placement *)bottom->placements.data)[i] << 4 * top->queens;
        const Diagonals used = ((const Diagonals *)bottom->diagonals.data)[i];
        for (size_t j = first; j < end; ++j) {
            /* Always store, and keep by counting: a branch here would be a coin toss. */
            const Diagonals above = upper_diagonals[j];
            placements[count] = upper[j] | lower;
            if (diagonals != NULL) {
                diagonals[count] = used | above;
            }
            count += (used & above) == 0;
        }
    }
    draft->count = (uint32_t)count;
    return true;
}

/* The cell for `columns`: every way to share them out between the top and the bottom rows. The
 * bottom has `lower` so far, and takes the rest of its share from `open`. */
static bool add_cell(Draft *draft, const ColumnSets *sets, const Draft parts[2], HalfSet columns,
                     HalfSet lower, HalfSet open) {
    if (bit_count(lower) == parts[1].queens) {
        return add_pairs(draft, &parts[0], sets->cell[columns ^ lower], &parts[1],
                         sets->cell[lower]);
    }
    bool ok = true;
    for (; ok && open != 0; open &= open - 1) {
        ok = add_cell(draft, sets, parts, columns, lower | (open & (0 - open)), open & (open - 1));
    }
    return ok;
}

/* The only placement of a cell when there is one row, or none. */
static bool add_single(Draft *draft, HalfSet rows, uint32_t column) {
    if (!draft_reserve(draft, 1)) {
        return false;
    }
    if (draft->keeps_diagonals) {
        const uint32_t row = rows == 0 ? 0 : lowest_bit(rows);
        ((Diagonals *)draft->diagonals.data)[draft->count] =
            rows == 0 ? 0 : bit(row + column) | bit(FALLING_BIT + row - column);
    }
    ((Placement *)draft->placements.data)[draft->count++] = column;
    return true;
}

/* Joins the lists of the top and the bottom rows. Backtracking through each cell would meet
 * several dead ends for every placement, each one a mispredicted branch. */
static nq_status draft_build(Draft *draft, const SubBoard *board, HalfSet rows, Poll poll) {
    const ColumnSets *const sets = board->sets;
    const uint32_t queens = bit_count(rows);
    Draft parts[2] = {{.keeps_diagonals = true}, {.keeps_diagonals = true}};
    draft->queens = queens;
    draft->cells = sets->first[queens + 1] - sets->first[queens];
    draft->start = calloc((size_t)draft->cells + 1, sizeof *draft->start);
    nq_status status = draft->start != NULL ? NQ_OK : NQ_NO_MEMORY;
    if (status == NQ_OK && queens > 1) {
        HalfSet lower = rows;
        /* One bottom row makes the longest inner loops, but the top of a huge list must stay small.
         */
        for (uint32_t i = 0; i < (queens <= 8 ? queens - 1 : 7); ++i) {
            lower &= lower - 1;
        }
        status = draft_build(&parts[0], board, rows ^ lower, poll);
        status = status == NQ_OK ? draft_build(&parts[1], board, lower, poll) : status;
    }
    HalfSet closed = UINT16_MAX; /* in all these rows */
    for (HalfSet left = rows; left != 0; left &= left - 1) {
        closed &= board->closed[lowest_bit(left)];
    }
    for (uint32_t cell = 0; status == NQ_OK && cell < draft->cells; ++cell) {
        const HalfSet columns = sets->set[sets->first[queens] + cell];
        if ((columns & closed) == 0 &&
            !(queens > 1 ? add_cell(draft, sets, parts, columns, 0, columns)
                         : add_single(draft, rows, cell))) {
            status = NQ_NO_MEMORY;
        } else if (queens > DENSE_MAX_QUEENS && poll_stop(poll)) {
            status = NQ_STOPPED;
        }
        draft->start[cell + 1] = draft->count;
    }
    draft_free(&parts[0]);
    draft_free(&parts[1]);
    return status;
}

/* The scaled place of each pair and triple so far, by their columns; 0 if they have none yet. */
typedef struct {
    uint16_t pairs[1 << 8];
    uint16_t triples[1 << 12];
} Places;

/* The scaled place of the `count` queens that `placement` has from row `first` on. Groups get their
 * places as they first appear, so that neighbouring queries use neighbouring vectors. */
static uint16_t place_of(List *list, Places *places, Placement placement, uint32_t first,
                         uint32_t count) {
    const uint32_t columns = (uint32_t)(placement >> (4 * first) & low_bits(4 * count));
    if (count < 2) {
        return (uint16_t)(PLACE_SCALE *
                          (count == 0 ? NO_QUEENS : FIRST_SQUARE + 16 * first + columns));
    }
    uint16_t *const place = count == 2 ? &places->pairs[columns] : &places->triples[columns];
    if (*place == 0) {
        const uint32_t index = list->group_count[count - 2]++;
        list->groups[count - 2][index] =
            (Group){place_of(list, places, placement, first, count - 1),
                    place_of(list, places, placement, first + count - 1, 1)};
        *place = (uint16_t)(PLACE_SCALE * ((count == 2 ? FIRST_PAIR : FIRST_TRIPLE) + index));
    }
    return *place;
}

static uint32_t round_up(uint32_t count, uint32_t step) { return (count + step - 1) / step * step; }

static bool add_lanes(List *list, const Diagonals *diagonals) {
    const size_t most = list->start[list->cells] + (size_t)list->cells * (OCTET - 1);
    list->lane_start = calloc((size_t)list->cells + 1, sizeof *list->lane_start);
    list->lanes = malloc(most * sizeof *list->lanes);
    if (list->lane_start == NULL || list->lanes == NULL) {
        return false;
    }
    list->bytes += most * sizeof *list->lanes;
    memset(list->lanes, 0xFF, most * sizeof *list->lanes);
    for (uint32_t cell = 0; cell < list->cells; ++cell) {
        const uint32_t size = cell_size(list, cell);
        if (size > 0) {
            memcpy(list->lanes + list->lane_start[cell], diagonals + list->start[cell],
                   size * sizeof *diagonals);
        }
        list->lane_start[cell + 1] = list->lane_start[cell] + round_up(size, OCTET);
    }
    return true;
}

static bool add_queries(List *list) {
    const size_t most_queries = list->start[list->cells] + (size_t)list->cells * (QUARTET - 1);
    const size_t most_pairs = (size_t)2 * list->width * list->width;
    const size_t most = most_queries + most_pairs * (1 + list->width);
    list->query_start = calloc((size_t)list->cells + 1, sizeof *list->query_start);
    list->queries = malloc(most * sizeof *list->queries);
    if (list->query_start == NULL || list->queries == NULL) {
        return false;
    }
    list->groups[0] = list->queries + most_queries;
    list->groups[1] = list->groups[0] + most_pairs;
    list->bytes += most * sizeof *list->queries;
    Places places[2] = {{{0}, {0}}};
    const uint32_t top = list->queens / 2;
    for (uint32_t cell = 0; cell < list->cells; ++cell) {
        const uint32_t size = cell_size(list, cell);
        const Placement *const placements = list->placements + list->start[cell];
        Group *const queries = list->queries + list->query_start[cell];
        for (uint32_t i = 0; i < size; ++i) {
            queries[i].top = place_of(list, &places[0], placements[i], 0, top);
            queries[i].bottom = place_of(list, &places[1], placements[i], top, list->queens - top);
        }
        for (uint32_t i = size; i % QUARTET != 0; ++i) {
            queries[i] = (Group){PLACE_SCALE * IMPOSSIBLE, PLACE_SCALE * IMPOSSIBLE};
        }
        list->query_start[cell + 1] = list->query_start[cell] + round_up(size, QUARTET);
    }
    return true;
}

nq_status nqi_list_build(List *list, const SubBoard *board, HalfSet rows, Poll poll) {
    /* Placed queens can make a colour's two lists unequal, so that seven meet five. */
    const bool seven = !board->plain || !is_sparse(2 * board->sets->width - 1, 13);
    Draft draft = {.keeps_diagonals = bit_count(rows) <= DENSE_MAX_QUEENS + (uint32_t)seven};
    nq_status status = draft_build(&draft, board, rows, poll);
    buffer_trim(&draft.placements, (size_t)draft.count * sizeof(Placement));
    *list = (List){.sub_board = board->id,
                   .rows = rows,
                   .queens = draft.queens,
                   .width = board->sets->width,
                   .cells = draft.cells,
                   .start = draft.start,
                   .placements = draft.placements.data,
                   .bytes = draft.placements.capacity + 3 * sizeof(uint32_t) * draft.cells};
    if (status == NQ_OK && draft.keeps_diagonals &&
        !(add_lanes(list, draft.diagonals.data) &&
          (list->queens > DENSE_MAX_QUEENS || add_queries(list)))) {
        status = NQ_NO_MEMORY;
    }
    free(draft.diagonals.data);
    if (status != NQ_OK) {
        nqi_list_free(list);
    }
    return status;
}

void nqi_list_free(List *list) {
    free(list->start);
    free(list->placements);
    free(list->lane_start);
    free(list->lanes);
    free(list->query_start);
    free(list->queries);
    memset(list, 0, sizeof *list);
}
