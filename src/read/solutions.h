/* Finds the attempts at a solution in a text, in any of the forms of docs/input.md. */
#ifndef NQ_READ_SOLUTIONS_H
#define NQ_READ_SOLUTIONS_H

#include "read/gather.h"

/* `*size` is the size that solutions must have, or 0 until the judge knows. */
nq_status nqi_read_solutions(nq_source source, const nq_options *options, const uint32_t *size,
                             Judge judge);

#endif
