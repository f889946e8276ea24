/* The FEN of chess, for solutions and puzzles alike:
 *
 *     position := rank ("/" rank)*
 *     rank     := (number | "Q")*      where a number is that many empty squares */
#ifndef NQ_READ_FEN_H
#define NQ_READ_FEN_H

#include "read/text/text.h"

enum { NEAR_FEN = 256 }; /* characters that tell whether a field is a position */

/* It takes in other pieces and holes too, so that they are errors and do not end a position. */
static inline bool is_in_position(char c) { return is_alphanumeric(c) || c == '/' || c == '?'; }

/* Whether the field that starts here is mostly FEN. *end is its end, or NEAR_FEN further. */
bool nqi_is_position(const char *at, const char **end);

/* The first such field of the line, or NULL. */
const char *nqi_find_fen(const char *at, const char **end);

/* Moves past the next queen of a rank, or else past its last empty squares and returns false. It
 * adds the squares to *width, which stops growing past NQ_MAX_SIZE. */
static inline bool next_fen_queen(const char **at, uint32_t *width) {
    const uint64_t gap = scan_digits(at);
    const bool is_queen = lower_case(**at) == 'q';
    *width = gap > NQ_MAX_SIZE || *width > NQ_MAX_SIZE ? NQ_MAX_SIZE + 1
                                                       : *width + (uint32_t)gap + is_queen;
    *at += is_queen;
    return is_queen;
}

#endif
