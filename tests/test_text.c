/* Writing solutions, and reading solutions and puzzles as people save them. */
#include "board/board.h"
#include "support.h"

enum { REFUSED = -1 };

typedef enum {
    AS_IS,
    CRLF,
    CR,
    MARKED,
    UTF16_LE,
    UTF16_BE,
    UPPER,
    PADDED,
    NO_BREAK,
    TITLED,
    UNENDED,
    SPACED_OUT,
    FOOTED, /* which a puzzle may not be */
    DRESSES
} Dress;

static void put(Text *text, const char *bytes) {
    assert_true(write_memory(text, bytes, strlen(bytes)));
}

static void put_char(Text *text, char c, Dress dress) {
    const char wide[] = {0, c, 0};
    const char same[] = {(char)(dress == UPPER && c >= 'a' && c <= 'z' ? c - 32 : c), 0};
    const char *const newlines[DRESSES] = {
        [CRLF] = "\r\n", [CR] = "\r", [PADDED] = "  \n ", [SPACED_OUT] = "\n\n"};
    const char *const spaces[DRESSES] = {[PADDED] = "  ", [NO_BREAK] = "\xC2\xA0"};
    const char *const other = c == '\n' ? newlines[dress] : c == ' ' ? spaces[dress] : NULL;
    if (dress == UTF16_LE || dress == UTF16_BE) {
        assert_true(write_memory(text, wide + (dress == UTF16_LE), 2));
    } else {
        put(text, other != NULL ? other : same);
    }
}

/* The same content, saved another way. */
static Text dressed(const char *plain, Dress dress) {
    const char *const heads[DRESSES] = {
        [MARKED] = "\xEF\xBB\xBF",
        [UTF16_LE] = "\xFF\xFE",
        [UTF16_BE] = "\xFE\xFF",
        [TITLED] = "Week 3 (2026-12-25): Bob's 8 queens\n# rows 1 2 3 4\n=========\n\n"};
    Text text = {0};
    put(&text, heads[dress] != NULL ? heads[dress] : "");
    for (const char *c = plain; *c != '\0' && !(dress == UNENDED && strcmp(c, "\n") == 0); ++c) {
        put_char(&text, *c, dress);
    }
    put(&text,
        dress == FOOTED
            ? "\n-----------------------\nFound 2 solutions in 0.01 s\nNodes: 15,720\nTime: 0.001\n"
            : "");
    return text;
}

typedef struct {
    const char *text;
    int valid;
    int invalid;
} Case;

static bool check_case(Case c, Dress dress) {
    const Text text = dressed(c.text, dress);
    Reading reading = {text.bytes, text.size, dress % 4};
    nq_verdict verdict = {0};
    const nq_status status = nq_check(NULL, source_of(&reading), NULL, &verdict);
    const bool holds = status != NQ_OK
                           ? c.valid == REFUSED
                           : (int)verdict.valid == c.valid && (int)verdict.invalid == c.invalid;
    if (!holds) {
        print_error("dress %d: status %d, %d valid, %d invalid for\n%s<\n", dress, status,
                    (int)verdict.valid, (int)verdict.invalid, c.text);
    }
    free(text.bytes);
    return holds;
}

/* In each dress up to the last. */
static bool holds(Case c, Dress last) {
    return (last == AS_IS || holds(c, last - 1)) && check_case(c, last);
}

