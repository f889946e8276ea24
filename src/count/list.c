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

static void draft_free(Draft *draft) {
    free(draft->diagonals.data);
    free(draft->queries.data);
    draft->diagonals = draft->queries = (Buffer){0};
}

/* Points `side` into the draft, with room for `more` placements after those that it has. */
static bool reserve(Side *side, Draft *draft, size_t more, bool queries) {
    const size_t room = side->room + more + 2 * (size_t)OCTET;
    const bool ok = room <= UINT32_MAX &&
                    buffer_reserve(&draft->diagonals, room, sizeof(Diagonals)) &&
                    buffer_reserve(&draft->queries, queries ? room : 0, sizeof(Query));
    side->diagonals = draft->diagonals.data;
    side->queries = queries ? draft->queries.data : NULL;
    side->cells = draft->cells;
    return ok;
}

/* The list for no rows has one placement. A list without queries passes PADDING_QUERY. */
static bool start(Side *side, Draft *draft, Query query) {
    *side = (Side){.count = 1};
    if (!reserve(side, draft, 1, query != PADDING_QUERY)) {
        return false;
    }
    for (size_t i = 0; i < OCTET; ++i) {
        side->diagonals[i] = i == 0 ? 0 : UINT64_MAX;
        if (side->queries != NULL) {
            side->queries[i] = i == 0 ? query : PADDING_QUERY;
        }
    }
    side->cells[0] = (Cell){.size = 1};
    side->room = OCTET;
    return true;
}

/* Replaces `side` by its placements of `queens` rows. Backtracking through each cell would meet
 * several dead ends for every placement, each one a mispredicted branch. */
static nq_status add_row(ListBuilder *builder, Side *side, const ColumnSets *sets, uint32_t queens,
                         const Extension *extension) {
    const Side from = *side;
    size_t largest = 0;
    for (uint32_t cell = 0; cell < from.count; ++cell) {
        largest = from.cells[cell].size > largest ? from.cells[cell].size : largest;
    }
    side->count = sets->first[queens + 1] - sets->first[queens];
    side->room = 0;
    for (uint32_t number = 0; number < side->count; ++number) {
        if (!reserve(side, &builder->drafts[queens % 2], queens * largest, from.queries != NULL)) {
            return NQ_NO_MEMORY;
        }
        Cell *const cell = &side->cells[number];
        *cell = (Cell){.first = (uint32_t)side->room};
        builder->kernel->extend(side, cell, &from, extension,
                                sets->set[sets->first[queens] + number]);
        side->room += round_up(cell->size, OCTET);
        if (queens > MAX_QUERY_ROWS && number % 64 == 0 && poll_stop(builder->poll)) {
            return NQ_STOPPED;
        }
    }
    return NQ_OK;
}

static void *append(char **end, const void *data, size_t bytes) {
    *end += bytes;
    return memcpy(*end - bytes, data, bytes);
}

/* Moves a list out of the builder, into memory of its own. */
static bool settle(List *list) {
    Side *const all = &list->all;
    const size_t queries = all->queries != NULL ? all->room : 0;
    list->bytes = CACHE_LINE + all->room * sizeof(Diagonals) + queries * sizeof(Query) +
                  all->count * sizeof(Cell);
    list->memory = malloc(list->bytes);
    if (list->memory == NULL) {
        return false;
    }
    char *end = on_cache_line(list->memory);
    all->diagonals = append(&end, all->diagonals, all->room * sizeof(Diagonals));
    all->queries =
        all->queries != NULL ? append(&end, all->queries, queries * sizeof(Query)) : NULL;
    all->cells = append(&end, all->cells, all->count * sizeof(Cell));
    return true;
}

static void free_if_huge(Draft *draft) {
    if (draft->diagonals.capacity > THRESHOLD((size_t)64 << 20, 64)) {
        draft_free(draft);
    }
}

nq_status nqi_list_build(ListBuilder *builder, const SubBoard *board, HalfSet rows, List *list) {
    const uint32_t count = bit_count(rows);
    const uint32_t width = board->sets->width;
    const bool queries = count <= MAX_QUERY_ROWS;
    *list = (List){.sub_board = board->id, .rows = rows};
    if (!start(&list->all, &builder->drafts[0],
               queries ? query_base(count, width) : PADDING_QUERY)) {
        return NQ_NO_MEMORY;
    }
    for (uint32_t queens = 0; rows != 0; rows &= rows - 1, ++queens) {
        const uint32_t row = lowest_bit(rows);
        const Extension extension = {board->sets->cell, row, ~board->closed[row],
                                     queries ? query_weight(count, width, queens) : 0};
        const nq_status status = add_row(builder, &list->all, board->sets, queens + 1, &extension);
        if (status != NQ_OK) {
            return status;
        }
    }
    free_if_huge(&builder->drafts[(count + 1) % 2]);
    const bool is_settled = settle(list);
    free_if_huge(&builder->drafts[count % 2]);
    return is_settled ? NQ_OK : NQ_NO_MEMORY;
}

void nqi_list_builder_free(ListBuilder *builder) {
    draft_free(&builder->drafts[0]);
    draft_free(&builder->drafts[1]);
}
