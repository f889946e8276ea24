/* The line that shows progress on standard error. */
#ifndef NQ_CLI_BAR_H
#define NQ_CLI_BAR_H

#include <stdint.h>

typedef struct {
    char text[80];
} Phrase;

/* "12.5%, 3.1 min left", or with `left` below 0, that it is not known yet. */
Phrase share_phrase(double done, double left);

/* "12 s, 3.4 million queens placed". */
Phrase work_phrase(double elapsed, uint64_t work, const char *what);

/* Redraws the line, with a bar in front unless `done` is below 0. */
void draw_bar(Phrase phrase, double done);

/* Wipes it, if there is one. */
void clear_progress(void);

#endif
