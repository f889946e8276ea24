/* Input files, with every failure accounted for. */
#ifndef NQ_CLI_INPUT_H
#define NQ_CLI_INPUT_H

#include "nqueens.h"

#include <stdio.h>

/* Set `path`, which may be "-", and zero the rest. */
typedef struct {
    const char *path;
    FILE *stream;
    int error; /* why it could not be read, as errno; or 0 */
} InputFile;

/* The file opens at the first read and closes at the last, so any number can wait their turn. */
nq_source source_of(InputFile *file);
void close_input(InputFile *file);

#endif