static void sound_solutions_are_read_in_any_dress(void **state) {
    (void)state;
    /* NOLINTBEGIN(bugprone-suspicious-missing-comma): the long ones wrap */
    static const char *const TWO[] = {
        "(1, 3, 0, 2)\n(2, 0, 3, 1)\n",
        "2 4 1 3\n3 1 4 2\n",
        "{1;3;0;2}\n{2;0;3;1}\n",
        "1\t3\t0\t2\n2\t0\t3\t1\n",
        "\"1\",\"3\",\"0\",\"2\"\n\"2\",\"0\",\"3\",\"1\"\n",
        "\"1,3,0,2\"\n\"2,0,3,1\"\n",
        "1,\"(1, 3, 0, 2)\"\n2,\"(2, 0, 3, 1)\"\n",
        "q1,q2,q3,q4\n2,4,1,3,\n3,1,4,2,\n",
        "Solution 1: 2 4 1 3\nSolution #2: 3 1 4 2\n",
        "Solution 1 2 4 1 3\nSolution 2 3 1 4 2\n",
        "1. 2 4 1 3\n2) 3 1 4 2\n",
        "[1] 2 4 1 3\n[1] 3 1 4 2\n",
        "#1 (1, 3, 0, 2) ok\n2 0 3 1 # the mirror (of 1)\n",
        "q = [2, 4, 1, 3];\n----------\nq = array1d(1..4, [3, 1, 4, 2]);\n----------\n==========\n",
        "[1. 3. 0. 2.]\n[2.0, 0.0, 3.0, 1.0]\n",
        "2413\n3142\n",
        "2\nSolution 1: 1302\nSolution 2: 2031\nNodes: 1234\n",
        "[\"2413\", \"3142\"]\n",
        "[(1, 3, 0, 2), (2, 0, 3, 1)]\n",
        "[[1 3 0 2]\n [2 0 3 1]]\n",
        "{\n \"n\": 4,\n \"all\": [\n[\n1,\n3,\n0,\n2\n],\n[\n2,\n0,\n3,\n1\n]\n],\n \"count\": "
        "2\n}\n",
        "Week 2026\n0002 0000 0003 0001\n0001 0003 0000 0002\n",
        "[[[0, 1], [1, 3], [2, 0], [3, 2]], [[3, 1], [0, 2], [1, 0], [2, 3]]]\n",
        "(0, 1) (1, 3) (2, 0) (3, 2)\n(0,2),(1,0),(2,3),(3,1)\n",
        "Answer: 1\nqueen(1,2) queen(2,4) queen(3,1) queen(4,3)\nAnswer: 2\nq(4,2). q(1,3). "
        "q(2,1). q(3,4).\nSATISFIABLE\nModels : 2\n",
        "b4 d3 a2 c1\nQa3, Qb1, Qc4, Qd2\n",
        "1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2 w - - 0 1\n",
        ". Q . .\n. . . Q\nQ . . .\n. . Q .\n. . Q .\nQ . . .\n. . . Q\n. Q . .\n",
        "_Q__\n___Q\nQ___\n__Q_\n\n__Q_\nQ___\n___Q\n_Q__\n",
        "Solution 1\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\nSolution 2\n0010\n1000\n0001\n0100\n",
        ".*..\n...*\n*...\n..*.\n****\n..X.\nX...\n...X\n.X..\n",
        "[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]\n[[0, 0, 1, 0],\n [1, 0, 0, 0],\n [0, 0, 0, "
        "1],\n [0, 1, 0, 0]]\n",
        "[['.', 'Q', '.', '.'], ['.', '.', '.', 'Q'], ['Q', '.', '.', '.'], ['.', '.', 'Q', "
        "'.']]\n[\". . Q .\", \"Q . . .\", \". . . Q\", \". Q . .\"]\n",
        "+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n| | | |Q|\n+-+-+-+-+\n|Q| | | |\n+-+-+-+-+\n| | |Q| "
        "|\n+-+-+-+-+\n,,Q,\nQ,,,\n,,,Q\n,Q,,\n",
        "x Q x x\nx x x Q\nQ x x x\nx x Q x\n# # Q #\nQ # # #\n# # # Q\n# Q # #\n",
        "(1, 3, 0, 2)\n #  x  -  - \n -  -  -  x \n x  -  -  - \n -  -  x  - \n[2, 0, 3, "
        "1]\nBoard:\n..Q.\nQ...\n...Q\n.Q..\n",
    };
    /* NOLINTEND(bugprone-suspicious-missing-comma) */
    uint32_t failures = 0;
    for (size_t i = 0; i < COUNT_OF(TWO); ++i) {
        failures += !holds((Case){TWO[i], 2, 0}, DRESSES - 1);
    }
    assert_int_equal(failures, 0);
}

