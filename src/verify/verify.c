/* nqueens-verify: checks a proof that an N-queens board has no solution, or which is its first.
 * This file is all that has to be trusted. It builds alone, with `cc -O2 verify.c`.
 *
 * Rows r and columns c count from 0. A square lies on four lines: those two, the rising diagonal
 * s = r + c, and the falling one d = r - c. A solution has one queen in each row and each column,
 * and at most one on each diagonal. Rows and columns without a given queen are open.
 *
 * A case stands for the solutions that agree with some assumptions. A proof refutes a case by a
 * list of steps, up to the word `end`. No step loses a solution; its rule stands above its code.
 * No sum overflows: there are under 2^16 lines, and every weight is within 2^44 of 0. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef long long Int; /* of at least 64 bits */
typedef uint16_t Line; /* bands, open rows, open columns, diagonals; NO_LINE for any other */

enum { ROW, COLUMN, RISING, FALLING, BAND, KINDS };
enum { BANDS = 4, NO_LINE = 0, FIRST_ROW = 1 + BANDS, TAKEN = UINT16_MAX };
enum { MAX_SIZE = 100000000, MAX_OPEN = 128, MAX_DEPTH = 1200, MAX_SETS_SIZE = 256 };
static const Int LARGEST = 1LL << 44;

typedef struct {
    Line on[4];
} Square;

/* Each direction is cut into two bands of diagonals, and the queens in each band are known. */
typedef struct {
    bool is_refuted;
    Int depth, cut[2], queens[BANDS], count;
    Square *squares; /* that may have a queen */
    bool *is_full;   /* for each diagonal, whether it must have one */
} Case;

static Int n, open_rows, first_diagonal, lines = 1;
static Line *by_name;
static Int kind_of[TAKEN], number[TAKEN], weight[TAKEN];
static uint8_t squares_on[TAKEN]; /* by the last census */

/* ---- Reading: a proof is words and integers, with any white space between them ---- */

static FILE *file;
static int next = ' ';                 /* character */
static char word[16];                  /* the next token: "" for an integer, and "." at the end */
static Int value, at_line[2] = {1, 1}; /* where the last token stood, and where that one does */

/* Status 1 is for a step that does not hold, and 2 for trouble. */
static void require(bool holds, int status, const char *otherwise) {
    if (!holds) {
        (void)fflush(stdout);
        (void)fprintf(stderr, "nqueens-verify: line %lld: %s\n", at_line[status - 1], otherwise);
        exit(status);
    }
}

static void *allocate(Int count, size_t size) {
    void *const memory = calloc((size_t)count + 1, size);
    require(memory != NULL, 2, "out of memory");
    return memory;
}

static void read_token(void) {
    for (at_line[0] = at_line[1]; next == ' ' || (next >= '\t' && next <= '\r');
         next = getc(file)) {
        at_line[1] += next == '\n' && at_line[1] < LARGEST;
    }
    size_t length = 0;
    for (; next >= 'a' && next <= 'z' && length < sizeof word - 2; next = getc(file)) {
        word[length++] = (char)next;
    }
    word[length] = length == 0 && next == EOF ? '.' : '\0', word[length + 1] = '\0';
    require(next != EOF || ferror(file) == 0, 2, "cannot read the proof");
    if (word[0] == '\0') {
        const Int sign = next == '-' ? (next = getc(file), -1) : 1;
        require(next >= '0' && next <= '9', 2, "a proof has only lower-case words and integers");
        for (value = 0; next >= '0' && next <= '9'; next = getc(file)) {
            value = 10 * value + sign * (next - '0');
            require(llabs(value) <= LARGEST, 2, "this number is too large");
        }
    }
}

static bool accept(const char *it) {
    return *word == *it && strcmp(word, it) == 0 && (read_token(), true);
}

static Int read_number(Int least, Int most) {
    const Int it = value;
    require(word[0] == '\0' && it >= least && it <= most, 2, "a number is missing or out of range");
    return read_token(), it;
}

/* A line is named by r, c, s or d and its number, and a band by b. KINDS if no such letter follows.
 */
static Int read_kind(void) {
    return accept("s")   ? RISING
           : accept("d") ? FALLING
           : accept("c") ? COLUMN
           : accept("r") ? ROW
           : accept("b") ? BAND
                         : KINDS;
}

