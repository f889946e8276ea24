"""Generated files of solutions and puzzles, whose verdicts are known from how they were made."""
import dataclasses
import pathlib
import re

from harness import is_solution

FILES = 6000
PUZZLES = 500
BATCH = 200  # files for one run

TITLES = ["", "", "", "Queens\n", "N = {n}\n", "{n} queens\n\n", "Solutions for N = {n}:\n", "{count}\n",
          "Week 3 (2026-12-25): Bob's {n} queens\n=========\n", "# made by queens.py, 3 2 1 go\n",
          "solver version 5.4.1\nReading from queens.lp\nSolving...\n", "$ ./queens {n}\n",
          "Fri Dec 25 10:31:40 UTC 2026\n", "{n}x{n} board\n", "*** {n}-Queens ***\n"]
PROMPTS = ["Enter N: ", "Number of queens, N = ", "Size (4-20):", "N=", "> ", "How many? "]
FOOTERS = ["", "", "", "{count}\n", "Total: {count}\n", "\nFound {count} solutions in 0.01 s\n", "==========\n",
           "Nodes: 15,720\nTime: 0.001\n", "real\t0m0.003s\nuser\t0m0.001s\n", "false.\n",
           "\nModels       : {count}\nTime         : 0.003s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)\n",
           "restarts: 0 0 1 (max 3)\nnodes 27, failures 11, depth 3, 16 variables\n"]
CHATTER = ["", "", "", "", "\n", "----------\n", "Solution {i}:\n", "Answer: {i}\n", "\n--- {i} ---\n", "#{i}\n",
           "Solution {i} of {count}\n", "placed a queen at row 0, column 1\n", "No. {i}\n-----\n"]
LABELS = ["", "", "", "", "Solution {i}: ", "{i}: ", "{i}. ", "{i}) ", "q = ", "Found: ", "  ", "\t", "cols ",
          "Lösung #{i} -> ", "[{i}] ", "{n} queens: ", "[12:00:0{i}] ", "Solution {i} = "]
SUFFIXES = ["", "", "", "", " ", ";", ".", " (valid)", "  # ok"]
BRACKETS = ["", "", "()", "[]", "[]", "{}", "<>", '""']
SEPARATORS = [" ", ", ", ",", "  ", "\t", ";", "; ", " | ", "-"]
NUMBERS = ["{}", "{}", "{}", "{}", "{:2}", '"{}"', "{}.0", "np.int64({})", "Some({})"]
PAIRS = ["({r}, {c})", "[{r},{c}]", "{r}/{c}", "{r}:{c}", "queen({r},{c})", "({r} . {c})", "{r} -> {c}",
         '{{"row": {r}, "col": {c}}}', "x{r}={c}", "({letter},{r})"]
PAIR_LINES = PAIRS[:8] + ["{r} {c}", "{r},{c}", "Row {r}: column {c}", "q[{r}] = {c}", "column {c}, row {r}",
                          "Queen {k} at row {r} column {c}", "[{r}] => {c}"]
CELLS = [("Q", ".", "."), ("Q", "-", "-"), ("Q", "_", "_"), ("1", "0", "0"), ("X", "O", "O"), ("*", ".", "."),
         ("x", "-", "-"), ("♛", "□", "■"), ("Q", ".", "#"), ("@", "+", "+"), ("👑", "⬜", "⬛"), ("#", "_", "_")]
# A row's start, the cell, what parts the cells, and the row's end.
ROWS = [("", "{}", "", ""), ("", "{}", " ", ""), (" ", "{}", "  ", " "), ("|", "{}", "|", "|"), ("", "{}", ",", ""),
        ("| ", "{}", " | ", " |"), ("[", "{}", ", ", "]"), ("", "[{}]", "", ""), ("[", "'{}'", ", ", "]"),
        ("", "{}", "\t", ""), ("{k} ", "{}", " ", ""), ("| ", "{}", " ", " |"), ('"', "{}", "", '",')]


def some_solutions(chance, n, count):
    """By backtracking in a random order."""
    def extend(columns):
        if len(columns) == n:
            return columns
        free = [c for c in chance.sample(range(n), n)
                if all(abs(c - other) not in (0, len(columns) - r) for r, other in enumerate(columns))]
        return next((found for c in free if (found := extend(columns + [c]))), None)

    return [extend([]) for _ in range(count)]


def damaged(chance, columns, numbered):
    """One small change, as the rows' entries: a column, None for no queen, or any text."""
    n = len(columns)
    while True:
        entries = list(columns)
        row, other = chance.sample(range(n), 2)
        how = chance.choice(["move", "swap", "drop", "double"] + (["NaN", "-1", "2.5", "", "99"] if numbered else []))
        if how == "move":
            entries[row] = columns[other]
        elif how == "swap":
            entries[row], entries[other] = columns[other], columns[row]
        else:
            entries[row:row + 1] = [] if how == "drop" else [columns[row]] * 2 if how == "double" else [how]
        if how != "swap" or not is_solution(entries):
            return entries


# ---- Each kind chooses its parts once, and returns a function that prints with them ----

