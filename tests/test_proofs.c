/* Proofs of small boards, by a library in which they take every kind of step: nqueens-verify must
 * pass each, and never verify what the core shows to be false. */
#include "support.h"

#include <sys/wait.h>

static const char *const STEPS[] = {"\nstart",   "\nqueen", "\nempty", "\nnarrow",
                                    "\nweights", "\ncut",   "\nset "};

/* Returns its status, and if `claim` is not NULL, stores what it prints. */
static int verify(Text proof, Text *claim) {
    save("proof", proof.bytes, proof.size);
    const int result = system("nqueens-verify proof >claim 2>reason"); /* NOLINT(cert-env33-c) */
    assert_true(WIFEXITED(result) && WEXITSTATUS(result) <= 2);
    if (claim != NULL) {
        *claim = load("claim");
    }
    return WEXITSTATUS(result);
}

static Text proof_of(const nq_board *board, nq_pick pick, const char *kernel) {
    Text proof = {0};
    nq_options options = with_threads(1);
    options.pick = pick;
    options.limit = pick == NQ_ALL;
    options.engine = kernel;
    const nq_status status =
        nq_prove(board, &options, sink_of(&proof), NQ_FORMAT_PLAIN, (nq_sink){0});
#ifndef CERTIFICATE_MARGIN
    assert_true(status == NQ_OK || status == NQ_NO_SOLUTION);
#endif
    (void)status;
    return proof;
}

static nq_board *board_number(Random *random, uint32_t i) {
    return i % 4 == 0 ? random_board(random, 1 + i / 4 % 9) : striped_board(random, 6 + i / 4 % 8);
}

/* Builds the board from what the checker printed, and asks the core about the claim. */
static void assert_true_claim(Text claim) {
    char *at = claim.bytes + strlen("N = ");
    const uint32_t n = (uint32_t)strtoul(at, &at, 10);
    if (n > 14) { /* a damaged size, too large for the core */
        free(claim.bytes);
        return;
    }
    nq_board *const board = new_board(n);
    for (at = strchr(at, '\n') + 1; *at != 'v'; ++at) {
        const nq_content content = *at == 'g' ? NQ_QUEEN : NQ_BLOCKED;
        const uint32_t row = (uint32_t)strtoul(strchr(at, ' '), &at, 10);
        mark(board, content, row, (uint32_t)strtoul(at + 1, &at, 10));
    }
    const Text all = by_recursion(board);
    const bool is_first = strstr(at, "first") != NULL;
    assert_int_equal(all.size == 0, strstr(at, "no solution") != NULL);
    if (all.size > 0) {
        uint32_t columns[14];
        at = strstr(at, " is") + 3;
        for (uint32_t row = 0; row < n; ++row) {
            columns[row] = (uint32_t)strtoul(at, &at, 10);
        }
        assert_solution(board, columns);
        assert_true(!is_first || memcmp(columns, all.bytes, n * sizeof *columns) == 0);
    }
    free(all.bytes);
    free(claim.bytes);
    nq_board_free(board);
}

/* Frees the proof, and returns whether it was verified. */
static bool is_verified(Text proof) {
    Text claim;
    const bool holds = verify(proof, &claim) == 0;
    if (holds) {
        assert_true_claim(claim);
    } else {
        assert_null(strstr(claim.bytes, "verified"));
        free(claim.bytes);
    }
    free(proof.bytes);
    return holds;
}

#ifdef CERTIFICATE_MARGIN
static void a_kernel_that_closes_too_much_is_caught(void **state) {
    (void)state;
    Random random = {1};
    uint32_t caught = 0;
    for (uint32_t i = 0; i < 100; ++i) {
        nq_board *const board = board_number(&random, i);
        const Text proof = proof_of(board, NQ_ALL, "portable");
        caught += verify(proof, NULL) == 1;
        is_verified(proof);
        nq_board_free(board);
    }
    assert_true(caught > 5);
}
#else
static void every_proof_is_verified(void **state) {
    (void)state;
    skip_if_brief();
    Random random = {1};
    uint32_t seen[COUNT_OF(STEPS)] = {0};
    for (uint32_t i = 0, kernel = 0; i < (long_run() ? 20000 : 500); ++i) {
        nq_board *const board = board_number(&random, i);
        kernel = nq_kernel_name(kernel + 1) != NULL ? kernel + 1 : 0;
        const Text proof = proof_of(board, i % 5 == 0 ? NQ_ANY : NQ_ALL, nq_kernel_name(kernel));
        for (size_t step = 0; step < COUNT_OF(STEPS); ++step) {
            seen[step] += strstr(proof.bytes, STEPS[step]) != NULL;
        }
        if (!is_verified(proof)) {
            fail_msg("board %u", (unsigned)i);
        }
        nq_board_free(board);
    }
    for (size_t step = 0; step < COUNT_OF(STEPS); ++step) {
        assert_true(seen[step] > 5);
    }
}

