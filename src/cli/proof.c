/* --proof: the answer as usual, and then its proof in a file; or the proof alone. */
#include "cli/command.h"

#include <errno.h>
#include <string.h>

typedef struct {
    const char *path;
    FILE *stream; /* from the first write on, so that an earlier proof lasts until then */
    int error;
} ProofFile;

static bool write_proof(void *context, const char *bytes, size_t size) {
    ProofFile *const file = context;
    file->stream = file->stream != NULL ? file->stream : fopen(file->path, "wb");
    const bool is_written = file->stream != NULL && fwrite(bytes, 1, size, file->stream) == size &&
                            fflush(file->stream) == 0;
    file->error = is_written ? 0 : errno;
    return is_written;
}

static ExitStatus refuse(const char *path, int error) {
    complain("cannot write the proof to %s (%s); give --proof another file",
             strcmp(path, "-") == 0 ? "standard output" : path, strerror(error));
    return EXIT_TROUBLE;
}

ExitStatus run_proof(const Command *command, const nq_board *board) {
    ProofFile file = {command->given[OPT_PROOF], NULL, 0};
    const bool is_alone = strcmp(file.path, "-") == 0;
    /* Before a long search. It stays open, or the reader of a named pipe would leave. */
    FILE *const trial = is_alone ? NULL : fopen(file.path, "ab");
    if (!is_alone && trial == NULL) {
        return refuse(file.path, errno);
    }
    file.stream = is_alone ? stdout : NULL;
    advise("leave out --proof, or place more queens");
    const nq_status status = nq_prove(board, &command->options, (nq_sink){write_proof, &file},
                                      command->format, is_alone ? (nq_sink){0} : result_sink());
    if (!is_alone) {
        file.error =
            file.stream != NULL && fclose(file.stream) != 0 && file.error == 0 ? errno : file.error;
        (void)fclose(trial);
    }
    if (is_alone && status == NQ_STOPPED && has_lost_reader()) {
        file.error = EPIPE;
    }
    if (file.error != 0) {
        clearerr(stdout); /* it has been explained */
        return refuse(file.path, file.error);
    }
    return finish_print(command, status);
}