def as_line(chance, print_body, separators=SEPARATORS):
    label, suffix = chance.choice(LABELS), chance.choice(SUFFIXES)
    brackets, separator = chance.choice(BRACKETS), chance.choice(separators)
    return lambda entries, facts: (label.format(**facts) + brackets[:1] + separator.join(print_body(entries, facts))
                                   + brackets[1:] + suffix + "\n")


def written(entry, base):
    return entry if isinstance(entry, str) else entry + base


def numbers(chance, n):
    base, field = chance.randrange(2), chance.choice(NUMBERS)
    return as_line(chance, lambda entries, _: [field.format(written(e, base)) if e != "" else e for e in entries],
                   SEPARATORS[1:3] if field == "{:2}" else SEPARATORS), True


def wrapped_numbers(chance, n):
    base, start = chance.randrange(2), chance.choice(["[\n  ", "all = [\n  ", "{\n  "])
    return lambda entries, _: (start + ",\n  ".join(str(written(e, base)) for e in entries)
                               + ("\n}\n" if "{" in start else "\n]\n")), True


def digits(chance, n):
    base = chance.randrange(2) if n < 10 else 0
    if n > 10:
        return numbers(chance, n)
    return as_line(chance, lambda entries, _: [str(e + base) for e in entries], [""]), False


def pair_printer(chance, shapes):
    base, shape = chance.randrange(2), chance.choice(shapes)
    base |= "letter" in shape
    return lambda entries, _: [shape.format(r=r + base, c=written(e, base), k=r + 1, letter=chr(65 + e) if "letter" in shape else "")
                               for r, e in enumerate(entries)], "letter" not in shape


def pairs(chance, n):
    printer, numbered = pair_printer(chance, PAIRS)
    return as_line(chance, printer, [" ", ", ", ","]), numbered


def pair_lines(chance, n):
    printer, numbered = pair_printer(chance, PAIR_LINES)
    return lambda entries, facts: "\n".join(printer(entries, facts)) + "\n\n", numbered


def names(chance, n):
    piece = chance.choice(["", "", "Q"])
    return as_line(chance, lambda entries, _: [f"{piece}{chr(97 + e)}{len(entries) - r}" for r, e in enumerate(entries)],
                   [" ", ", "]), False


def fen(chance, n):
    label, tail = chance.choice(["", "", "FEN: ", "{i}: "]), chance.choice(["", " w - - 0 1"])
    return lambda entries, facts: (label.format(**facts) + "/".join(f"{e or ''}Q{n - 1 - e or ''}" for e in entries)
                                   + tail + "\n"), False


def rows_of(n, entries, cells, row_parts):
    start, cell, gap, end = row_parts
    return [start.format(k=r + 1) + gap.join(cell.format(cells[0] if c == e else cells[1 + (r + c) % 2]) for c in range(n)) + end
            for r, e in enumerate(entries)]


def grid(chance, n):
    cells, row_parts = chance.choice(CELLS), chance.choice(ROWS)
    if row_parts[2] in ("|", " | ", ",") and chance.random() < 0.4:
        cells = (cells[0], " ", " ")
    if row_parts[2] in (" ", ", ") and chance.random() < 0.15:
        cells = chance.choice([("True", "False", "False"), ("1.", "0.", "0.")])
    border = "+" + "---+" * n + "\n" if "|" in row_parts[2] and chance.random() < 0.6 else ""
    heading = "  " + " ".join(map(str, range(1, n + 1))) + "\n" if "{k}" in row_parts[0] else ""
    end = chance.choice(["", "\n", "\n"])
    return lambda entries, _: (heading + border + "".join(row + "\n" + border for row in rows_of(n, entries, cells, row_parts))
                               + end), False


def grid_in_a_line(chance, n):
    cells, row_parts = chance.choice(CELLS[:4]), chance.choice([('"', "{}", "", '"'), ("", "{}", "", ""), ROWS[6], ROWS[8]])
    label = chance.choice(LABELS)
    return lambda entries, facts: label.format(**facts) + "[" + ", ".join(rows_of(n, entries, cells, row_parts)) + "]\n", False


def tuple_and_board(chance, n):
    above, below = chance.choice([numbers, names])(chance, n)[0], grid(chance, n)[0]
    return lambda entries, facts: above(entries, facts) + below(entries, facts), False


KINDS = [numbers, numbers, numbers, wrapped_numbers, digits, pairs, pairs, pair_lines, names, fen, grid, grid, grid,
         grid_in_a_line, tuple_and_board]


def saved(chance, text):
    """In one of the ways that do not matter."""
    return chance.choice([text.encode()] * 6 + [
        text.replace("\n", "\r\n").encode(), text.encode("utf-8-sig"), text.encode("utf-16"),
        text.upper().encode(), text.replace("\n", "\n\n").encode(), text.rstrip("\n").encode()])


@dataclasses.dataclass
class File:
    name: str
    n: int
    count: int
    correct: bool
    text: str

    def __str__(self):
        return f"{'a correct' if self.correct else 'a wrong'} file with N = {self.n}:\n{self.text}"


