/* The CSPLib boards against their published answers. The folder is the argument. */
#include "support.h"

static const char *folder;

static Text load_from_folder(const char *name) {
    char path[4096];
    assert_in_range(snprintf(path, sizeof path, "%s/%s", folder, name), 1, sizeof path - 1);
    return load(path);
}

static void check_board(const char *name, bool solvable) {
    const Text file = load_from_folder(name);
    Reading reading = {file.bytes, file.size, 0};
    nq_board *board = NULL;
    nq_options options = with_threads(3);
    options.pick = NQ_ANY;
    assert_int_equal(nq_board_read(source_of(&reading), NULL, &board), NQ_OK);
    const Text found = by_solving(board, &options);
    if ((found.size > 0) != solvable) {
        fail_msg("%s", name);
    }
    if (solvable) {
        assert_solution(board, (const void *)found.bytes);
        options.threads = 1;
        assert_same_text(found, by_solving(board, &options));
    } else {
        free(found.bytes);
    }
    nq_board_free(board);
    free(file.bytes);
}

static void every_answer_matches(void **state) {
    (void)state;
    const Text answers = load_from_folder("answers.tsv");
    size_t boards = 0;
    for (char *line = strchr(answers.bytes, '\n') + 1; *line != '\0'; ++boards) {
        char *const answer = strchr(line, '\t');
        *answer = '\0';
        check_board(line, answer[1] == 'y');
        line = strchr(answer + 1, '\n') + 1;
    }
    print_message("%u boards\n", (unsigned)boards);
    assert_true(boards > 0);
    free(answers.bytes);
}

int main(int argc, char **argv) {
    if (argc < 2 || *argv[1] == '\0') {
        puts("skipped: set NQUEENS_CSPLIB to a folder of CSPLib boards");
        return 77;
    }
    folder = argv[1];
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_answer_matches)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