static void faults_are_never_skipped(void **state) {
    (void)state;
    static const Case CASES[] = {
        {"", 0, 0},
        {"0\n", 0, 0},
        {"92\n", 0, 0},
        {"(0,)\n", 1, 0},
        {"14200\n1 3 0 2\n", 1, 0},
        {"All solutions (92)\n", 0, 0},
        {"0 1 2 3\n", 0, 1},
        {"..Q.....\n......Q.\n.Q......\n....Q...\n", 0, 1},
        {"1 1 3 2\n", 0, 1},
        {"1 3 0 4\n", 0, 1},
        {"[1, 3, -1, 2]\n", 0, 1},
        {"1 3 0 4294967298\n", 0, 1},
        {"(0, 0)\n", 0, 1},
        {"Q\n", 1, 0},
        {"Q\nQ\n", 1, 1},
        {"Q   \n", 0, 0},
        {"Q,,,\nQ,,,\nQ,,,\nQ,,,\n", 0, 1},
        {"queen(1,1)\n", 1, 0},
        {"2413 3142\n", 2, 0},
        {"[1, # a\n 3, 0, 2]\n", 1, 0},
        {"1 3 0 2\n2 0 3 1\n2", 2, 0},
        {"0 1 2 3\n1 3 0 2\n", 1, 1},
        {"1 3 0 2\n2 foo bar 1\n", 1, 1},
        {"1 3 0 2\n- - 3 1\n", 1, 1},
        {"1234\n1 3 0 2\n", 1, 0},
        {"1683742\n15863724\n", 1, 1},
        {"(a, b, c, d)\n(1, 3, 0, 2)\n", 1, 1},
        {"[(1, 3, 0, 2), None]\n", 1, 1},
        {"Qs = none\nQs = [2, 4, 1, 3]\n", 1, 1},
        {"-Q--\n---Q\nQ---\n--Q-\n\n----\n----\n----\n----\n", 1, 1},
        {"1 3 0 2\n2 4 1 3\n", 1, 1},
        {"1 3 0 2\n0 2 4 1 3\n", 1, 1},
        {"1 3 0 2\n2 0\n", 1, 1},
        {"1 3 0 2\n0 0 0 0\n", 1, 1},
        {"(1, 3, 0\n(2, 0, 3, 1)\n", 1, 1},
        {"(1, 3, 0, 2)\n(2, 0, 3, 1", 1, 1},
        {"(1, 3, 0, 2)\n(2", 1, 1},
        {"(1, 3, 0, 2)\n(2, 0\nTotal: 2\n", 1, 1},
        {"[(1, 3, 0, 2), (2, 0, 3, 1)", 2, 1},
        {"[(1, 3, 0, 2), (2, 0,", 1, 1},
        {"Solution 1: 1 3 0 2\nSolution 2: 2 0\n", 1, 1},
        {"1 3 0 2\n2 0 x 1\n", 1, 1},
        {"1 3 0 2\n2 O 3 1\n", 1, 1},
        {"1 3 0 2\n? 0 3 1\n", 1, 1},
        {"1 3 0 2\n2 0 3 1.5\n", 1, 1},
        {"1,3,0,2\n#N/A,0,3,1\n", 1, 1},
        {"[1, None, None, 2]\n", 0, 1},
        {"15863725\n16837425\n", 1, 1},
        {"16837425\n15863729\n92\n", 1, 1},
        {"12345678\n", 0, 1},
        {"b4 d3 a2 c2\n", 0, 1},
        {"b4 d3 a2 c1\nc4 a3 d\n", 1, 1},
        {"b4 d3 a2 c1\nc4", 1, 1},
        {"a1 a2 a3 a4\n", 0, 1},
        {"[[0, 1], [1, 3], [2, 0], [3, 2]", 1, 1},
        {"q(1,2) q(2,4) q(3,1) q(4", 0, 1},
        {"q(1,2) q(2,4) q(3,1)\n", 0, 1},
        {"(0, 1)\n(1, 3)\n(2, 0)\n(3, 2)\n", 1, 0},
        {"1Q2/3Q/Q3\n", 0, 1},
        {"1Q2/3Q/Q3/2K1\n", 0, 1},
        {"1QQ1/3Q/Q3/4\n", 0, 1},
        {"4/4/4/4\n", 0, 1},
        {"1Q2/3Q/Q3/2Q1\n2Q1", 1, 1},
        {".Q..\n...Q\nQ...\n", 0, 1},
        {".Q..\n...Q\nQ..\n..Q.\n", 0, 1},
        {".Q..\n..?Q\nQ...\n..Q.\n", 0, 1},
        {".Q..\n....\nQ...\n..Q.\n", 0, 1},
        {".QQ.\n...Q\nQ...\n..Q.\n", 0, 1},
        {"....\n....\n....\n....\n", 0, 1},
        {".Q..\n...x\nQ...\n..Q.\n", 0, 1},
        {".Q..\n...Q\n\n..Q.\nQ...\n...Q\n.Q..\n", 1, 1},
        {".Q..\n...Q\n\nQ...\n..Q.\n", 1, 0},
        {"(2, 0, 3, 1)\n.Q..\n...Q\nQ...\n..Q.\n", 1, 0},
        {"(0, 2, 4, 1, 3)\n.Q...\n...Q.\nQ....\n..Q..\n....Q\n", 0, 1},
        {"(1, 3, 0, 2)\n -  x  -  - \n -  -", 0, 1},
        {".x*.\n*..x\nx..*\n.*x.\n", REFUSED, 0},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[1]", 1, 1},
    };
    uint32_t failures = 0;
    for (size_t i = 0; i < COUNT_OF(CASES); ++i) {
        failures += !holds(CASES[i], NO_BREAK);
    }
    assert_int_equal(failures, 0);
}

