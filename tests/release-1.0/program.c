/* A program written against release 1.0.0. It is built with the copy of that header beside it, and
 * again with today's. Never change either file: every later library must serve them. */
#include <nqueens.h>

#include <stdio.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition)

static int failures;

static void expect(bool holds, const char *condition) {
    if (!holds) {
        (void)fprintf(stderr, "broken: %s\n", condition);
        ++failures;
    }
}

typedef struct {
    char bytes[4096];
    size_t size;
    size_t read;
} Memory;

static bool write_memory(void *context, const char *bytes, size_t size) {
    Memory *const memory = context;
    if (size >= sizeof memory->bytes - memory->size) {
        return false;
    }
    memcpy(memory->bytes + memory->size, bytes, size);
    memory->size += size;
    return true;
}

static bool read_memory(void *context, char *bytes, size_t capacity, size_t *size) {
    Memory *const memory = context;
    *size = memory->size - memory->read < capacity ? memory->size - memory->read : capacity;
    memcpy(bytes, memory->bytes + memory->read, *size);
    memory->read += *size;
    return true;
}

static bool count_placements(void *placed, const nq_step *step) {
    *(uint32_t *)placed += step->event == NQ_PLACED && step->columns[step->row] == step->column;
    return true;
}

static bool keep_last_column(void *column, const uint32_t *columns, uint32_t n) {
    *(uint32_t *)column = columns[n - 1];
    return true;
}

static bool cancel(void *context, double done) { return context == NULL && done < 0; }

static void keep_line(void *line, const nq_message *message) {
    if (message->status == NQ_NO_SOLUTION && strcmp(message->name, "memory") == 0 &&
        *message->text != '\0') {
        *(uint64_t *)line = message->line;
    }
}

static void use_the_search(const nq_board *board) {
    const uint32_t first[] = {0, 4, 7, 5, 2, 6, 1, 3};
    const uint32_t *columns = NULL;
    nq_search *search = NULL;
    uint32_t placed = 0;
    EXPECT(nq_conflict(first, 2, 3) && !nq_conflict(first, 2, 7));
    EXPECT(nq_search_new(board, count_placements, &placed, &search) == NQ_OK);
    EXPECT(nq_search_next(search, &columns) == NQ_OK && memcmp(columns, first, sizeof first) == 0);
    EXPECT(placed == 113);
    nq_search_free(search);
}

static void use_the_options(const nq_board *board) {
    nq_options options = NQ_OPTIONS_INIT;
    uint64_t count = 0;
    uint32_t column = 0;
    EXPECT(nq_count(board, NULL, &count) == NQ_OK && count == 92);
    options.pick = NQ_UNIQUE;
    options.threads = 2;
    options.engine = nq_kernel_name(0);
    EXPECT(nq_count(board, &options, &count) == NQ_OK && count == 12);
    options.pick = NQ_RANDOM;
    options.seed = 1;
    EXPECT(nq_solve(board, &options, keep_last_column, &column) == NQ_OK && column < 8);
    options.pick = NQ_ALL;
    options.limit = 1;
    EXPECT(nq_solve(board, &options, keep_last_column, &column) == NQ_OK && column == 3);
    options.limit = 0;
    options.checkpoint = "no/such/folder";
    EXPECT(nq_count(board, &options, &count) == NQ_IO_ERROR);
    options.checkpoint = NULL;
    options.progress = cancel;
    EXPECT(nq_count(board, &options, &count) == NQ_STOPPED);
}

static void use_text(void) {
    static Memory puzzle = {"8/8/8/3Q4/1Q6/8/8/8", 19, 0};
    static Memory text;
    const nq_source source = {read_memory, &text, "memory"};
    nq_options options = NQ_OPTIONS_INIT;
    nq_board *board = NULL;
    nq_verdict verdict = {0, 0, 0, 0};
    uint64_t line = 0;
    options.one_based = true;
    options.message = keep_line;
    options.context = &line;
    EXPECT(nq_board_read((nq_source){read_memory, &puzzle, NULL}, NULL, &board) == NQ_OK);
    EXPECT(nq_board_add(board, NQ_BLOCKED, 1, 0, NQ_CHESS) == NQ_OK);
    EXPECT(nq_board_size(board) == 8 && nq_board_at(board, 4, 1) == NQ_QUEEN);
    EXPECT(nq_print(board, &options, NQ_FORMAT_CSV, (nq_sink){write_memory, &text}) == NQ_OK);
    EXPECT(text.size == 16 && write_memory(&text, "1,2,3,4,5,6,7,8\n", 16));
    EXPECT(nq_check(board, source, &options, &verdict) == NQ_OK && verdict.invalid == 1 &&
           line == 2);
    text.read = 0;
    EXPECT(nq_check_all(board, source, NULL, &verdict) == NQ_OK);
    EXPECT(verdict.valid == 1 && verdict.repeated == 0 && verdict.missing == 0);
    nq_board_free(board);
}

static void use_shards(void) {
    static Memory records;
    const nq_source source = {read_memory, &records, NULL};
    uint64_t total = 0;
    for (uint32_t part = 1; part <= 3; ++part) {
        EXPECT(nq_count_shard(8, part, 3, NULL, (nq_sink){write_memory, &records}) == NQ_OK);
    }
    EXPECT(strstr(records.bytes, "\"part\":1,\"parts\":3,\"sum\":\"68\",\"crc32\":183873999}\n") !=
           NULL);
    EXPECT(nq_merge(8, &source, 1, NULL, &total) == NQ_OK && total == 92);
}

int main(void) {
    nq_board *board = NULL;
    EXPECT(nq_board_new(NQ_MAX_SIZE + 1, &board) == NQ_PAST_LIMIT);
    EXPECT(nq_board_new(8, &board) == NQ_OK);
    EXPECT(strncmp(nq_version(), NQ_VERSION, 2) == 0 && *nq_status_text(NQ_GAVE_UP) != '\0');
    use_the_search(board);
    use_the_options(board);
    use_text();
    use_shards();
    nq_board_free(board);
    return failures != 0;
}
