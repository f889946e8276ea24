/* Progress on standard error. */
#ifndef NQ_CLI_PROGRESS_H
#define NQ_CLI_PROGRESS_H

#include "cli/command.h"

/* Sets the progress callback of the command's options. The callback also stops the work after a
 * caught signal, or when the reader of standard output has gone. */
void start_progress(Command *command);

/* Wipes the bar, if it is showing. */
void clear_progress(void);

/* Wipes it, and ends the process if a signal or a closed pipe stopped the work. */
void end_progress(void);

/* Standard output for a result that comes when the work is over: it ends the progress first. */
nq_sink final_sink(void);

#endif
