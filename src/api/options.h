/* The caller's options, checked. */
#ifndef NQ_API_OPTIONS_H
#define NQ_API_OPTIONS_H

#include "base/message.h"

/* Copies and checks what the caller gave, with defaults for whatever that lacks. */
nq_status nqi_options_read(const nq_options *given, nq_options *options);

#endif
