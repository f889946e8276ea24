/* The caller's options, checked. */
#ifndef NQ_API_OPTIONS_H
#define NQ_API_OPTIONS_H

#include "base/message.h"

/* Copies and checks what the caller gave, with defaults for whatever that lacks. A call that is not
 * `complete`, since another of its pointers is NULL, is refused here too. */
nq_status nqi_options_read(bool complete, const nq_options *given, nq_options *options);

#endif
