#include "base/message.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

nq_status nqi_send(const nq_options *options, nq_status status, Subject subject, const char *text) {
    if (options->message != NULL) {
        options->message(options->context, &(nq_message){status, subject.name, subject.line, text,
                                                         subject.finding, subject.cause});
    }
    return status;
}

nq_status nqi_say(const nq_options *options, nq_status status, Subject subject, const char *format,
                  ...) {
    if (options->message == NULL) {
        return status;
    }
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return nqi_send(options, status, subject, length < 0 ? format : text);
}

nq_status nqi_expect(const nq_options *options, uint64_t due, uint64_t delivered,
                     const char *things) {
    return delivered == due
               ? NQ_OK
               : nqi_say(options, NQ_INTERNAL_FAULT, NOWHERE,
                         "an internal check failed: %" PRIu64 " %s were due, and %" PRIu64 " came",
                         due, things, delivered);
}

nq_status nqi_report(const nq_options *options, double done) {
    return options->progress == NULL || options->progress(options->context, done) ? NQ_OK
                                                                                  : NQ_STOPPED;
}

static bool pass_progress(void *context, double done) {
    const Stage *const stage = context;
    if (stage->poll != NULL) {
        return !poll_stop(*stage->poll);
    }
    return stage->progress != NULL
               ? stage->progress(stage->context, done)
               : nqi_report(stage->whole, stage->from + done * (stage->to - stage->from)) == NQ_OK;
}

static void pass_message(void *context, const nq_message *message) {
    const nq_options *const whole = ((const Stage *)context)->whole;
    whole->message(whole->context, message);
}

const nq_options *nqi_stage(Stage *stage) {
    const nq_options *const whole = stage->whole;
    nq_options *const options = &stage->options;
    *options = (nq_options){.pick = stage->pick,
                            .threads = stage->poll != NULL ? 1 : whole->threads,
                            .limit = stage->limit,
                            .seed = whole->seed,
                            .one_based = whole->one_based,
                            .engine = stage->is_aside ? NULL : whole->engine,
                            .progress = pass_progress,
                            .context = stage,
                            .work = stage->poll != NULL ? stage->poll->work : whole->work};
    if (stage->poll == NULL && !stage->is_aside) {
        options->message = whole->message != NULL ? pass_message : NULL;
        options->settled = whole->settled;
        options->details = whole->details;
    }
    return options;
}

double nqi_share_of(const nq_options *options) {
    const Stage *const stage = options->context;
    return options->progress == pass_progress && stage->to > stage->from
               ? (stage->to - stage->from) * nqi_share_of(stage->whole)
               : 1;
}
