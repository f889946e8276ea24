#ifndef NQ_TESTS_WIDE_KERNEL_H
#define NQ_TESTS_WIDE_KERNEL_H

#include "count/kernel.h"

/* The kernels that this processor can run, then the 512-bit one in plain C, and then NULL. */
const Kernel *test_kernel(size_t index);

#endif
