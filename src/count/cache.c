#include "count/list.h"

/* Frees the least recently used list, but never the latest one. */
static bool evict(ListCache *cache) {
    uint32_t oldest = CACHE_SLOTS;
    uint64_t time = cache->clock;
    for (uint32_t slot = 0; slot < CACHE_SLOTS; ++slot) {
        if (cache->used[slot] != 0 && cache->used[slot] < time) {
            oldest = slot;
            time = cache->used[slot];
        }
    }
    if (oldest == CACHE_SLOTS) {
        return false;
    }
    List *const list = &cache->lists[oldest];
    cache->slot_of[list->sub_board][list->rows] = 0;
    cache->used[oldest] = 0;
    cache->bytes -= list->bytes;
    --cache->count;
    free(list->memory);
    return true;
}

/* Two threads may build the same list at once. Then the later one throws its copy away. */
static nq_status get_shared(ListCache *cache, const SubBoard *board, HalfSet rows,
                            const List **list) {
    _Atomic(List *) *const slot = &cache->shared->lists[board->id][rows];
    List *known = atomic_load(slot);
    if (known == NULL) {
        List *const fresh = malloc(sizeof *fresh);
        const nq_status status =
            fresh != NULL ? nqi_list_build(&cache->builder, board, rows, fresh) : NQ_NO_MEMORY;
        if (status != NQ_OK) {
            free(fresh);
            return status;
        }
        if (atomic_compare_exchange_strong(slot, &known, fresh)) {
            known = fresh;
        } else {
            free(fresh->memory);
            free(fresh);
        }
    }
    *list = known;
    return NQ_OK;
}

nq_status nqi_cache_get(ListCache *cache, const SubBoard *board, HalfSet rows, const List **list) {
    if (cache->shared != NULL) {
        return get_shared(cache, board, rows, list);
    }
    uint16_t *const found = &cache->slot_of[board->id][rows];
    if (*found == 0) {
        while ((cache->bytes > cache->budget || cache->count == CACHE_SLOTS) && evict(cache)) {
        }
        uint16_t slot = 0;
        while (cache->used[slot] != 0) {
            ++slot;
        }
        const nq_status status = nqi_list_build(&cache->builder, board, rows, &cache->lists[slot]);
        if (status != NQ_OK) {
            return status;
        }
        *found = (uint16_t)(slot + 1);
        cache->bytes += cache->lists[slot].bytes;
        ++cache->count;
    }
    cache->used[*found - 1] = ++cache->clock;
    *list = &cache->lists[*found - 1];
    return NQ_OK;
}

void nqi_cache_free(ListCache *cache) {
    for (uint32_t slot = 0; slot < CACHE_SLOTS; ++slot) {
        if (cache->used[slot] != 0) {
            free(cache->lists[slot].memory);
        }
    }
    nqi_list_builder_free(&cache->builder);
}

void nqi_shared_lists_free(SharedLists *shared) {
    for (size_t parity = 0; parity < 2; ++parity) {
        for (size_t rows = 0; rows < bit(LARGEST_SHARED_SIZE / 2); ++rows) {
            List *const list = atomic_load(&shared->lists[parity][rows]);
            if (list != NULL) {
                free(list->memory);
                free(list);
            }
        }
    }
}
