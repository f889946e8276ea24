/* A listing that leaves out its first solutions by counting them. */
#ifndef NQ_ENGINE_SKIP_H
#define NQ_ENGINE_SKIP_H

#include "board/givens.h"
#include "search/taker.h"

/* The solutions that `skip` and `limit` pick, or NQ_NO_SOLUTION. */
nq_status nqi_list_from(const Givens *givens, const nq_options *options, Taker taker);

#endif
