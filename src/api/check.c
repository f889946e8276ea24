/* The calls that judge solutions. */
#include "api/api.h"

#include "check/check.h"

static nq_status check_text(const nq_board *board, Sizes sizes, bool all, nq_source source,
                            const nq_options *options, nq_verdict *verdict) {
    nq_options settings;
    const nq_board *const kind = board != NULL ? board : &(nq_board){0};
    if (source.read == NULL || verdict == NULL || !nqi_read_options(options, &settings) ||
        !can_pick_from(kind, &settings) ||
        (all && (!suits_count(kind, &settings) || settings.checkpoint != NULL))) {
        return NQ_BAD_ARGUMENT;
    }
    Check check = {board, sizes, all, source, .options = &settings};
    const nq_status status = nqi_check(&check);
    if (status == NQ_OK) {
        *verdict = check.verdict;
    }
    return status;
}

nq_status nq_check(const nq_board *board, nq_source source, const nq_options *options,
                   nq_verdict *verdict) {
    const uint32_t n = board != NULL ? board->n : 0;
    return check_text(board, (Sizes){n, n}, false, source, options, verdict);
}

nq_status nq_check_all(const nq_board *board, nq_source source, const nq_options *options,
                       nq_verdict *verdict) {
    return board != NULL
               ? check_text(board, (Sizes){board->n, board->n}, true, source, options, verdict)
               : NQ_BAD_ARGUMENT;
}

nq_status nq_check_sizes(uint32_t least, uint32_t most, bool all, nq_source source,
                         const nq_options *options, nq_verdict *verdict) {
    if (least == 0 || most < least || most > NQ_MAX_SIZE) {
        return NQ_BAD_ARGUMENT;
    }
    return check_text(NULL, (Sizes){least, most}, all, source, options, verdict);
}
