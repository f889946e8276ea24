/* Turns a file as people save it into plain lower-case ASCII with LF line ends. Every reader takes
 * its text from here, so none of them knows about encodings. */
#ifndef NQ_READ_INPUT_H
#define NQ_READ_INPUT_H

#include "base/message.h"

enum {
    END_OF_INPUT = -1,
    INPUT_BYTES = 1 << 16,
    CHEQUER = '~', /* stands for the light and dark squares of a picture */
    FOREIGN = '?', /* stands for any other character that means nothing here */
};

typedef enum { UNKNOWN_ENCODING, UTF8, UTF16_LITTLE, UTF16_BIG } Encoding;

typedef struct {
    nq_source source;
    const nq_options *options;
    nq_status status; /* a failure ends the input, and has been explained */
    Encoding encoding;
    bool ended;
    bool after_return;
    size_t held; /* raw bytes of a character that the last read cut in two */
    size_t next;
    size_t end;
    unsigned char raw[INPUT_BYTES];
    char text[2 * INPUT_BYTES];
} Input;

void nqi_input_init(Input *input, nq_source source, const nq_options *options);

/* Returns false at the end. */
bool nqi_input_refill(Input *input);

static inline int input_peek(Input *input) {
    return input->next < input->end || nqi_input_refill(input) ? input->text[input->next]
                                                               : END_OF_INPUT;
}

static inline int input_next(Input *input) {
    const int c = input_peek(input);
    input->next += c != END_OF_INPUT;
    return c;
}

#endif
