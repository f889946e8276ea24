/* A position as a graph of its lines and squares: laying it out, weighing it, and its moves. */
#include "weighed/weights.h"

#include "platform/cpu.h"

const Weigher *nqi_weigher_named(const char *name) {
    const Weigher *const kernels[] = {RUNNABLE_KERNELS(nqi_weigher)};
    const Weigher *found = NULL;
    for (size_t i = 0; i < sizeof kernels / sizeof kernels[0]; ++i) {
        const bool is_named =
            kernels[i] != NULL && name != NULL && strcmp(kernels[i]->name, name) == 0;
        found = found == NULL || is_named ? kernels[i] : found;
    }
    return found;
}

Workspace *nqi_workspace_in(void **room, const Graph *graph, Poll poll) {
    *room = *room != NULL ? *room : malloc(sizeof(Workspace) + CACHE_LINE);
    if (*room == NULL) {
        return NULL;
    }
    Workspace *const work = on_cache_line(*room);
    work->graph = graph;
    work->starts[0] = 0;
    work->recorder = NULL;
    work->poll = poll;
    work->nodes = 0;
    work->status = NQ_OK;
    work->is_solved = false;
    return work;
}

/* The place of a name among the ascending ones of a group, or where it would go. */
static uint32_t find_line(const Graph *graph, uint32_t group, uint32_t name) {
    uint32_t first = graph->starts[group];
    for (uint32_t end = graph->starts[group + 1]; first < end;) {
        const uint32_t middle = (first + end) / 2;
        if (graph->name[middle] < name) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

static uint32_t name_of(const Geometry *geometry, uint32_t square, Direction direction) {
    return direction == ROW      ? geometry->row[square]
           : direction == COLUMN ? geometry->column[square]
                                 : line_through(geometry->givens->board->n,
                                                board_square(geometry, square), direction);
}

static uint32_t group_of(Direction direction) {
    return direction == FALLING ? FIRST_BAND + 2 : direction;
}

/* To the last group so far. False if there is no room. */
static bool add_line(Graph *graph, uint32_t group, uint32_t name) {
    const uint32_t line = find_line(graph, group, name);
    const uint32_t end = graph->starts[group + 1];
    if (line < end && graph->name[line] == name) {
        return true;
    }
    if (end == MAX_WEIGHED) {
        return false;
    }
    memmove(&graph->name[line + 1], &graph->name[line], (end - line) * sizeof name);
    graph->name[line] = name;
    for (uint32_t later = group + 1; later <= GROUPS; ++later) {
        ++graph->starts[later];
    }
    return true;
}

bool nqi_lay_out(Graph *graph, const Geometry *geometry, const Position *position, Cube *whole) {
    memset(graph->starts, 0, sizeof graph->starts);
    for (Line line = 0; line < MAX_LINES; ++line) {
        if (has_bit(position->open, line)) {
            graph->place[graph->starts[GROUPS]] =
                line < MAX_OPEN ? geometry->givens->open_rows[line]
                                : geometry->givens->open_columns[line - MAX_OPEN];
            add_line(graph, line / MAX_OPEN, line % MAX_OPEN);
        }
    }
    for (Direction direction = RISING; direction <= FALLING; ++direction) {
        for (uint32_t square = 0; square < geometry->squares; ++square) {
            if (has_bit(position->free, square) &&
                !add_line(graph, group_of(direction), name_of(geometry, square, direction))) {
                return false;
            }
        }
    }
    graph->n = geometry->givens->board->n;
    graph->sided = FALLING;
    graph->squares = 0;
    for (uint32_t square = 0; square < geometry->squares; ++square) {
        if (has_bit(position->free, square)) {
            uint16_t *const on = graph->crossing[graph->squares++].on;
            for (Direction direction = ROW; direction <= FALLING; ++direction) {
                on[direction] = (uint16_t)find_line(graph, group_of(direction),
                                                    name_of(geometry, square, direction));
            }
        }
    }
    graph->slots = (queens_slot(graph, GROUPS) + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
    memset(whole, 0, sizeof *whole);
    memset(whole->free, 0xFF, sizeof whole->free);
    for (uint32_t slot = 0; slot < queens_slot(graph, FIRST_BAND); ++slot) {
        whole->node[slot] = 1;
    }
    whole->node[queens_slot(graph, group_of(RISING))] = (NodeSlot)position->left;
    whole->node[queens_slot(graph, group_of(FALLING))] = (NodeSlot)position->left;
    return true;
}

bool nqi_converge(Workspace *work, Cube *cube, uint32_t most_sweeps) {
    const Graph *const graph = work->graph;
    const Weigher *const kernel = graph->kernel;
    for (uint32_t spent = 0, sweeps = 0;; sweeps = 2 * spent + NODE_SWEEPS) {
        kernel->take_up(work, cube);
        const bool is_open = kernel->weigh(work, cube->node, 1, sweeps) != 0;
        bool has_closed = !is_open || most_sweeps == 0; /* then its moves are wanted */
        for (uint32_t i = 0; is_open && i < work->in_hand.count; ++i) {
            const uint32_t square = work->in_hand.at[i].number;
            const bool is_free = work->square[(size_t)i * kernel->lanes] > 0;
            cube->free[square / 64] ^= is_free ? 0 : bit(square);
            has_closed |= !is_free;
        }
        if (has_closed && work->recorder != NULL) {
            work->recorder->floats(work->recorder->context, cube, cube->node);
        }
        spent += sweeps;
        if (!is_open || spent >= most_sweeps || !goes_on(work, sweeps)) {
            return is_open;
        }
    }
}

void nqi_moves(const Workspace *work, uint32_t lane, uint32_t line, Moves *moves) {
    const Graph *const graph = work->graph;
    const SquareList *const list = &work->in_hand;
    const uint32_t lanes = graph->kernel->lanes;
    const Direction direction =
        (Direction)((line >= graph->starts[COLUMN]) + (line >= graph->starts[FIRST_BAND]) +
                    (line >= graph->starts[FIRST_BAND + 2]));
    const float vacancy = direction >= RISING ? work->vacancy[line * lanes + lane] : 0;
    uint32_t count = vacancy > 0;
    float load = 0;
    moves->at[0].share = 0;
    uint16_t on_line[MAX_OPEN + 1];
    uint32_t found = 0;
    UNROLL for (size_t i = 0, end = list->count; i < end; ++i) { /* with no branch to mispredict */
        on_line[found] = (uint16_t)i;
        found += list->at[i].crossing.on[direction] == line * lanes;
    }
    for (const uint16_t *i = on_line; i < on_line + found; ++i) {
        if (work->square[*i * lanes + lane] > 0) {
            const Move move = {(uint16_t)line, (uint16_t)list->at[*i].number,
                               share_of(work, *i, lane) + 0x1p-60F};
            uint32_t place = count++;
            for (; place > 0 && moves->at[place - 1].share > move.share; --place) {
                moves->at[place] = moves->at[place - 1];
            }
            moves->at[place] = move;
            load += move.share;
        }
    }
    if (vacancy > 0) {
        moves->at[0] =
            (Move){(uint16_t)line, STAYS_EMPTY, 1 - load > vacancy / 10 ? 1 - load : vacancy / 10};
        load += moves->at[0].share;
    }
    for (uint32_t i = 0; i < count; ++i) {
        moves->at[i].share /= load;
    }
    moves->count = count;
}