static Line *line_named(Int kind, Int k) {
    const Int starts[] = {0, n, 2 * n, 4 * n, 6 * n, 6 * n + BANDS, 0};
    const Int place = starts[kind] + k + (kind == FALLING ? n : 0);
    require(place >= starts[kind] && place < starts[kind + 1], 2, "there is no such line");
    return &by_name[place];
}

static Line line_at(Int kind, Int k) { return *line_named(kind, k) % TAKEN; }

static Square square_at(Int r, Int c) {
    return (Square){
        {line_at(ROW, r), line_at(COLUMN, c), line_at(RISING, r + c), line_at(FALLING, r - c)}};
}

/* ---- Cases ---- */

/* NOLINTNEXTLINE(bugprone-macro-parentheses): q is declared here */
#define EACH_SQUARE(q, c) for (const Square *q = (c)->squares; q < (c)->squares + (c)->count; ++q)

/* Keeps the squares q for which the condition holds. */
#define KEEP(c, condition)                                                                         \
    Square *kept = (c)->squares;                                                                   \
    EACH_SQUARE(q, c) *kept = *q, kept += (condition);                                             \
    (c)->count = kept - (c)->squares

static Int band_of(const Case *c, Int diagonal) {
    return 2 * (kind_of[diagonal] - RISING) +
           (number[diagonal] >= c->cut[kind_of[diagonal] - RISING]);
}

/* Refutes a case in which an open row or column, or a full diagonal, has no square; or in which a
 * band has too few diagonals with a square for its queens, or too many full ones. */
static bool survives_census(Case *c) {
    Int live[BANDS] = {0}, full[BANDS] = {0};
    memset(squares_on, 0, (size_t)lines);
    EACH_SQUARE(q, c) {
        ++squares_on[q->on[0]], ++squares_on[q->on[1]], ++squares_on[q->on[2]],
            ++squares_on[q->on[3]];
    }
    for (Int line = FIRST_ROW; line < lines; ++line) {
        c->is_refuted |= (squares_on[line] == 0) & ((line < first_diagonal) | c->is_full[line]);
        if (line >= first_diagonal && squares_on[line] > 0) {
            ++live[band_of(c, line)], full[band_of(c, line)] += c->is_full[line];
        }
    }
    for (Int band = 0; band < BANDS; ++band) {
        c->is_refuted |= live[band] < c->queens[band] || full[band] > c->queens[band];
    }
    return !c->is_refuted;
}

static Case copy_of(const Case *c) {
    Case copy = *c;
    require(++copy.depth <= MAX_DEPTH, 2, "the cases are nested too deeply");
    copy.squares =
        memcpy(allocate(c->count, sizeof(Square)), c->squares, (size_t)c->count * sizeof(Square));
    copy.is_full = memcpy(allocate(lines, sizeof(bool)), c->is_full, (size_t)lines * sizeof(bool));
    return copy;
}

static int shared_lines(const Square *a, Square b) {
    return (a->on[0] == b.on[0]) + (a->on[1] == b.on[1]) + (a->on[2] == b.on[2]) +
           (a->on[3] == b.on[3]);
}

/* A queen keeps her own square, and closes those that she attacks. */
static Case with_queen(Case c, Square queen) {
    KEEP(&c, shared_lines(q, queen) != 1);
    c.is_full[queen.on[RISING]] = c.is_full[queen.on[FALLING]] = true;
    return c;
}

static void refute(Case c);

/* ---- The steps ---- */

/* `queen r c`: refutes the case with a queen there. So that square is closed. */
static void try_queen(Case *c) {
    const Int r = read_number(0, n - 1);
    const Square queen = square_at(r, read_number(0, n - 1));
    refute(with_queen(copy_of(c), queen));
    KEEP(c, shared_lines(q, queen) < 4);
}

/* `empty LINE`: refutes the case with no queen on that diagonal. So it is full. */
static void try_empty(Case *c) {
    const Int kind = read_kind();
    const Line line = line_at(kind, read_number(-n, 2 * n));
    Case without = copy_of(c);
    KEEP(&without, q->on[kind % BAND] != line);
    refute(without);
    c->is_full[line] = true;
}

