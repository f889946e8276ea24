/* Standard output, with every failure accounted for. */
#ifndef NQ_CLI_OUTPUT_H
#define NQ_CLI_OUTPUT_H

#include "nqueens.h"

#include <stdio.h>

/* As printf. Returns false once any write has failed. */
bool print(const char *format, ...);
bool flush_output(void);

nq_sink output_sink(void);
bool output_has_failed(void);
int output_error(void); /* errno, at the first failure */

bool terminal_is_dumb(void);

/* Whether a colour may be written to standard output. */
bool output_takes_colour(void);

#endif