static void prose_beside_a_solution_is_skipped(void **state) {
    (void)state;
    static const char *const PROSE[] = {"2026-12-25 10:31:40",
                                        "Fri Dec 25 10:31:40 UTC 2026",
                                        "25 Dec 2026",
                                        "12/25/2026",
                                        "4 queens, 2 solutions",
                                        "real\t0m0.003s",
                                        "Solution 1 of 2",
                                        "Board 4 x 4",
                                        "10x10",
                                        "8x8 board: 92 solutions",
                                        "N = 4",
                                        "None",
                                        "Nodes: 1,234,567",
                                        "1,234,567 nodes",
                                        "92",
                                        "10:31",
                                        "100%",
                                        "Puzzle 2/2",
                                        "n=4 count=2 time=0.1",
                                        "Q1",
                                        "#1",
                                        "--- 1 ---",
                                        "*** Done ***",
                                        "(2 solutions)",
                                        "[INFO] done",
                                        "Legend: Q = queen",
                                        "Solution 0, time = 0.01 s",
                                        "+  12: >>>>>   4.0e+00 <=   4.0e+00 < 0.1% (3; 2)",
                                        "restarts: 0 0 1 (max 3)",
                                        "depth 3, width 2, 1 thread, 0 cuts",
                                        "size(1) size(2) size(3) size(4)",
                                        "--- board size = 1 ---",
                                        "Solving..."};
    static const char *const SOLUTIONS[] = {"1 3 0 2\n",
                                            "(1, 3, 0, 2)\n",
                                            "q = [2, 4, 1, 3]\n",
                                            "queen(1,2) queen(2,4) queen(3,1) queen(4,3)\n",
                                            ".Q..\n...Q\nQ...\n..Q.\n",
                                            "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n"};
    uint32_t failures = 0;
    for (size_t i = 0; i < COUNT_OF(PROSE) * COUNT_OF(SOLUTIONS); ++i) {
        char text[400];
        const char *const prose = PROSE[i / COUNT_OF(SOLUTIONS)];
        const char *const solution = SOLUTIONS[i % COUNT_OF(SOLUTIONS)];
        assert_true(snprintf(text, sizeof text, "%s\n%s%s\n%s%s\n", prose, solution, prose,
                             solution, prose) > 0);
        failures += !holds((Case){text, 2, 0}, AS_IS);
    }
    assert_int_equal(failures, 0);
}

static Text printed(const nq_board *board, const nq_options *options, nq_format format) {
    Text text = {0};
    put(&text, "");
    const nq_status status = nq_print(board, options, format, sink_of(&text));
    assert_int_equal(status, text.size > 0 ? NQ_OK : NQ_NO_SOLUTION);
    return text;
}

static void every_format_passes_a_complete_check(void **state) {
    (void)state;
    Random random = {4};
    for (uint32_t round = 0; round < 90; ++round) {
        nq_board *const board =
            round < 9 ? new_board(round + 1) : random_board(&random, 1 + round % 10);
        nq_options options = NQ_OPTIONS_INIT;
        options.one_based = round % 2 == 1;
        for (nq_format format = NQ_FORMAT_TUPLE; format <= NQ_FORMAT_GRID;
             format += format == NQ_FORMAT_UNICODE ? NQ_FORMAT_GRID - NQ_FORMAT_UNICODE : 1) {
            const Text text = printed(board, &options, format);
            Reading reading = {text.bytes, text.size, 0};
            nq_verdict verdict;
            assert_int_equal(nq_check_all(board, source_of(&reading), &options, &verdict), NQ_OK);
            assert_int_equal(verdict.valid, count_of(board, NULL));
            assert_int_equal(verdict.invalid + verdict.repeated + verdict.missing, 0);
            free(text.bytes);
        }
        nq_board_free(board);
    }
}

