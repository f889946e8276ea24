/* The exact search with weights, for crowded boards. docs/hard-boards.md has the method. */
#ifndef NQ_WEIGHED_SEARCH_H
#define NQ_WEIGHED_SEARCH_H

#include "board/position.h"
#include "job/job.h"

enum { WEIGHING_THREAD = 96 << 20 }; /* bytes */

/* Looks for one completion to the end, as the job's stage in hand, and stores its choices. Returns
 * NQ_NO_SOLUTION if there is none, or NQ_GAVE_UP at once where weights would not pay. */
nq_status nqi_search_by_weight(const Geometry *geometry, const Position *position, Job *job,
                               Poll poll, uint8_t *choices);

/* Stores whether weights would pay. */
nq_status nqi_suits_weights(const Geometry *geometry, const Position *position, bool *suits);

#endif
