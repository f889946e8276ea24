/* Prints the user's text so that it stays text. A failed write stays on the stream, where
 * finish_output() finds it. */
#ifndef NQ_CLI_ESCAPE_H
#define NQ_CLI_ESCAPE_H

#include <stdio.h>

/* With \xNN for each byte that is not part of a printable UTF-8 character. */
void print_escaped(FILE *stream, const char *text);

/* As a JSON string, on standard output. JSON cannot hold a byte that is not UTF-8, so such a one
 * becomes those four characters. */
void print_json_string(const char *text);

#endif
