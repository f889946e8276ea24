#include "count/pin.h"

/* Appends a cell's placements that match `wanted` within `mask`. */
static void pin_cell(List *list, const List *from, uint32_t cell, Placement mask,
                     Placement wanted) {
    const Placement *const placements = from->placements + from->start[cell];
    Placement *const kept = list->placements + list->start[cell];
    const uint32_t size = cell_size(from, cell);
    uint32_t count = 0;
    for (uint32_t i = 0; i < size; ++i) {
        kept[count] = placements[i];
        if (list->lanes != NULL) {
            list->lanes[list->lane_start[cell] + count] = from->lanes[from->lane_start[cell] + i];
        }
        count += (placements[i] & mask) == wanted;
    }
    list->start[cell + 1] += count;
    for (; list->lanes != NULL && count % OCTET != 0; ++count) {
        list->lanes[list->lane_start[cell] + count] = UINT64_MAX;
    }
    list->lane_start[cell + 1] += count;
}

bool nqi_pin(Pinned *pinned, const List *from, const ColumnSets *sets, uint32_t row,
             uint32_t column) {
    const size_t starts = (size_t)from->cells + 1;
    if (!buffer_reserve(&pinned->starts, 2 * starts, sizeof(uint32_t)) ||
        !buffer_reserve(&pinned->placements, from->start[from->cells], sizeof(Placement)) ||
        !buffer_reserve(&pinned->lanes, from->lanes != NULL ? from->lane_start[from->cells] : 0,
                        sizeof(Diagonals))) {
        return false;
    }
    List *const list = &pinned->list;
    *list = (List){.sub_board = NO_SUB_BOARD,
                   .rows = from->rows,
                   .queens = from->queens,
                   .width = from->width,
                   .cells = from->cells,
                   .start = pinned->starts.data,
                   .placements = pinned->placements.data,
                   .lane_start = (uint32_t *)pinned->starts.data + starts,
                   .lanes = from->lanes != NULL ? pinned->lanes.data : NULL};
    const uint32_t shift = 4 * bit_count(from->rows & low_bits(row));
    list->start[0] = list->lane_start[0] = 0;
    for (uint32_t cell = 0; cell < from->cells; ++cell) {
        list->start[cell + 1] = list->start[cell];
        list->lane_start[cell + 1] = list->lane_start[cell];
        if ((sets->set[sets->first[from->queens] + cell] >> column & 1) != 0) {
            pin_cell(list, from, cell, (Placement)15 << shift, (Placement)column << shift);
        }
    }
    return true;
}

void nqi_pinned_free(Pinned *pinned) {
    free(pinned->starts.data);
    free(pinned->placements.data);
    free(pinned->lanes.data);
}
