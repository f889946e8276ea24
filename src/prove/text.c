/* A proof can have billions of numbers, so they do not go through printf. */
#include "prove/prove.h"

enum { ROOM = 32 };

void nqi_put_word(Writer *writer, const char *word) {
    commit_bytes(writer, put_text(room_for(writer, ROOM), word));
}

void nqi_put_number(Writer *writer, char letter, int64_t number) {
    char *at = room_for(writer, ROOM);
    uint64_t size = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    *at++ = ' ';
    *at = letter;
    at += letter != 0;
    *at = '-';
    at += number < 0;
    char *const end = at + digits_of(size);
    for (char *digit = end; digit > at; size /= 10) {
        *--digit = (char)('0' + size % 10);
    }
    commit_bytes(writer, end);
}

void nqi_put_line(Writer *writer, Direction direction, uint32_t line) {
    nqi_put_number(writer, "rcsd"[direction],
                   (int64_t)line - (direction == FALLING ? writer->board->n - 1 : 0));
}

void nqi_put_square(Writer *writer, const char *word, Square square) {
    nqi_put_word(writer, word);
    nqi_put_number(writer, 0, square.row);
    nqi_put_number(writer, 0, square.column);
    nqi_put_word(writer, "\n");
}
