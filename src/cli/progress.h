/* When to show progress, and what. */
#ifndef NQ_CLI_PROGRESS_H
#define NQ_CLI_PROGRESS_H

#include "cli/bar.h"
#include "cli/command.h"

/* Sets the command's progress callback. */
void start_progress(Command *command);

/* For a mode that reads files: the library knows nothing of their length. */
void note_bytes_read(size_t bytes);

/* Wipes the bar, and ends the process if a signal or a closed pipe stopped the work. */
void end_progress(void);

/* Standard output, clear of the bar. */
nq_sink result_sink(void);

#endif
