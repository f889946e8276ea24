#include "cli/command.h"

#include "platform/console.h"

#include <errno.h>
#include <string.h>

void close_input(InputFile *file) {
    if (file->stream != NULL && file->stream != stdin) {
        (void)fclose(file->stream);
    }
    file->stream = NULL;
}

static size_t read_line(FILE *stream, char *bytes, size_t capacity) {
    size_t size = 0;
    for (int c = 0; c != '\n' && size < capacity && (c = getc(stream)) != EOF;) {
        bytes[size++] = (char)c;
    }
    return size;
}

static bool read_input(void *context, char *bytes, size_t capacity, size_t *size) {
    InputFile *const file = context;
    if (output_has_failed()) {
        return false; /* nobody is left to hear the verdict */
    }
    if (console_reader_gone()) {
        console_die(0);
    }
    if (file->stream == NULL) {
        file->stream = strcmp(file->path, "-") == 0 ? stdin : fopen(file->path, "rb");
    }
    if (file->stream != NULL) {
        const bool by_lines = file->by_lines && ftell(file->stream) < 0;
        *size = feof(file->stream) != 0 ? 0
                : by_lines              ? read_line(file->stream, bytes, capacity)
                                        : fread(bytes, 1, capacity, file->stream);
    }
    if (file->stream == NULL || ferror(file->stream) != 0) {
        file->error = errno;
        mark_explained();
        return complain("cannot read %s (%s); check the name", source_of(file).name,
                        strerror(file->error));
    }
    if (file->stream != stdin) { /* whatever feeds a pipe shows its own progress */
        note_bytes_read(*size);
    }
    if (*size == 0) {
        close_input(file);
    }
    return true;
}

nq_source source_of(InputFile *file) {
    return (nq_source){read_input, file,
                       strcmp(file->path, "-") == 0 ? "(standard input)" : file->path};
}
