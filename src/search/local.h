/* Local search, which is quick on a roomy board of any size, but can prove nothing. */
#ifndef NQ_SEARCH_LOCAL_H
#define NQ_SEARCH_LOCAL_H

#include "base/message.h"
#include "base/random.h"
#include "board/givens.h"

/* Up to the exact search's limit, the two take turns on a board with LOCAL_ROWS open rows or more.
 */
enum {
    LOCAL_ROWS = THRESHOLD(65, 9),
    FIRST_EFFORT = THRESHOLD(200000, 20),
    SWAPS_PER_NODE = THRESHOLD(50, 5), /* that take as long as a node of the exact search */
};

/* Fills the open rows of a state. Returns NQ_GAVE_UP once it has considered about `effort` swaps,
 * of which a second holds some tens of millions. */
nq_status nqi_local_search(const Givens *givens, uint32_t *state, Random *random, int64_t effort,
                           Poll poll);

#endif