/* `narrow LINE`: a row or a column with one square has its queen there. With two, the squares that
 * attack both are closed. */
static void narrow(Case *c) {
    const Int kind = read_kind();
    require(kind <= COLUMN, 2, "a row or a column is missing");
    const Line line = line_at(kind, read_number(0, n - 1));
    Square on[MAX_OPEN + 1];
    Int count = 0;
    EACH_SQUARE(q, c) { on[count] = *q, count += q->on[kind] == line; }
    if (count == 1) {
        *c = with_queen(*c, on[0]);
    } else if (count == 2) {
        KEEP(c, (q->on[kind] == line) | (shared_lines(q, on[0]) * shared_lines(q, on[1]) == 0));
    }
}

/* `cut LINE`, and `beyond k` for each k from 0 to the open rows: refutes the case with k of their
 * queens on that diagonal and the later ones of its direction. So the whole case is refuted. */
static void try_cut(Case *c) {
    const Int way = read_kind() - RISING;
    require(way == 0 || way == 1, 2, "a diagonal is missing");
    const Int cut = read_number(-n, 2 * n);
    char is_tried[MAX_OPEN + 2] = {0};
    while (accept("beyond")) {
        const Int k = read_number(0, open_rows);
        Case part = copy_of(c);
        part.cut[way] = cut, part.queens[2 * way] = open_rows - k, part.queens[2 * way + 1] = k;
        refute(part);
        is_tried[k] = 1;
    }
    require((Int)strlen(is_tried) > open_rows, 1, "the cut lacks a number of queens");
    c->is_refuted = true;
}

static Int worth(const Square *q) { return weight[q->on[1]] + weight[q->on[2]] + weight[q->on[3]]; }

/* `weights`, and runs such as `c3 5 -2`, which adds 5 to column 3's weight and -2 to column 4's.
 *
 * A square is worth the weights of its column and its diagonals, so a solution is worth at most the
 * sum of each row's best square. Let a diagonal's excess be its weight less that of its band. Then
 * a solution is worth at least the weights of all columns, a band's for each of its queens, and
 * each excess that is below 0 or of a full diagonal. No solution loses more than the gap between
 * these bounds, by a square that is not its row's best, or by leaving a diagonal empty. */
static void weigh(Case *c) {
    for (Int kind = read_kind(); kind != KINDS; kind = read_kind()) {
        for (Int k = read_number(-n, 2 * n + BANDS); word[0] == '\0'; ++k, weight[NO_LINE] = 0) {
            weight[line_at(kind, k)] += read_number(-LARGEST, LARGEST);
            require(llabs(weight[line_at(kind, k)]) <= LARGEST, 2, "a weight is too large");
        }
    }
    if (!survives_census(c)) {
        return;
    }
    static Int best[FIRST_ROW + MAX_OPEN], excess[TAKEN];
    Int gap = 0;
    EACH_SQUARE(q, c) { /* which come row by row */
        const bool is_first = q == c->squares || q->on[ROW] != q[-1].on[ROW];
        best[q->on[ROW]] = is_first || worth(q) > best[q->on[ROW]] ? worth(q) : best[q->on[ROW]];
    }
    for (Int line = 1; line < lines; ++line) {
        const bool is_live = line >= first_diagonal && squares_on[line] > 0;
        excess[line] = is_live ? weight[line] - weight[1 + band_of(c, line)] : 0;
        gap += kind_of[line] == ROW                   ? best[line]
               : kind_of[line] == COLUMN              ? -weight[line]
               : kind_of[line] == BAND                ? -weight[line] * c->queens[line - 1]
               : c->is_full[line] || excess[line] < 0 ? -excess[line]
                                                      : 0;
    }
    c->is_refuted = gap < 0;
    for (Int line = first_diagonal; line < lines; ++line) {
        c->is_full[line] |= -excess[line] > gap;
    }
    KEEP(c, best[q->on[ROW]] - worth(q) <= gap);
}

/* ---- Sets of diagonals ---- */

/* For each sum from `low` to `high`, the least sum of squares that goes with it, or LARGEST. */
typedef struct {
    Int low, high, *least;
} Table;