/* A copy with `size` bytes from `at` on replaced. */
static Text edited(Text text, const char *at, size_t size, const char *with) {
    Text copy = {0};
    const size_t before = (size_t)(at - text.bytes);
    assert_true(write_memory(&copy, text.bytes, before) &&
                write_memory(&copy, with, strlen(with)) &&
                write_memory(&copy, at + size, text.size - before - size));
    return copy;
}

static size_t line_length(const char *line) { return strcspn(line, "\n") + 1; }

/* Of a line that opens a case, up to its end. */
static size_t case_length(const char *start) {
    const char *line = start;
    for (uint32_t depth = 0; line == start || depth > 0; line += line_length(line)) {
        const char *const openers[] = {"start ", "queen ", "empty ", "beyond ", "set ", "set\n"};
        for (size_t i = 0; i < COUNT_OF(openers); ++i) {
            depth += strncmp(line, openers[i], strlen(openers[i])) == 0;
        }
        depth -= strncmp(line, "end\n", 4) == 0;
    }
    return (size_t)(line - start);
}

/* The checker lists the starts, the numbers beyond a cut and the sets by itself. */
static void no_case_can_be_left_out(void **state) {
    (void)state;
    const char *const openers[] = {"\nstart ", "\nbeyond ", "\nset "};
    uint32_t tried[3] = {0};
    uint32_t refused[3] = {0};
    Random random = {2};
    for (uint32_t i = 0; i < 80; ++i) {
        nq_board *const board = board_number(&random, i);
        const Text proof = proof_of(board, NQ_ALL, NULL);
        for (size_t kind = 0; kind < 3; ++kind) {
            const char *const at = strstr(proof.bytes, openers[kind]);
            if (at != NULL) {
                ++tried[kind];
                refused[kind] += !is_verified(edited(proof, at + 1, case_length(at + 1), ""));
            }
        }
        free(proof.bytes);
        nq_board_free(board);
    }
    assert_true(tried[0] > 5 && refused[0] == tried[0] && tried[1] > 5 && refused[1] == tried[1]);
    assert_true(refused[2] >
                tried[2] / 2); /* the checker may have closed more, and so need fewer */
}

static void a_proof_does_not_fit_the_second_solution(void **state) {
    (void)state;
    for (uint32_t n = 4; n <= 12; ++n) {
        nq_board *const board = new_board(n);
        nq_options options = with_threads(1);
        Text second = {0};
        options.skip = options.limit = 1;
        assert_true(write_memory(&second, "first ", 6));
        assert_int_equal(nq_print(board, &options, NQ_FORMAT_PLAIN, sink_of(&second)), NQ_OK);
        const Text proof = proof_of(board, NQ_ALL, NULL);
        const char *const claim = strstr(proof.bytes, "first");
        assert_false(is_verified(edited(proof, claim, line_length(claim), second.bytes)));
        free(second.bytes);
        free(proof.bytes);
        nq_board_free(board);
    }
}

static Text damaged(Text proof, Random *random) {
    const char *const words[] = {
        "",          "end\n",      "weights\n",      "sets\n",      "0",
        "-1",        "3",          "17592186044416", " ",           "\n",
        "cut s5\n",  "empty d0\n", "narrow r1\n",    "queen 1 1\n", "b0 99999 ",
        "set\nend\n"};
    const char *at = proof.bytes + random_below(random, (uint32_t)proof.size);
    const bool is_line = random_below(random, 2) == 0;
    while (is_line && at > proof.bytes && at[-1] != '\n') {
        --at;
    }
    return edited(proof, at, random_below(random, 2) * (is_line ? line_length(at) : 1),
                  words[random_below(random, COUNT_OF(words))]);
}

/* With one more square free, many claims become false. Those proofs are then damaged further. */
static void whatever_is_verified_is_true(void **state) {
    (void)state;
    Random random = {3};
    uint32_t outcomes[2] = {0};
    for (uint32_t i = 0; i < (long_run() ? 6000 : 60); ++i) {
        nq_board *const board = board_number(&random, i);
        const Text proof = proof_of(board, NQ_ALL, NULL);
        for (const char *at = strstr(proof.bytes, "blocked"); at != NULL;
             at = strstr(at + 1, "blocked")) {
            if (random_below(&random, 8) == 0) {
                const Text freed = edited(proof, at, line_length(at), "");
                ++outcomes[is_verified(damaged(freed, &random))];
                ++outcomes[is_verified(freed)];
            }
        }
        ++outcomes[is_verified(damaged(proof, &random))];
        free(proof.bytes);
        nq_board_free(board);
    }
    assert_true(outcomes[0] > 100 && outcomes[1] > 20);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
#ifdef CERTIFICATE_MARGIN
        cmocka_unit_test(a_kernel_that_closes_too_much_is_caught),
#else
        cmocka_unit_test(every_proof_is_verified),
        cmocka_unit_test(no_case_can_be_left_out),
        cmocka_unit_test(a_proof_does_not_fit_the_second_solution),
        cmocka_unit_test(whatever_is_verified_is_true),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
