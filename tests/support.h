/* What the cmocka tests share. */
#ifndef NQ_TESTS_SUPPORT_H
#define NQ_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
#include "memory_io.h"

#include <stdio.h>

/* A failed cmocka assertion never returns, but its header does not tell the static analyser so. */
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The columns of data/published.tsv. */
typedef enum { ALL = 1, UNIQUE, HALF_TURN, QUARTER_TURN } Published;

uint64_t published(uint32_t n, Published column);

/* Whether NQUEENS_LONG asks for the checks that take minutes. */
bool long_run(void);

/* Whether NQUEENS_BRIEF asks to leave out what sanitizers and emulators make slow. */
bool brief_run(void);
void skip_if_brief(void);

/* The caller frees the bytes. `load_data` reads from tests/data. */
Text load(const char *path);
Text load_data(const char *name);
void save(const char *path, const void *bytes, size_t size);

nq_board *new_board(uint32_t n);

void mark(nq_board *board, nq_content content, uint32_t row, uint32_t column);

/* With up to two queens, which may clash, and some blocked squares. */
nq_board *random_board(Random *random, uint32_t n);

/* Whole diagonals are blocked, which crowds the others and leaves gaps between them. */
nq_board *striped_board(Random *random, uint32_t n);

/* The columns of some solutions, which the caller frees. They are quick to draw, and not uniform.
 */
Text random_solutions(const nq_board *board, uint64_t seed, uint32_t count);
Text random_solution(const nq_board *board, uint64_t seed);

/* A solution of an n-board with `open` of its queens taken away. */
nq_board *nearly_full_board(uint32_t n, uint32_t open, uint64_t seed);

/* Free are the squares of one solution, and in each row about `more` others. */
nq_board *planted_board(uint32_t n, uint32_t more, uint64_t seed);

nq_options with_threads(uint32_t threads);
uint64_t count_of(const nq_board *board, const nq_options *options);

/* The solutions of a board, by the recursive core. */
uint64_t core_count(const nq_board *board);

/* Solutions as their columns, one after another. */
Text by_recursion(const nq_board *board);
Text by_solving(const nq_board *board, const nq_options *options);

/* Frees both. */
void assert_same_text(Text a, Text b);

/* Checks every pair of queens, with none of the product's code. */
void assert_solution(const nq_board *board, const uint32_t *columns);

/* A message callback that appends "LINE: text\n" to the Text that is its context. */
void log_message(void *context, const nq_message *message);

#endif
