#include "read/phrases.h"

enum { SHORTEST_RUN = 4, CUT_CHOICES = 12 };

static Where here(const Phrases *phrases) {
    return (Where){phrases->decoder.source.name, phrases->phrase.line};
}

nq_status nqi_refuse_long_line(const Phrases *phrases) {
    return nqi_say(phrases->decoder.options, NQ_PAST_LIMIT, here(phrases),
                   "this line is too long for anything but a solution");
}

/* Makes sure that the longest phrase is in the window, so that nothing moves while it is read. */
static void fill_window(Phrases *phrases) {
    char *const window = phrases->window;
    if (phrases->lexer.at == NULL) {
        window[phrases->filled++] = '\n';
        phrases->lexer.at = window + 1;
    }
    const size_t used = (size_t)(phrases->lexer.at - window) - 1;
    if (phrases->filled - used > PHRASE_BYTES + LOOK_AHEAD || phrases->decoder.ended) {
        return;
    }
    phrases->filled -= used;
    memmove(window, window + used, phrases->filled);
    phrases->lexer.at = window + 1;
    for (size_t size = 1; size > 0 && phrases->filled < 2 * PHRASE_BYTES + LOOK_AHEAD;) {
        size = nqi_decode(&phrases->decoder, window + phrases->filled);
        phrases->filled += size;
        phrases->total_bytes += size;
    }
    window[phrases->filled] = '\0';
}

/* JSON printers and NumPy spread one list over lines. A new bracket, or a word that no separator
 * leads to, means instead that the list was cut short. */
static bool list_goes_on(const Phrases *phrases, const Token *line_end, uint32_t count) {
    const char next = *skip_spaces(phrases->lexer.at);
    return phrases->phrase.opened && next != '\0' && !is_one_of(next, "([{") &&
           (!is_letter(next) || count == 0 || line_end->separators > 0);
}

/* Ends the phrase before token number `count`, which will be read again. */
static void end_before(Phrases *phrases, uint32_t count, Ending ending) {
    const char *const reached = phrases->lexer.at;
    nqi_lex_from(&phrases->lexer, (const Token *)phrases->tokens.data + count - 1);
    for (const char *at = phrases->lexer.at; at < reached; ++at) {
        phrases->line_ends -= *at == '\n';
    }
    phrases->phrase.span.count = count;
    phrases->phrase.ending = ending;
}

/* Cuts at the widest of a few gaps, so that a pair stays whole, and early enough to leave a rest
 * that is still plainly of its kind. */
static nq_status cut_at_limit(Phrases *phrases, uint32_t count) {
    const Token *const tokens = phrases->tokens.data;
    uint32_t best = 0;
    size_t widest = 0;
    for (uint32_t i = count - count / 16, last = i; i > 0 && i + CUT_CHOICES > last; --i) {
        const size_t width =
            tokens[i].gap == 0
                ? (size_t)(*tokens[i].text == '/' && tokens[i].boxed == 0)
                : (size_t)2 + tokens[i].separators + (tokens[i].text[-1] == ' ' ? 2 : 0);
        best = width > widest && tokens[i].kind < TOKEN_OPEN ? i : best;
        widest = best == i ? width : widest;
    }
    if (best == 0) {
        return nqi_refuse_long_line(phrases);
    }
    end_before(phrases, best, AT_LIMIT);
    return NQ_OK;
}

static nq_status read_tokens(Phrases *phrases) {
    const char *const start = phrases->lexer.at;
    Token line_end = {0}; /* within a list, since the last token */
    uint32_t run = 0;     /* of numbers */
    for (uint32_t count = 0;;) {
        if (!buffer_reserve(&phrases->tokens, (size_t)count + SHORT_RUN + 1, sizeof(Token))) {
            return NQ_NO_MEMORY;
        }
        Token *token = (Token *)phrases->tokens.data + count;
        const uint32_t numbers =
            line_end.kind != TOKEN_LINE_END &&
                    (is_digit(*phrases->lexer.at) || count > 0 || *phrases->lexer.at == ' ')
                ? nqi_lex_short_numbers(&phrases->lexer, token)
                : 0;
        token += numbers;
        count += numbers;
        run += numbers;
        nqi_lex(&phrases->lexer, token);
        if (line_end.kind == TOKEN_LINE_END && token->separators == 0) {
            token->gap = (char)(line_end.separators > 0 ? line_end.gap : ' ');
            token->separators = line_end.separators;
        }
        line_end.kind = TOKEN_END;
        phrases->line_ends += token->kind == TOKEN_LINE_END;
        if (phrases->lexer.at - start > PHRASE_BYTES) {
            return cut_at_limit(phrases, count);
        }
        if (token->kind == TOKEN_CLOSE && phrases->depth == 0) { /* nothing is open */
            token->kind = token->length > 0 ? TOKEN_SYMBOLS : TOKEN_BLANK;
        }
        if (token->kind == TOKEN_LINE_END && list_goes_on(phrases, token, count)) {
            line_end = *token;
        } else if (token->kind >= TOKEN_OPEN) {
            phrases->phrase.span.count = count;
            phrases->phrase.is_short_run = count == numbers;
            phrases->phrase.ending = (Ending)(token->kind - TOKEN_OPEN);
            return NQ_OK;
        } else if (run >= SHORTEST_RUN && (token->gap == ';' || *token->text == ':')) {
            end_before(phrases, count, AT_BREAK);
            return NQ_OK;
        } else {
            run = token->kind != TOKEN_NUMBER            ? 0
                  : token->gap == ';' || token->gap == 0 ? 1
                                                         : run + 1;
            ++count;
        }
    }
}

nq_status nqi_next_phrase(Phrases *phrases) {
    Phrase *const phrase = &phrases->phrase;
    const Ending before = phrases->lexer.at != NULL ? phrase->ending : AT_LINE_END;
    phrase->opened = before == AT_OPEN || (before >= AT_BREAK && phrase->opened);
    phrase->is_short_run = false;
    phrase->resumed = before == AT_LIMIT;
    phrase->line = phrases->line_ends + 1;
    phrase->depth = phrases->depth;
    fill_window(phrases);
    const char *const start = phrases->lexer.at;
    const nq_status status =
        phrases->decoder.status != NQ_OK ? phrases->decoder.status : read_tokens(phrases);
    if (status != NQ_OK) {
        return status;
    }
    phrase->span.tokens = phrases->tokens.data;
    phrase->span.is_line =
        before == AT_LINE_END && (phrase->ending == AT_LINE_END || phrase->ending == AT_END);
    phrase->bytes = (size_t)(phrases->lexer.at - start);
    phrases->depth -= phrase->ending == AT_CLOSE || is_unclosed(phrase);
    if (phrase->ending == AT_OPEN && ++phrases->depth > MAX_DEPTH) {
        return nqi_say(phrases->decoder.options, NQ_PAST_LIMIT, here(phrases),
                       "brackets are nested more than 32 deep");
    }
    return NQ_OK;
}
