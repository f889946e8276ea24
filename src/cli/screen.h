/* All that reaches the user. Each file calls only those above it. */
#ifndef NQ_CLI_SCREEN_H
#define NQ_CLI_SCREEN_H

#include "nqueens.h"

#include <stdint.h>
#include <stdio.h>

/* ---- output.c: standard output, with every failure accounted for ---- */

/* As printf. Returns false once any write has failed. */
bool print(const char *format, ...);
bool flush_output(void);

bool write_output(const char *bytes, size_t size); /* and flushes */
bool output_has_failed(void);
int output_error(void); /* errno, at the first failure */

bool terminal_is_dumb(void);

/* Whether a colour may be written to standard output. */
bool output_takes_colour(void);

/* ---- escape.c: prints the user's text so that it stays text ---- */

/* A failed write stays on the stream, where flush_output() finds it. */

/* With \xNN for each byte that is not part of a printable UTF-8 character. */
void print_escaped(FILE *stream, const char *text);

/* As a JSON string, on standard output. JSON cannot hold a byte that is not UTF-8, so such a one
 * becomes those four characters. */
void print_json_string(const char *text);

/* ---- bar.c: the line that shows progress on standard error ---- */

typedef struct {
    char text[128];
} StatusLine;

typedef struct {
    char text[32];
} Amount;

/* "3.1 min", and "3.4 million". */
Amount time_of(double seconds);
Amount number_of(uint64_t number);

/* Redraws the line, with a bar in front unless `done` is below 0. */
void draw_bar(StatusLine status, double done);

/* Wipes it, if there is one. */
void clear_progress(void);

/* ---- report.c: messages, in the form "nqueens: what is wrong; what to do" ---- */

/* Prints a message, and returns false. `format` knows only %s, and the text for each is escaped, so
 * that nothing of the user's reaches the terminal as a control character. */
bool complain(const char *format, ...);

typedef struct {
    char text[24];
} Decimal;

Decimal decimal(uint64_t number);

/* Sets the "what to do" for the next library call. */
void advise(const char *advice);

typedef struct {
    bool is_threaded;
    bool is_random;
    bool names_engine;
    const char *checkpoint; /* or NULL */
} RunKind;

/* Says what the run is like, so that the advice on a failure fits it. */
void describe_run(RunKind kind);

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
