#include "api/options.h"

#include "platform/system.h"

nq_status nq_options_init(nq_options *options, size_t size) {
    nq_options defaults = NQ_OPTIONS_INIT;
    if (options == NULL || !is_size_of_options(size)) {
        return NQ_BAD_ARGUMENT;
    }
    defaults.size = size;
    memset(options, 0, size);
    memcpy(options, &defaults, size < sizeof defaults ? size : sizeof defaults);
    return NQ_OK;
}

uint32_t nq_default_threads(void) { return nqi_allowance().processors; }