/* Past the writer's table of small numbers, the last chess file, and the reader's buffer. */
/* Their few solutions differ in few rows, and meet in a small hash table. */
static void nearly_equal_solutions_are_no_repeats(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 600; ++seed) {
        nq_board *const board = nearly_full_board(12, 5, seed);
        const Text text = printed(board, NULL, NQ_FORMAT_PLAIN);
        Reading reading = {text.bytes, text.size, 0};
        nq_verdict verdict;
        assert_int_equal(nq_check_all(board, source_of(&reading), NULL, &verdict), NQ_OK);
        assert_int_equal(verdict.invalid + verdict.repeated + verdict.missing, 0);
        free(text.bytes);
        nq_board_free(board);
    }
}

static void large_solutions_pass_a_check(void **state) {
    (void)state;
    const uint32_t sizes[] = {26, 99, 100, 333, 10001, 200000};
    nq_options any = NQ_OPTIONS_INIT;
    any.pick = NQ_ANY;
    for (size_t i = 0; i < COUNT_OF(sizes); ++i) {
        nq_board *const board = new_board(sizes[i]);
        any.one_based = i % 2 == 1;
        for (nq_format format = NQ_FORMAT_TUPLE; format <= NQ_FORMAT_UNICODE; ++format) {
            const bool picture = format == NQ_FORMAT_BOARD || format == NQ_FORMAT_UNICODE;
            Text text = {0};
            const nq_status status = nq_print(board, &any, format, sink_of(&text));
            assert_int_equal(status, sizes[i] > (format == NQ_FORMAT_CHESS ? 26
                                                 : picture                 ? 10000
                                                                           : NQ_MAX_SIZE)
                                         ? NQ_PAST_LIMIT
                                         : NQ_OK);
            Reading reading = {text.bytes, text.size, 0};
            nq_verdict verdict;
            assert_int_equal(nq_check(board, source_of(&reading), NULL, &verdict), NQ_OK);
            assert_int_equal(verdict.valid, status == NQ_OK);
            assert_int_equal(verdict.invalid, 0);
            free(text.bytes);
        }
        nq_board_free(board);
    }
}

static bool read_for_ever(void *pattern, char *bytes, size_t capacity, size_t *size) {
    memset(bytes, *(const char *)pattern, capacity);
    *size = capacity;
    return true;
}

static void endless_input_is_refused(void **state) {
    (void)state;
    char patterns[] = {'\0', 'a', '7', '[', ' ', '.'};
    for (size_t i = 0; i < sizeof patterns; ++i) {
        nq_verdict verdict;
        assert_int_equal(
            nq_check(NULL, (nq_source){read_for_ever, &patterns[i], NULL}, NULL, &verdict),
            i == 0 ? NQ_BAD_INPUT : NQ_PAST_LIMIT);
    }
}

/* `squares` has a character for each square, or is NULL if the text must be refused. */
static bool check_puzzle(const char *plain, const char *squares, Dress dress) {
    const Text text = dressed(plain, dress);
    Reading reading = {text.bytes, text.size, dress % 3};
    nq_board *board = NULL;
    char found[65] = "";
    if (nq_board_read(source_of(&reading), NULL, &board) == NQ_OK) {
        const uint32_t n = nq_board_size(board);
        for (uint32_t square = 0; square < n * n && square < 64; ++square) {
            found[square] = ".Q#"[nq_board_at(board, square / n, square % n)];
        }
    }
    const bool is_right = strcmp(found, squares != NULL ? squares : "") == 0;
    if (!is_right) {
        print_error("dress %d: read '%s' from\n%s<\n", dress, found, plain);
    }
    nq_board_free(board);
    free(text.bytes);
    return is_right;
}