/* The choices are the diagonals that may be empty, in order, with -b for the end of band b. */
static struct {
    const Case *of;
    Int count, choice[4 * MAX_SETS_SIZE + BANDS];
    Int queens[BANDS + 1], sum[BANDS + 1]; /* that the choices must give each band */
    bool shares_sum[BANDS], is_used[4 * MAX_SETS_SIZE + 3 * MAX_OPEN];
    Table (*tables)[MAX_OPEN + 1]; /* for the choices from i on, with k more queens in that band */
} sets;

static Int entry(const Table *t, Int sum) {
    return sum >= t->low && sum <= t->high ? t->least[sum - t->low] : LARGEST;
}

static const Table *table_for(Int i, Int k) {
    static Int zero;
    static const Table NONE = {1 << 30, -(1 << 30), NULL}, LAST = {0, 0, &zero};
    if (k < 0 || i == sets.count || (sets.choice[i] <= 0 && k > 0)) {
        return k == 0 ? &LAST : &NONE;
    }
    Table *const t = &sets.tables[i][k];
    if (t->least == NULL) {
        const Int band = -sets.choice[i], v = band < 0 ? number[-band] : -sets.sum[band + 1];
        const Table *const with = table_for(i + 1, band < 0 ? k - 1 : sets.queens[band + 1]);
        const Table *const without = band < 0 ? table_for(i + 1, k) : &NONE;
        if (band < 0 || sets.shares_sum[band]) { /* otherwise none of the sum may be left */
            t->low = with->low + v < without->low ? with->low + v : without->low;
            t->high = with->high + v > without->high ? with->high + v : without->high;
        }
        t->least = allocate(t->high >= t->low ? t->high - t->low : 0, sizeof(Int));
        for (Int sum = t->low; sum <= t->high; ++sum) {
            const Int a = entry(with, sum - v) + (band < 0 ? v * v : 0), b = entry(without, sum);
            t->least[sum - t->low] = a < b ? a : b;
        }
    }
    return t;
}

/* `set`, and some diagonals. If the set in hand uses none of them, this must refute the case with
 * just that set's diagonals. Otherwise it is for some other set, and is passed over. */
static bool try_set(bool has_set) {
    for (Int kind = read_kind(); kind != KINDS; kind = read_kind()) {
        has_set &= !sets.is_used[line_at(kind, read_number(-n, 2 * n))];
    }
    Case part = copy_of(sets.of);
    part.is_refuted = !has_set;
    memcpy(part.is_full, sets.is_used, (size_t)lines * sizeof(bool));
    KEEP(&part, sets.is_used[q->on[RISING]] & sets.is_used[q->on[FALLING]]);
    return refute(part), has_set;
}

static Int odd(Int line) { return number[line] % 2 == 0 ? 0 : kind_of[line] == RISING ? 1 : -1; }

/* Goes through the ways for the choices from i on to give what is left, the empty one first. */
static void each_set(Int i, Int k, Int sum, Int squares, Int odds) {
    if (entry(table_for(i, k), sum) > squares) {
        return;
    }
    const Int line = i < sets.count ? sets.choice[i] : 0;
    if (line > 0) {
        each_set(i + 1, k, sum, squares, odds);
        sets.is_used[line] = true;
        each_set(i + 1, k - 1, sum - number[line], squares - number[line] * number[line],
                 odds - odd(line));
        sets.is_used[line] = false;
    } else if (i < sets.count) {
        each_set(i + 1, sets.queens[1 - line], sum + sets.sum[1 - line], squares, odds);
    }
    for (bool is_due = i == sets.count && squares == 0 && odds == 0; is_due;
         is_due = !try_set(true)) {
        require(accept("set"), 1, "a set of diagonals is missing");
    }
}

/* `sets`, and a `set` for each choice of diagonals that the sums allow. So the case is refuted.
 * Over the open rows' queens, s adds up to the sum of r + c, d to that of r - c, and s * s + d * d
 * to twice that of r * r + c * c; and s is odd just where d is. Where no row or column reaches both
 * bands of a direction, each has a sum of its own. */
