/* Stage 4 for --puzzle: items to one board. docs/input.md has the rules. */
#ifndef NQ_READ_PUZZLE_H
#define NQ_READ_PUZZLE_H

#include "base/message.h"

nq_status nqi_read_puzzle(nq_source source, const nq_options *options, nq_board **board);

#endif
