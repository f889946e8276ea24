/* A long count tries its kernel first: a compiler or a processor that gets it wrong would otherwise
 * spoil hours of work unseen. */
#ifndef NQ_COUNT_SELF_CHECK_H
#define NQ_COUNT_SELF_CHECK_H

#include "count/kernel.h"

/* One small unit by each kind of join, against the plain join. NQ_KERNEL_FAULT if they differ. */
nq_status nqi_check_kernel(const Kernel *kernel, const nq_options *options);

#endif