def some_file(chance, name):
    n, count = chance.choice([4, 4, 5, 6, 7, 8, 8, 9, 10, 12, 16]), chance.choice([1, 2, 2, 3, 5])
    printer, numbered = chance.choice(KINDS)(chance, n)
    solutions = some_solutions(chance, n, count)
    correct = count == 1 or chance.random() < 0.5  # alone, a damaged solution may be a smaller one
    if not correct:
        victim = chance.randrange(count)
        solutions[victim] = damaged(chance, solutions[victim], numbered)
    chatter = chance.choice(CHATTER)
    text = chance.choice(TITLES + [chance.choice(PROMPTS)] * 2).format(n=n, count=count)
    for i, entries in enumerate(solutions):
        facts = {"i": i + 1, "n": n, "count": count}
        text += chatter.format(**facts) + printer(entries, facts)
    data = saved(chance, text + chance.choice(FOOTERS).format(count=count))
    pathlib.Path(name).write_bytes(data)
    return File(name, n, count, correct, data.decode("utf-16" if data[0] > 0xFD else "utf-8"))


def verdicts(build, size, files):
    """For each file its numbers of valid and invalid solutions, or None if it was refused."""
    out = build.run([*size, "--check", *(file.name for file in files), files[0].name]).out
    found = {name: (int(valid), int(invalid))
             for name, valid, invalid in re.findall(r"^(\w+): (\d+) valid, (\d+) invalid$", out, re.M)}
    return [found.get(file.name) for file in files]


def judge_file(file, old, new):
    def is_right(verdict):
        return verdict == (file.count, 0) if file.correct else verdict is None or verdict[1] > 0

    if is_right(new):
        return "right in both" if is_right(old) else "mended"
    assert new is None and not is_right(old), f"was {old}, now {new}"
    return "refused, where the release was not right either"


def as_parameters(chance, squares):
    letting, gap = chance.choice(["", "letting "]), chance.choice([",", ", ", ",\n"])
    lists = {name: gap.join(f"[{r + base},{c + base}]" for r, row in enumerate(squares) for c, square in enumerate(row)
                            if square == symbol) for name, symbol, base in [("blocks", "#", 1), ("init", "Q", 0)]}
    return f"{letting}n = {len(squares)}\n" + "".join(f"{letting}{name} = [{lists[name]}]\n" for name in lists)


def some_puzzle(chance, name):
    """Writes a grid or parameters, and returns it as --show prints it."""
    n = chance.randint(2, 12)
    squares = [[chance.choice("Q#" + "." * 3 * n) for _ in range(n)] for _ in range(n)]
    shown = "".join(" ".join(row) + "\n" for row in squares)
    if chance.random() < 0.2:
        text = as_parameters(chance, squares)
        pathlib.Path(name).write_bytes(saved(chance, text))
        return name, shown, text
    symbols = {"Q": chance.choice("QQq♛" + "1" * (shown.count("Q") <= n)), "#": "#", ".": chance.choice("..-_0")}
    start, cell, gap, end = chance.choice(ROWS)
    if gap in ("|", " | ", ",", "\t") and chance.random() < 0.4:
        symbols["."] = " " * (gap == "|")
    border = "+" + "---+" * n + "\n" if "|" in gap and chance.random() < 0.5 else ""
    text = chance.choice(TITLES + ["Puzzle 2/2\n"]).format(n=n, count=n) + border + "".join(
        start.format(k=r + 1) + gap.join(cell.format(symbols[s]) for s in row) + end + "\n" + border
        for r, row in enumerate(squares))
    pathlib.Path(name).write_bytes(saved(chance, text + chance.choice(["", "\n", "# the end\n"])))
    return name, shown, text


def judge_puzzle(comparison, name, shown, text):
    """The first release has no --show, so it is asked for its solutions."""
    new = comparison.today.run(["-p", name, "--show"])
    if new.out == shown:
        return "a puzzle that is read rightly"
    assert new.status == 2, f"it was read as\n{new.out}"
    old = comparison.release.run(["-p", name, "-t"])
    assert old[:2] != comparison.today.run(["-p", "-", "-t"], shown.encode())[:2], new.err
    return "a puzzle that is refused, where the release was not right either"


def compare(comparison):
    chance = comparison.chance
    files = [some_file(chance, f"f{i}") for i in range(FILES * comparison.scale)]
    with_size = [[file for file in files[::2] if file.n == n] for n in range(17)]
    cases = []
    for size, group in [([], files[1::2]), *(([str(n)], group) for n, group in enumerate(with_size))]:
        for batch in (group[i:i + BATCH] for i in range(0, len(group), BATCH)):
            cases += zip(batch, verdicts(comparison.release, size, batch), verdicts(comparison.today, size, batch))
    comparison.each(lambda case: judge_file(*case), cases, lambda case: case[0])
    puzzles = [some_puzzle(chance, f"p{i}") for i in range(PUZZLES * comparison.scale)]
    comparison.each(lambda case: judge_puzzle(comparison, *case), puzzles, lambda case: case[2])