static void puzzles_are_read_in_any_dress(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {".Q.\n...\n#..\n", ".Q....#.."},
        {"3\n- Q -\n- - -\n# - -\n", ".Q....#.."},
        {"```text\n.Q.\n...\n#..\n```\n", ".Q....#.."},
        {"sep=;\n.;Q;.\n.;.;.\n#;.;.\n", ".Q....#.."},
        {".Q.\n...\n*..\n", NULL},
        {"1 1 0\n0 1 0\n0 0 1\n", NULL},
        {"N = 3\n010\n000\n#00\n", ".Q....#.."},
        {"_,q,_\n_,_,_\nx,_,_\n", ".Q....#.."},
        {".,Q,.,\n.,.,.,\n#,.,.,\n", ".Q....#.."},
        {";Q;\n;;\n#;;\n", ".Q....#.."},
        {"\tQ\t\n\t\t\n#\t\t\n", ".Q....#.."},
        {".\tQ\t.\t\n.\t.\t.\t\n#\t.\t.\t\n", ".Q....#.."},
        {"\"\",\"Q\",\"\"\n\"\",\"\",\"\"\n\"#\",\"\",\"\"\n", ".Q....#.."},
        {"-------\n| |Q| |\n-------\n| | | |\n-------\n|#| | |\n-------\n", ".Q....#.."},
        {"(1,)\n -  x  - \n -  -  - \n #  -  - \n", ".Q....#.."},
        {"###\n---\n#Q.\n", "###...#Q."},
        {"#\n---\n---\n---\n", "........."},
        {"1\n.\n", "."},
        {"Q\n", "Q"},
        {"1Q1/3/2q\n", ".Q......Q"},
        {"FEN: 3/3/3 w - - 0 1\n", "........."},
        {"[FEN \"1Q1/3/3 w - - 0 1\"]\n", ".Q......."},
        {"language ESSENCE' 1.0\n$ a comment\nletting n be 3\nletting blocks be [[3,1],\n]\n",
         "......#.."},
        {"init = [[0, 1]];\nn = 3;\nblocks = [ [3, 1] ];\n", ".Q....#.."},
        {"letting n = 2\n", "...."},
        {"n = 3\nnumdiags = 2\ndiags = [[1, 1], [4, 0]]\n", ".#.#..#.."},
        {"n = 3\nnumdiags = 1\ndiags = [[1, 1], [4, 0]]\n", ".#.#....."},
        {"n = 3\nnumdiff = 1\nnumsum = 1\ndiffdiags = [-2, 1]\nsumdiags = [1]\n", ".#.#..#.."},
        {"letting n be 3\nletting init be [[0, 1; int(1..2)]; int(1..1)]\nletting sumdiags be []\n",
         ".Q......."},
        {"Puzzle 2/2\n.Q.\n...\n...\n", ".Q......."},
        {"2/2\n", "...."},
        {"  a b c\n3 . Q . 3\n2 . . . 2\n1 # . . 1\n", ".Q....#.."},
        {",,,,\n,.,Q,.,\n,.,.,.,\n,#,.,.,\n,,,,\n", ".Q....#.."},
        {"(2,)\n -  -  - \n -  x  - \n -  -  - \n", NULL},
        {"...\n...\n...\n1Q1/3/3\n", NULL},
        {"...\n...\n...\n(0, 1)\n", NULL},
        {".,#,.,,note\n.,.,.,,memo\n.,.,.,,word\n,,,,.\n", NULL},
        {"", NULL},
        {"8\n", NULL},
        {"...\n...\n", NULL},
        {"..\n..\n..\n", NULL},
        {"...\n..\n...\n", NULL},
        {"4\n...\n...\n...\n", NULL},
        {"...\n.k.\n...\n", NULL},
        {"..k\n...\n...\n...\n", NULL},
        {"---\n...\n...\n...\n", NULL},
        {".x.\n...\n...\n", NULL},
        {",Q,\n,,\n", NULL},
        {"\tQ\t\n\t\t\n", NULL},
        {"1Q1/3\n", NULL},
        {"1Q1/3/4\n", NULL},
        {"1Q1/3/2k\n", NULL},
        {"1Q1/3/3\n3/3/Q2\n", NULL},
        {"n = 3\nblocks = [[0, 1]]\n", NULL},
        {"n = 3\ninit = [[3, 1]]\n", NULL},
        {"n = 3\ninit = [[-1, 1]]\n", NULL},
        {"n = 3\ninit = [[1, 1],\n", NULL},
        {"n = 3\nblock = [[1, 1]]\n", NULL},
        {"letting n = 3\nblocks [[1, 1]]\n", NULL},
        {"init = [[1, 1]]\n", NULL},
        {"n = 3\nn = 4\ninit = []\n", NULL},
        {"n = 3\nnumdiags = 2\ndiags = [[1, 1]]\n", NULL},
        {"n = 3\ndiags = [[5, 1]]\n", NULL},
        {"letting n = 18446744073709551619\n", NULL},
    };
    uint32_t failures = 0;
    for (size_t i = 0; i < COUNT_OF(CASES); ++i) {
        Dress dress = AS_IS;
        while (dress < DRESSES &&
               check_puzzle(CASES[i][0], dress == FOOTED ? NULL : CASES[i][1], dress)) {
            ++dress;
        }
        failures += dress < DRESSES;
    }
    assert_int_equal(failures, 0);
}

