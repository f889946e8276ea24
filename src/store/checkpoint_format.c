#include "store/checkpoint.h"

#include <inttypes.h>
#include <string.h>

static const char MAGIC[8] = {'n', 'q', 'u', 'e', 'e', 'n', 's', '\n'};

/* Version 4 has the layout of 3, and more kinds of step in its branches. */
enum { LATEST_CHECKPOINT = 4 };

enum { CRC_BYTES = 4, HEAD_CRC = 36, BODY = 40 };

/* One description of the layout serves to measure, to write and to read. */
typedef struct {
    const uint8_t *from; /* if it reads */
    uint8_t *to;         /* if it writes */
    size_t end;
    size_t at; /* it may pass the end, and then reads zeros */
} Tape;

/* Passes a little-endian number, and returns it: as it was read, or else as it was given. */
static uint64_t pass(Tape *tape, uint64_t value, size_t size) {
    uint64_t read = 0;
    for (size_t i = 0; i < size; ++i, ++tape->at) {
        if (tape->to != NULL) {
            tape->to[tape->at] = (uint8_t)(value >> 8 * i);
        } else if (tape->at < tape->end) {
            read |= (uint64_t)tape->from[tape->at] << 8 * i;
        }
    }
    return tape->from != NULL ? read : value;
}

static uint32_t pass_32(Tape *tape, uint32_t value) { return (uint32_t)pass(tape, value, 4); }

static double pass_double(Tape *tape, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = pass(tape, bits, sizeof bits);
    memcpy(&value, &bits, sizeof bits);
    return value >= 0 && value < 1e300 ? value : 0; /* it only steers the search */
}

static void pass_bytes(Tape *tape, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; ++i) {
        bytes[i] = (uint8_t)pass(tape, bytes[i], 1);
    }
}

/* Returns the version. */
static uint32_t pass_head(Tape *tape, JobState *state) {
    Identity *const job = &state->job;
    const uint32_t version = pass_32(tape, state->way == BY_UNITS      ? version_for(&job->board)
                                           : state->way == BY_BRANCHES ? 4
                                                                       : 3);
    job->board.n = pass_32(tape, job->board.n);
    job->shard.index = pass_32(tape, job->shard.index);
    job->shard.count = pass_32(tape, job->shard.count);
    state->units = pass_32(tape, state->units);
    state->sum = pass(tape, state->sum, 8);
    tape->at = BODY;
    for (uint32_t row = 0; version == 2 && row < job->board.n && row < NQ_MAX_COUNT_SIZE; ++row) {
        job->board.closed[row] = pass_32(tape, job->board.closed[row]);
    }
    if (version >= 3) {
        job->goal = (Goal)pass_32(tape, job->goal);
        job->fingerprint = pass_32(tape, job->fingerprint);
        state->way = (Way)pass_32(tape, state->way);
        state->stage = pass(tape, state->stage, 8);
        state->finished = pass_32(tape, state->finished);
        state->eighths = pass(tape, state->eighths, 8);
        state->closed = pass_double(tape, state->closed);
        state->nodes = pass(tape, state->nodes, 8);
        state->dealt = pass_32(tape, state->dealt);
        pass_bytes(tape, state->solution, sizeof state->solution);
    }
    return version;
}

/* All but its length, which goes first. */
static void pass_branch(Tape *tape, Branch *branch) {
    branch->round = pass_32(tape, branch->round);
    branch->unit = pass_32(tape, branch->unit);
    branch->share = pass_double(tape, branch->share);
    branch->size = pass_double(tape, branch->size);
    branch->is_solution = pass_32(tape, branch->is_solution) != 0;
    for (uint32_t i = 0; i < branch->length; ++i) {
        branch->steps[i] = pass_32(tape, branch->steps[i]);
    }
}

static size_t write_state(Tape tape, JobState *state) {
    pass_head(&tape, state);
    pass_bytes(&tape, state->done, state_map_size(state));
    for (uint32_t i = 0; i < state->open.count; ++i) {
        pass_32(&tape, state->open.at[i]->length);
        pass_branch(&tape, state->open.at[i]);
    }
    return tape.at + CRC_BYTES;
}

/* Over the header too, or a map could pass beside the sum of another moment. It leaves out the
 * header's own CRC, after which a CRC is the same for every header. */
static uint32_t final_crc(const uint8_t *bytes, size_t size) {
    return crc32_of(bytes + BODY, size - BODY - CRC_BYTES) ^ crc32_of(bytes, HEAD_CRC);
}

size_t nqi_state_encode(JobState *state, Buffer *bytes) {
    const size_t size = write_state((Tape){.at = sizeof MAGIC}, state);
    if (!buffer_reserve(bytes, size, 1)) {
        return 0;
    }
    uint8_t *const to = memcpy(bytes->data, MAGIC, sizeof MAGIC);
    write_state((Tape){.to = to, .at = sizeof MAGIC}, state);
    pass_32(&(Tape){.to = to, .at = HEAD_CRC}, crc32_of(to, HEAD_CRC));
    pass_32(&(Tape){.to = to, .at = size - CRC_BYTES}, final_crc(to, size));
    return size;
}

