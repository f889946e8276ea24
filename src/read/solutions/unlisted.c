/* Correct output in a form that is not listed must not be called invalid. So where no form reads a
 * valid solution at the start of a text, this looks for one in its numbers or its Qs alone,
 * whatever stands between them. What it finds is only ever refused, never passed. */
#include "read/solutions/solutions.h"

enum { MOST_NUMBERS = 2048, WIDEST_RECORD = 8, LARGEST_TABLE = 64, WIDEST_CELL = 40 };
enum { BELOW_ZERO = UINT16_MAX, HUGE_NUMBER = BELOW_ZERO - 1 };

typedef struct {
    uint32_t count;
    uint16_t number[MOST_NUMBERS]; /* for Qs, their lines */
    uint16_t place[MOST_NUMBERS];  /* in the text; for Qs, in all of it but white space */
    /* What stands before a number, from the one before it, but for spaces and brackets: a hash,
     * with 1 added if a line ends there. */
    uint16_t delimiter[MOST_NUMBERS];
    uint16_t columns[MOST_NUMBERS];
    const char *text;
} Scan;

static bool is_padding(uint16_t number) { return number == 0 || number == BELOW_ZERO; }

/* For columns from 0 or from 1. */
static bool is_solution(const uint16_t *columns, uint32_t n) {
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (uint32_t row = 0; row < n; ++row) {
        for (uint32_t above = 0; above < row; ++above) {
            const int32_t apart = abs(columns[row] - columns[above]);
            if (apart == 0 || apart == (int32_t)(row - above)) {
                return false;
            }
        }
        least = columns[row] < least ? columns[row] : least;
        most = columns[row] > most ? columns[row] : most;
    }
    return least <= 1 && most - least == (int32_t)n - 1;
}

/* The rows and the columns as every `stride`-th number from two places on. */
static bool are_fields(Scan *scan, uint32_t n, uint32_t rows, uint32_t columns, uint32_t stride) {
    if ((rows > columns ? rows : columns) + (n - 1) * stride >= scan->count) {
        return false;
    }
    uint32_t base = 1;
    for (uint32_t i = 0; i < n; ++i) {
        base &= scan->number[rows + i * stride] != 0;
        scan->columns[i] = UINT16_MAX;
    }
    for (uint32_t i = 0; i < n && scan->number[rows + i * stride] - base < n; ++i) {
        scan->columns[scan->number[rows + i * stride] - base] = scan->number[columns + i * stride];
    }
    return is_solution(scan->columns, n);
}

/* A record for each square, with a 1 in some field for a queen. */
static bool are_truths(Scan *scan, uint32_t n, uint32_t field, uint32_t stride) {
    uint32_t queens = 0;
    for (uint32_t i = 0; i < n * n; ++i) {
        const uint32_t at = field + i * stride;
        if (at >= scan->count || scan->number[at] > 1 ||
            (scan->number[at] == 1 && queens++ != i / n)) {
            return false;
        }
        scan->columns[i / n] = scan->number[at] == 1 ? (uint16_t)(i % n) : scan->columns[i / n];
    }
    return queens == n && is_solution(scan->columns, n);
}

/* N columns with the same delimiter between them, and in their lines no other numbers but padding.
 */
static bool is_list_of(const Scan *scan, uint32_t n, uint32_t first) {
    const uint32_t delimiter = scan->delimiter[1] / 2;
    bool holds = first + n <= scan->count && (first == 0 || is_padding(scan->number[0])) &&
                 (delimiter == 0 || delimiter != scan->delimiter[0] / 2) && /* or one is missing */
                 is_solution(scan->number + first, n);
    const char *const end = holds ? line_end(scan->text + scan->place[first + n - 1]) : NULL;
    for (uint32_t i = 2; holds && i < scan->count && scan->text + scan->place[i] < end; ++i) {
        holds =
            scan->delimiter[i] / 2 == delimiter && (i < first + n || is_padding(scan->number[i]));
    }
    return holds;
}

/* Whether the lines end in the same places of the first N records, which are no solutions. */
static bool are_records(const Scan *scan, uint32_t n, uint32_t stride) {
    bool holds = stride != n && n * stride <= scan->count;
    for (uint32_t i = 1; holds && i < (n - 1) * stride; ++i) {
        holds = scan->delimiter[i] % 2 == scan->delimiter[i + stride] % 2;
    }
    return holds;
}

/* The letters before a number, from the one before it or the start. */
static uint32_t label_before(const Scan *scan, uint32_t i) {
    uint32_t hash = 0;
    for (uint32_t at = i > 0 ? scan->place[i - 1] : 0; at < scan->place[i]; ++at) {
        hash = is_letter(scan->text[at]) ? 31 * hash + (uint8_t)scan->text[at] : hash;
    }
    return hash;
}

/* Whether a list of N numbers and the next have names that set them apart from two solutions. */
static bool are_axes(const Scan *scan, uint32_t n) {
    const bool share_line = scan->text + scan->place[n] < line_end(scan->text);
    const bool are_neighbours =
        share_line || scan->text + scan->place[n] < line_end(next_line(scan->text));
    const uint32_t label = label_before(scan, n);
    return are_neighbours && label != 0 && label != label_before(scan, 1) &&
           (share_line || label != label_before(scan, 0));
}

