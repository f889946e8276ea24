/* Messages on standard error, in the form "nqueens: what is wrong; what to do". */
#ifndef NQ_CLI_REPORT_H
#define NQ_CLI_REPORT_H

#include "nqueens.h"

#include <stdio.h>

/* Prints a message, and returns false. `format` knows only %s, and the text for each is escaped, so
 * that nothing of the user's reaches the terminal as a control character. */
bool complain(const char *format, ...);

typedef struct {
    char text[24];
} Decimal;

Decimal decimal(uint64_t number);

/* Sets the "what to do" for the next library call. */
void advise(const char *advice);

/* Says what the run is like, so that the advice on a failure fits it. */
void describe_run(bool threaded, bool random);

/* The library's message callback. Invalid solutions are results, so they go to standard output. */
void print_message(void *context, const nq_message *message);

/* Explains a status unless that has been done since advise(), and returns false. */
bool report_failure(nq_status status);

typedef enum { EXIT_DONE = 0, EXIT_NO = 1, EXIT_TROUBLE = 2 } ExitStatus;

/* Explains a failure too. */
ExitStatus exit_status_of(nq_status status);

/* Notes that the failure that is on its way has been explained. */
void mark_explained(void);

#endif
