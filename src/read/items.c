#include "read/items.h"

void nqi_quote(Quote *quote, Span span) {
    size_t length = strlen(quote->text);
    if (span.count == 0 || length + 4 >= sizeof quote->text) {
        return;
    }
    const char *at = span.tokens->text - (span.tokens->boxed != 0);
    const char *const end = end_of(span) + (span.tokens[span.count - 1].boxed != 0);
    for (; at < end && length + 4 < sizeof quote->text; ++at) {
        quote->text[length++] = (char)(is_space(*at) ? ' ' : *at >= ' ' && *at <= '~' ? *at : '?');
    }
    memcpy(quote->text + length, at < end ? "..." : "\0\0\0", 4);
}

static nq_status take_items(Assembler assembler, const Phrase *phrase, Item *item) {
    nqi_parse(phrase, item);
    if (item->kind != ITEM_SEVERAL) {
        return assembler.take(assembler.context, phrase, item);
    }
    const Span fields = item->data;
    Phrase part = {.line = phrase->line, .depth = phrase->depth, .ending = AT_BREAK};
    nq_status status = NQ_OK;
    for (uint32_t i = 0; status == NQ_OK && i < fields.count; i += part.span.count) {
        part.span = field_at(fields, i);
        nqi_parse(&part, item);
        status = assembler.take(assembler.context, &part, item);
    }
    return status;
}

nq_status nqi_read_items(nq_source source, const nq_options *options, Assembler assembler) {
    Phrases *const phrases = calloc(1, sizeof *phrases);
    if (phrases == NULL) {
        return NQ_NO_MEMORY;
    }
    const Phrase *const phrase = &phrases->phrase;
    phrases->decoder.source = source;
    phrases->decoder.options = options;
    Buffer room = {0};
    Item item = {0};
    nq_status status = NQ_OK;
    while (status == NQ_OK && phrase->ending != AT_END) {
        status = nqi_next_phrase(phrases);
        const size_t size = 2 * phrase->bytes + 2;
        if (status == NQ_OK && assembler.most_bytes != 0 &&
            phrases->total_bytes > assembler.most_bytes) {
            status =
                nqi_say(options, NQ_PAST_LIMIT, (Where){source.name, 0},
                        "this file has more than %u MB", (unsigned)(assembler.most_bytes >> 20));
        }
        status = status == NQ_OK && !buffer_reserve(&room, size, sizeof(uint32_t) + 1)
                     ? NQ_NO_MEMORY
                     : status;
        if (status == NQ_OK && (phrase->span.count > 0 ||
                                (phrase->span.is_line && phrase->span.tokens->separators > 0))) {
            item.numbers = room.data;
            item.cells = (char *)room.data + size * sizeof(uint32_t);
            status = take_items(assembler, phrase, &item);
            if (status == NQ_OK && phrase->ending == AT_LIMIT && item.kind <= ITEM_BROKEN) {
                status = nqi_refuse_long_line(phrases);
            }
        }
        status = status == NQ_OK ? assembler.end_phrase(assembler.context, phrase) : status;
    }
    free(room.data);
    free(phrases->tokens.data);
    free(phrases);
    return status;
}