static bool is_in_numbers(Scan *scan, uint32_t n) {
    if (scan->text + scan->place[0] > line_end(scan->text)) {
        return false;
    }
    if (is_list_of(scan, n, 0) || is_list_of(scan, n, 1) ||
        (are_fields(scan, n, 0, n, 1) && are_axes(scan, n))) {
        return true;
    }
    for (uint32_t stride = 3; n <= LARGEST_TABLE && stride <= WIDEST_RECORD; ++stride) {
        for (uint32_t field = 0; field < stride && are_records(scan, n, stride); ++field) {
            if (are_truths(scan, n, field, stride) ||
                (field + 2 < stride && are_fields(scan, n, field, field + 1, stride))) {
                return true;
            }
        }
    }
    return false;
}

/* Each row takes as many lines as the others, or each cell has a line. */
static bool are_rows_alike(const Scan *scan, uint32_t n) {
    bool are_equal = true;
    bool are_many = true;
    for (uint32_t row = 1; row < n; ++row) {
        are_equal &= scan->number[row] - scan->number[row - 1] == scan->number[1] - scan->number[0];
        are_many &= scan->number[row] - scan->number[row - 1] > 2;
    }
    return are_equal || are_many;
}

/* In rows of one length and cells of one width. */
static bool is_in_queens(Scan *scan, uint32_t n) {
    const int32_t last = (int32_t)n - 1;
    const int32_t span =
        n <= LARGEST_TABLE && are_rows_alike(scan, n) ? scan->place[last] - scan->place[0] : 0;
    for (int32_t cell = 1; cell <= WIDEST_CELL && cell * last <= span; ++cell) {
        for (int32_t length = span / last - cell; length <= span / last + cell + 1; ++length) {
            int32_t least = 0;
            for (int32_t row = 0; row <= last; ++row) {
                const int32_t offset = scan->place[row] - scan->place[0] - row * length;
                least = offset < least ? offset : least;
            }
            for (int32_t row = 0; row <= last; ++row) {
                const int32_t offset = scan->place[row] - scan->place[0] - row * length - least;
                scan->columns[row] = offset % cell == 0 && offset / cell <= last
                                         ? (uint16_t)(offset / cell)
                                         : UINT16_MAX;
            }
            if (length > cell * last && is_solution(scan->columns, n)) {
                return true;
            }
        }
    }
    return false;
}

static bool has_room(const Scan *scan, const char *at) {
    return *at != '\0' && at - scan->text < UINT16_MAX && scan->count < MOST_NUMBERS;
}

static void scan_queens(Scan *scan) {
    uint16_t solid = 0;
    uint16_t line = 0;
    for (const char *at = scan->text; has_room(scan, at); ++at) {
        solid = (uint16_t)(solid + !is_space(*at));
        line = (uint16_t)(line + (*at == '\n'));
        if (lower_case(*at) == 'q' && !is_letter(at[-1]) && !is_letter(at[1])) {
            scan->number[scan->count] = line;
            scan->place[scan->count++] = solid;
        }
    }
}

/* This leaves out what says where a wrapped list goes on: R's number in brackets, and among bare
 * numbers a line of words, as MATLAB's. */
static void scan_numbers(Scan *scan) {
    const bool is_bare = nqi_line_contents(scan->text, 0).words == 0;
    uint32_t hash = 0;
    bool line_ends = false;
    for (const char *at = scan->text; has_room(scan, at);) {
        const char *end = at;
        const uint64_t number = scan_digits(&end);
        const LineContents line =
            is_bare && at[-1] == '\n' ? nqi_line_contents(at, 0) : (LineContents){0};
        if (line.words > 0 && line.values < SMALLEST_SIZE) {
            end = line_end(at);
        } else if (end == at) {
            const bool counts = !is_space(*at) && !is_opener(*at) && !is_closer(*at) && *at != '-';
            hash = counts ? 31 * hash + (uint8_t)*at : hash;
            line_ends |= *end++ == '\n';
        } else if (at[-1] != '[' || *end != ']' || !is_space(at[-2])) {
            const bool is_negative = at[-1] == '-' && !is_digit(at[-2]);
            scan->number[scan->count] = is_negative            ? BELOW_ZERO
                                        : number < HUGE_NUMBER ? (uint16_t)number
                                                               : HUGE_NUMBER;
            scan->delimiter[scan->count] = (uint16_t)(2 * hash + line_ends);
            scan->place[scan->count++] = (uint16_t)(at - scan->text);
            hash = 0;
            line_ends = false;
        }
        at = end;
    }
}

uint32_t nqi_find_unlisted(const char *at, Sizes sizes) {
    Scan scan;
    scan.text = at;
    for (uint32_t for_queens = 0; for_queens < 2; ++for_queens) {
        scan.count = 0;
        (for_queens ? scan_queens : scan_numbers)(&scan);
        for (uint32_t n = sizes.least > SMALLEST_SIZE ? sizes.least : SMALLEST_SIZE;
             n <= scan.count && (sizes.most == 0 || n <= sizes.most); ++n) {
            if (for_queens ? is_in_queens(&scan, n) : is_in_numbers(&scan, n)) {
                return n;
            }
        }
    }
    return 0;
}
