/* The reader of checkpoints. Whatever it accepts, it writes again so that it reads the same; and no
 * stored branch, however senseless, makes a search give a wrong solution. */
#include "store/checkpoint.h"
#include "fuzz.h"
#include "search/search.h"

enum { HEAD = 36, BODY = 40 };

static nq_status require_solution(void *board, const uint32_t *columns) {
    for (uint32_t row = 0; row < nq_board_size(board); ++row) {
        require(!nq_conflict(columns, row, columns[row]));
    }
    return NQ_OK;
}

static bool stop_soon(void *failures, double done) {
    (void)done;
    return (*(uint64_t *)failures += 1 << 8) < 4 << 8;
}

/* The seeds are of empty boards of size 12, and of the first solution of 34. */
static void try_job(const uint8_t *data, size_t size, Goal goal, uint32_t n) {
    uint64_t failures = 0;
    nq_options options = fuzz_options(&failures);
    nq_board board = {.n = n};
    Givens givens;
    require(nqi_givens_init(&givens, &board, n, &options) == NQ_OK);
    Job job = passing_job(&options, goal);
    job.state.job = nqi_identify(goal, n, &givens, (Shard){1, 1});
    const nq_status status = nqi_state_decode(&job.state, data, size, &options);
    require(failures == (status != NQ_OK));
    if (status == NQ_OK) {
        Buffer bytes[2] = {{0}};
        const size_t length = nqi_state_encode(&job.state, &bytes[0]);
        require(nqi_state_decode(&job.state, bytes[0].data, length, &options) == NQ_OK);
        require(nqi_state_encode(&job.state, &bytes[1]) == length);
        require(memcmp(bytes[0].data, bytes[1].data, length) == 0);
        require(data[8] == 3 || (length == size && memcmp(bytes[0].data, data, size) == 0));
        free(bytes[0].data);
        free(bytes[1].data);
    }
    if (status == NQ_OK && goal == FIRST_SOLUTION) {
        options.progress = stop_soon;
        nqi_find_one(&givens, &job, (Receiver){require_solution, NULL, &board});
    }
    nqi_job_close(&job, status);
    nqi_givens_free(&givens);
}

static void try_bytes(const uint8_t *data, size_t size) {
    try_job(data, size, THE_COUNT, 12);
    try_job(data, size, FIRST_SOLUTION, 34);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_bytes(data, size);
    if (size >= BODY + 4) { /* with the checksums mended, to reach what lies behind them */
        uint8_t *const mended = malloc(size);
        require(mended != NULL);
        memcpy(mended, data, size);
        const uint32_t head = crc32_of(mended, HEAD);
        const uint32_t tail = crc32_of(mended + BODY, size - 4 - BODY) ^ head;
        for (size_t i = 0; i < 4; ++i) {
            mended[HEAD + i] = (uint8_t)(head >> (8 * i));
            mended[size - 4 + i] = (uint8_t)(tail >> (8 * i));
        }
        try_bytes(mended, size);
        free(mended);
    }
    return 0;
}
