#include "weighed/options.h"

/* Sums of a few thousand such weights stay far within 64 bits. */
static const double HEAVIEST_WEIGHT = 0x1p40;

bool nqi_list_options(const Graph *graph, const Cube *cube, Options *options) {
    uint16_t line_of[MAX_WEIGHED];
    options->lines = BANDS;
    options->count = 0;
    bool has_room = true;
    for (uint32_t group = ROW; group < GROUPS; ++group) {
        const uint32_t first = options->lines;
        for (uint32_t slot = graph->starts[group]; slot < graph->starts[group + 1]; ++slot) {
            line_of[slot] = (uint16_t)options->lines;
            options->slot[options->lines] = (uint16_t)slot;
            options->need[options->lines] = 1;
            options->lines += cube->node[slot] > 0;
        }
        options->first_column = group == COLUMN ? first : options->first_column;
        if (group < FIRST_BAND) {
            continue;
        }
        const uint16_t band = (uint16_t)(group - FIRST_BAND);
        options->slot[band] = (uint16_t)ceiling_slot(graph, group);
        options->need[band] =
            (int32_t)(options->lines - first) - (int32_t)cube->node[queens_slot(graph, group)];
        has_room &= options->need[band] >= 0;
        for (uint32_t line = first; options->need[band] > 0 && line < options->lines; ++line) {
            options->at[options->count] = (Option){2, .on = {band, (uint16_t)line}};
            options->count += !has_bit(cube->full, options->slot[line]);
        }
    }
    for (uint16_t square = 0; square < graph->squares; ++square) {
        const uint16_t *const on = graph->crossing[square].on;
        options->at[options->count] = (Option){
            4, {line_of[on[0]], line_of[on[1]], line_of[on[2]], line_of[on[3]]}, .square = square};
        options->count += is_free_in(graph, cube, square);
    }
    return has_room;
}

/* An option is worth the sum of its lines' weights. A completion's options are worth `all`, the
 * weight of every line times its need. They are worth at most `best`: each row's worthiest square,
 * and each empty diagonal that is worth more than nothing. */
bool nqi_certify(Options *options, const double *values, const Recorder *recorder) {
    int64_t weight[MAX_NEEDS];
    int64_t peak[BANDS + MAX_OPEN];
    int64_t all = 0;
    int64_t best = 0;
    double largest = 0x1p-100;
    for (uint32_t line = 0; line < options->lines; ++line) {
        const double size = values[line] < 0 ? -values[line] : values[line];
        largest = size > largest ? size : largest;
    }
    for (uint32_t line = 0; line < options->lines; ++line) {
        const double part = values[line] / largest;
        weight[line] = part >= -1 && part <= 1 ? (int64_t)(part * HEAVIEST_WEIGHT) : 0;
        all += options->need[line] * weight[line];
    }
    for (uint32_t line = 0; line < options->first_column; ++line) {
        peak[line] = line < BANDS ? 0 : -4 * (int64_t)HEAVIEST_WEIGHT;
    }
    for (Option *option = options->at; option < options->at + options->count; ++option) {
        option->worth = 0;
        for (uint32_t i = 0; i < option->count; ++i) {
            option->worth += weight[option->on[i]];
        }
        if (option->worth > peak[option->on[0]] && is_square(option)) {
            peak[option->on[0]] = option->worth;
        }
        best += option->worth > 0 && !is_square(option) ? option->worth : 0;
    }
    for (uint32_t row = BANDS; row < options->first_column; ++row) {
        best += peak[row];
    }
    uint32_t kept = 0;
    for (const Option *option = options->at; option < options->at + options->count; ++option) {
        if (peak[option->on[0]] - option->worth <= best - all) {
            options->at[kept++] = *option;
        }
    }
    if (recorder != NULL && (kept < options->count || best < all)) {
        recorder->integers(recorder->context, options, weight);
    }
    options->count = kept;
    return best >= all;
}

bool nqi_keep_options(const Graph *graph, const Options *options, Cube *cube) {
    bool has_square[MAX_NEEDS] = {false};
    bool may_be_empty[MAX_NEEDS] = {false};
    memset(cube->free, 0, sizeof cube->free);
    for (const Option *option = options->at; option < options->at + options->count; ++option) {
        for (uint32_t i = 0; i < option->count; ++i) {
            (is_square(option) ? has_square : may_be_empty)[option->on[i]] = true;
        }
        if (is_square(option)) {
            set_bit(cube->free, option->square);
        }
    }
    for (uint32_t line = BANDS; line < options->lines; ++line) {
        const uint32_t slot = options->slot[line];
        if (!has_square[line] && !may_be_empty[line]) {
            return false;
        }
        if (!may_be_empty[line] && slot >= graph->starts[FIRST_BAND]) {
            set_bit(cube->full, slot);
        }
        cube->node[slot] = has_square[line] ? cube->node[slot] : 0;
    }
    return true;
}