Branch *nqi_new_branch(Branches *branches, uint32_t length) {
    Branch *const branch = calloc(1, sizeof *branch + length * sizeof *branch->steps);
    if (branch == NULL ||
        !buffer_reserve(&branches->buffer, (size_t)branches->count + 1, sizeof(Branch *))) {
        free(branch);
        return NULL;
    }
    branch->length = length;
    ((Branch **)branches->buffer.data)[branches->count++] = branch;
    return branch;
}

void nqi_state_clear(JobState *state) {
    for (uint32_t i = 0; i < state->open.count; ++i) {
        free(state->open.at[i]);
    }
    free(state->open.at);
    free(state->done);
    state->open = (Branches){0};
    state->done = NULL;
    state->units = state->finished = 0;
    state->closed = 0;
}

nq_status nqi_say_damaged(const nq_options *options) {
    return nqi_say(options, NQ_BAD_INPUT, in_file(options->checkpoint, 0),
                   "the checkpoint is damaged");
}

static nq_status read_units(Tape *tape, JobState *state, const nq_options *options) {
    const size_t size = state_map_size(state);
    if (tape->at > tape->end || size > tape->end - tape->at) {
        return nqi_say_damaged(options);
    }
    if ((state->done = calloc(size + 1, 1)) == NULL) {
        return NQ_NO_MEMORY;
    }
    pass_bytes(tape, state->done, size);
    state->finished = state->way == BY_BRANCHES ? state->finished : 0;
    for (size_t i = 0; i < size; ++i) {
        state->finished += bit_count(state->done[i]);
    }
    while (state->way == BY_BRANCHES && tape->at + 4 <= tape->end) {
        const uint32_t length = pass_32(tape, 0);
        if (length > (tape->end - tape->at) / 4) {
            return nqi_say_damaged(options);
        }
        Branch *const branch = nqi_new_branch(&state->open, length);
        if (branch == NULL) {
            return NQ_NO_MEMORY;
        }
        pass_branch(tape, branch);
    }
    const bool has_spare_bits = state->done[state->units / 8] >> state->units % 8 != 0;
    return tape->at != tape->end || has_spare_bits ? nqi_say_damaged(options) : NQ_OK;
}

static nq_status compare_jobs(const Identity *stored, uint32_t version, const Identity *own,
                              const nq_options *options) {
    static const char *const NAMES[GOALS] = {"a count", "any solution", "the first solution"};
    const Subject file = in_file(options->checkpoint, 0);
    if (stored->goal != own->goal || stored->board.n != own->board.n ||
        stored->shard.index != own->shard.index || stored->shard.count != own->shard.count) {
        return nqi_say(
            options, NQ_BAD_INPUT, file,
            "the checkpoint is another job's: N = %" PRIu32 ", part %" PRIu32 "/%" PRIu32 ", %s",
            stored->board.n, stored->shard.index, stored->shard.count, NAMES[stored->goal]);
    }
    if (version >= 3 ? stored->fingerprint != own->fingerprint
                     : !masks_are_equal(&stored->board, &own->board)) {
        return nqi_say(
            options, NQ_BAD_INPUT, file,
            "the checkpoint is another job's: its board has other queens or blocked squares");
    }
    return NQ_OK;
}

static uint32_t number_at(const uint8_t *bytes, size_t at) {
    return pass_32(&(Tape){.from = bytes, .end = at + 4, .at = at}, 0);
}

nq_status nqi_state_decode(JobState *state, const uint8_t *bytes, size_t size,
                           const nq_options *options) {
    const Subject file = in_file(options->checkpoint, 0);
    if (size < sizeof MAGIC || memcmp(bytes, MAGIC, sizeof MAGIC) != 0) {
        return nqi_say(options, NQ_BAD_INPUT, file, "this file is not a checkpoint");
    }
    if (size < BODY + CRC_BYTES || number_at(bytes, HEAD_CRC) != crc32_of(bytes, HEAD_CRC)) {
        return nqi_say_damaged(options);
    }
    const Identity own = state->job;
    Tape tape = {.from = bytes, .end = size - CRC_BYTES, .at = sizeof MAGIC};
    nqi_state_clear(state);
    *state = (JobState){.way = BY_UNITS};
    const uint32_t version = pass_head(&tape, state);
    const Identity stored = state->job;
    state->job = own;
    if (version - 1 >= LATEST_CHECKPOINT) {
        return nqi_say(options, NQ_BAD_INPUT, file,
                       "the checkpoint has format %" PRIu32 ", from a later release", version);
    }
    const bool is_by_colour = state->way == BY_UNITS || state->way == AROUND_BLOCKS;
    if (number_at(bytes, tape.end) != final_crc(bytes, size) || (uint32_t)stored.goal >= GOALS ||
        (uint32_t)state->way >= WAYS || (is_by_colour ? !has_masks(&stored) : state->units != 0)) {
        return nqi_say_damaged(options);
    }
    const nq_status status = compare_jobs(&stored, version, &own, options);
    return status == NQ_OK ? read_units(&tape, state, options) : status;
}