/* Each field of a puzzle is damaged in turn, and the file is cut at every byte. What is still read
 * must not be the empty board, unless the damage took away the last of its marks. */
static void a_damaged_puzzle_is_never_the_empty_board(void **state) {
    (void)state;
    static const char *const PUZZLES[] = {
        "Puzzle 2/2\n4\n.Q..\n....\n#...\n...#\n",
        "n = 4\n- Q - -\n- - - -\n# - - -\n- - - #\n",
        "0100\n0000\n#000\n000#\n",
        ",Q,,\n,,,\n#,,,\n,,,#\n",
        "  0 1 2 3\n0 . Q . .\n1 . . . .\n2 # . . .\n3 . . . #\n",
        "8/8/8/3Q4/1Q6/8/8/Q7\n",
        "FEN: 1Q2/4/Q3/3Q w - -\n",
        "letting n = 4\nletting blocks = [[1,2],\n[3,4], [2,2]]\n",
        "n = 5\ninit = [[0, 1], [2, 2]]\n",
        "n = 5\nnumdiags = 2\ndiags = [[4, 1], [2, 0]]\n",
        "n = 5\nsumdiags = [1, 2, 3; int(1..3)]\n"};
    uint32_t empty_boards = 0;
    static const char *const PUTS[] = {"",  "NaN", "None", "?", "3", NULL /* the field twice */,
                                       NULL /* a cut */};
    for (size_t i = 0; i < COUNT_OF(PUZZLES) * COUNT_OF(PUTS); ++i) {
        const char *const good = PUZZLES[i / COUNT_OF(PUTS)];
        const size_t kind = i % COUNT_OF(PUTS);
        const bool cut = kind + 1 == COUNT_OF(PUTS);
        /* A parameter file that ends after n is whole. */
        const size_t first = strncmp(good, "n = 5", 5) == 0 ? 7
                             : *good == 'l'                 ? 15
                             : *good == 'n'                 ? 7
                                                            : 1;
        for (size_t at = cut ? first : 0; good[at] != '\0'; ++at) {
            char text[200];
            if (!cut && strchr("0123456789.-#Q", good[at]) == NULL) {
                continue;
            }
            const char *const rest = cut ? "" : good + at + (PUTS[kind] != NULL);
            Reading reading = {text,
                               (size_t)snprintf(text, sizeof text, "%.*s%s%s",
                                                (int)(at + (PUTS[kind] == NULL && !cut)), good,
                                                PUTS[kind] != NULL ? PUTS[kind] : "", rest),
                               0};
            nq_board *board = NULL;
            if (nq_board_read(source_of(&reading), NULL, &board) == NQ_OK &&
                board_is_empty(board)) {
                print_error("the empty board, from\n%s<\n", text);
                ++empty_boards;
            }
            nq_board_free(board);
        }
    }
    assert_int_equal(empty_boards, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_solutions_are_read_in_any_dress),
        cmocka_unit_test(faults_are_never_skipped),
        cmocka_unit_test(prose_beside_a_solution_is_skipped),
        cmocka_unit_test(every_format_passes_a_complete_check),
        cmocka_unit_test(nearly_equal_solutions_are_no_repeats),
        cmocka_unit_test(large_solutions_pass_a_check),
        cmocka_unit_test(puzzles_are_read_in_any_dress),
        cmocka_unit_test(a_damaged_puzzle_is_never_the_empty_board),
        cmocka_unit_test(endless_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