static void try_sets(Case *c) {
    require(n <= MAX_SETS_SIZE && sets.of == NULL, 2, "sets go up to N = 256, and are not nested");
    sets.of = c;
    Int bands[FIRST_ROW + 2 * MAX_OPEN] = {0}, squares = 0, odds = 0; /* a bit for each in reach */
    EACH_SQUARE(q, c) {
        const Int both = 1 << band_of(c, q->on[RISING]) | 1 << band_of(c, q->on[FALLING]);
        bands[q->on[ROW]] |= both, bands[q->on[COLUMN]] |= both;
    }
    for (Int line = FIRST_ROW; line < first_diagonal; ++line) {
        sets.shares_sum[0] |= (bands[line] & 3) == 3,
            sets.shares_sum[2] |= (bands[line] & 12) == 12;
        sets.sum[bands[line] & 1 ? 0 : 1] += number[line];
        sets.sum[bands[line] & 4 ? 2 : 3] += kind_of[line] == ROW ? number[line] : -number[line];
        squares += 2 * number[line] * number[line];
    }
    for (Int band = 0; band < BANDS && survives_census(c); sets.choice[sets.count++] = -band++) {
        sets.queens[band] = c->queens[band];
        for (Int k = 0; k < 2 * n; ++k) {
            const Line line = band < 2 ? line_at(RISING, k) : line_at(FALLING, k - n);
            if (squares_on[line] > 0 && band_of(c, line) == band && c->is_full[line]) {
                --sets.queens[band], sets.sum[band] -= number[line], sets.is_used[line] = true;
                squares -= number[line] * number[line], odds -= odd(line);
            } else if (squares_on[line] > 0 && band_of(c, line) == band) {
                sets.choice[sets.count++] = line;
            }
        }
    }
    sets.tables = allocate(sets.count, sizeof *sets.tables);
    each_set(0, c->is_refuted ? -1 : sets.queens[0], sets.sum[0], squares, odds);
    while (accept("set")) {
        try_set(false);
    }
    for (Int i = 0; i < sets.count * (MAX_OPEN + 1); ++i) {
        free(sets.tables[i / (MAX_OPEN + 1)][i % (MAX_OPEN + 1)].least);
    }
    free(sets.tables), memset(&sets, 0, sizeof sets), c->is_refuted = true;
}

/* Takes the steps up to `end`, by when the case must be refuted. It frees the case. */
static void refute(Case c) {
    while (!accept("end")) {
        void (*const step)(Case *) = accept("weights")  ? weigh
                                     : accept("queen")  ? try_queen
                                     : accept("narrow") ? narrow
                                     : accept("empty")  ? try_empty
                                     : accept("cut")    ? try_cut
                                     : accept("sets")   ? try_sets
                                                        : NULL;
        require(step != NULL, 2, word[0] == '.' ? "the proof is cut short" : "a step is missing");
        step(&c);
    }
    require(c.is_refuted || !survives_census(&c), 1, "this case is not refuted");
    free(c.squares), free(c.is_full);
}

/* ---- The board and the claim ---- */

static int32_t *columns; /* of each row's queen, from 1; or 0 */

static void add_line(Int kind, Int k) {
    if (*line_named(kind, k) == NO_LINE) {
        kind_of[lines] = kind, number[lines] = k, *line_named(kind, k) = (Line)lines++;
    }
}

/* Reads and prints the next square of that kind, if there is one. */
static bool read_square(const char *kind, Int *r, Int *c) {
    return accept(kind) && (*r = read_number(0, n - 1), *c = read_number(0, n - 1),
                            printf("%s %lld,%lld\n", kind, *r, *c), true);
}

