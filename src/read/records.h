/* Finds the result records in a text, which may be a log. */
#ifndef NQ_READ_RECORDS_H
#define NQ_READ_RECORDS_H

#include "store/merge.h"

nq_status nqi_read_records(nq_source source, Merge *merge);

#endif
