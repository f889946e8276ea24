/* What the exact search would find and cost, roughly, from a few random paths down its tree. */
#ifndef NQ_SEARCH_FORECAST_H
#define NQ_SEARCH_FORECAST_H

#include "board/givens.h"

typedef struct {
    double solutions;
    double cost; /* in nanoseconds of one core */
} Forecast;

/* For at most NQ_MAX_OPEN_ROWS open rows, and a search that stops at `limit` unless that is 0. It
 * is the same every time. */
nq_status nqi_forecast_search(const Givens *givens, uint64_t limit, Forecast *forecast);

#endif