/* A board on which the given queens cannot stand is refuted, and gets no open rows. */
static Case read_board(void) {
    require(accept("nqueens") && accept("proof") && read_number(1, LARGEST) == 1 && accept("size"),
            2, "this is no proof of format 1");
    printf("N = %lld, with rows and columns from 0\n", n = read_number(1, MAX_SIZE));
    by_name = allocate(6 * n + BANDS, sizeof(Line)), columns = allocate(n, sizeof *columns);
    Case board = {.cut = {LARGEST, LARGEST}};
    for (Int r = 0, c = 0; read_square("given", &r, &c); columns[r] = (int32_t)c + 1) {
        for (Int kind = ROW; kind <= FALLING && columns[r] != c + 1; ++kind) {
            Line *const line = line_named(kind, (Int[]){r, c, r + c, r - c}[kind]);
            board.is_refuted |= *line == TAKEN, *line = TAKEN;
        }
    }
    for (Int k = 0; k < BANDS + (board.is_refuted ? 0 : 2 * n); ++k) {
        add_line(k < BANDS ? BAND : (k - BANDS) / n, k < BANDS ? k : (k - BANDS) % n);
        require(lines <= FIRST_ROW + 2 * MAX_OPEN, 2, "more than 128 rows are open");
    }
    first_diagonal = lines, board.queens[0] = board.queens[2] = open_rows = (lines - FIRST_ROW) / 2;
    static bool is_blocked[FIRST_ROW + MAX_OPEN][FIRST_ROW + 2 * MAX_OPEN];
    for (Int r = 0, c = 0; read_square("blocked", &r, &c);
         board.is_refuted |= columns[r] == c + 1) {
        is_blocked[line_at(ROW, r)][line_at(COLUMN, c)] = true;
    }
    board.squares = allocate(open_rows * open_rows, sizeof(Square)),
    board.is_full = allocate(TAKEN, sizeof(bool));
    for (Int i = 0; i < open_rows * open_rows; ++i) {
        const Int row = FIRST_ROW + i / open_rows, column = FIRST_ROW + open_rows + i % open_rows;
        const Int r = number[row], c = number[column];
        if (!is_blocked[row][column] && *line_named(RISING, r + c) != TAKEN &&
            *line_named(FALLING, r - c) != TAKEN) {
            add_line(RISING, r + c), add_line(FALLING, r - c);
            board.squares[board.count++] = square_at(r, c);
        }
    }
    return board;
}

/* Places the solution's queens in turn. For the first solution, each square that is still free
 * before a queen's is an earlier start, and `start r c` must refute the case with a queen there. */
static void check_solution(Case *c, bool is_first) {
    for (Int r = 0; r < n; ++r) {
        const int32_t column = (int32_t)read_number(0, n - 1) + 1;
        c->is_refuted |= columns[r] != 0 && columns[r] != column, columns[r] = column;
    }
    Case all = copy_of(c);
    for (Int row = FIRST_ROW; row < FIRST_ROW + open_rows; ++row) {
        const Square queen = square_at(number[row], columns[number[row]] - 1);
        all = with_queen(all, queen);
    }
    require(survives_census(&all), 1, "this is no solution of the board");
    free(all.squares), free(all.is_full);
    for (Int row = FIRST_ROW; is_first && row < FIRST_ROW + open_rows; ++row) {
        const Int r = number[row];
        EACH_SQUARE(q, c) {
            if (q->on[ROW] == row && number[q->on[COLUMN]] < columns[r] - 1) {
                require(accept("start") && read_number(0, n - 1) == r &&
                            read_number(0, n - 1) == number[q->on[COLUMN]],
                        1, "an earlier start is missing");
                memset(weight, 0, (size_t)lines * sizeof *weight);
                refute(with_queen(copy_of(c), *q));
            }
        }
        *c = with_queen(*c, square_at(r, columns[r] - 1));
    }
}

int main(int count, char **arguments) {
    const char *const path = count > 1 ? arguments[1] : "-";
    file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (count > 2 || file == NULL) {
        (void)fputs("nqueens-verify: cannot open that; usage: nqueens-verify [FILE]\n", stderr);
        return 2;
    }
    static Case board;
    read_token(), board = read_board();
    const bool is_first = accept("first"), is_solved = is_first || accept("solution");
    require(is_solved || accept("none"), 2, "the claim is missing");
    is_solved ? check_solution(&board, is_first) : refute(board);
    require(accept("."), 1, "the proof goes on past its end");
    printf("verified: %s", is_first    ? "the first solution is"
                           : is_solved ? "a solution is"
                                       : "there is no solution");
    for (Int r = 0; is_solved && r < n; ++r) {
        printf(" %ld", columns[r] - 1L);
    }
    require(puts("") >= 0 && fflush(stdout) == 0 && ferror(stdout) == 0, 2,
            "cannot write the claim");
    return 0;
}
