/* The two ways to write the squares of a board, for solutions and puzzles alike. */
#ifndef NQ_READ_CELLS_H
#define NQ_READ_CELLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { EMPTY_CELL = ' ' };

/* Reads a line as one row of a grid: symbols from `alphabet`, run together or parted. In a `sheet`,
 * tabs part cells too, and an empty field at the end is a cell. Stores a symbol or EMPTY_CELL for
 * each cell, then a zero byte, and returns their number: 0 if it is no row. `cells` needs two
 * bytes more than the line has. */
size_t nqi_split_cells(const char *line, const char *alphabet, bool sheet, char *cells);

/* Whether these cells are one rule character over and over, as in "------". */
bool nqi_is_rule(const char *cells);

/* A FEN position so far. Zero it, but for the callback. */
typedef struct {
    bool (*queen)(void *context, uint32_t row, uint32_t column); /* false: no memory */
    void *context;
    uint32_t rows;
    uint32_t width; /* of the first row */
    bool ragged;
    bool garbled; /* it holds something other than queens and gaps */
} Fen;

/* Whether the word at `text` starts as a FEN position: it could not be a date or a path. */
bool nqi_looks_like_fen(const char *text);

/* Reads rows up to the end of the word. A long position may come in parts, cut before a slash. */
bool nqi_read_fen(Fen *fen, const char *text);

#endif
