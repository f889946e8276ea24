"""Generated command lines: every mode, format and kind of board, and the refusals."""
import dataclasses
import pathlib
import re

from harness import is_solution

CASES = 3000
FORMATS = "tuple board plain csv json chess fen unicode svg grid".split()
STRAYS = ["-u", "-c", "-t", "-b", "--any", "--random", "--uniform", "--trace", "--stats",
          "--watch", "--show", "--generate", "--estimate", "--frequencies", "--check", "--merge",
          "--check-all", "--limit=0", "-l2", "--limit=x", "--skip=1", "--skip=-1", "--seed=1",
          "--within=0", "--within=5", "--delay=1", "-j0", "-j4097", "--engine=none", "--shard=0/2",
          "--shard=3/2", "--shard=1/2", "--checkpoint=", "--from=9,x", "--queen=z99", "--block=1",
          "--puzzle=absent", "--format=xml", "--format=json", "--lim", "-z", "--any=1", "--", "9"]
PAST_LIMITS = ["0", "-3", "8x", "1e1", "29", "29 -u", "129 -t", "129 --trace", "129 --stats", "130 -l 1",
               "100000001 --any", "27 --any -f chess", "10001 --any -b", "10001 --any -f svg",
               "11 -f svg", "1001 --estimate", "29 --frequencies", "29 --uniform", "3 --generate",
               "33 --generate", "10001 --show", "29 --shard 1/2", "4-29", "8-4", "0-4", "--merge",
               "--check-all", "18 --check-all", "-q b4", "", "-1"]


@dataclasses.dataclass
class Case:
    arguments: list
    n: int = 0
    queens: frozenset = frozenset()
    blocks: frozenset = frozenset()

    def __str__(self):
        return "nqueens " + " ".join(self.arguments)

    def has(self, *options):
        return any(argument.split("=")[0] in options for argument in self.arguments)

    def format(self):
        named = [a.split("=")[1] for a in self.arguments if a.startswith("--format=")]
        return named[0] if named else "board" if self.has("-b") else "tuple"


# ---- Boards ----

def some_solution(chance, n):
    """By min-conflicts, or any permutation where there is none."""
    columns = chance.sample(range(n), n)
    for _ in range(100 * n if n > 3 else 0):
        if is_solution(columns):
            break
        row = chance.randrange(n)
        attacks = [0] * n
        for other, column in enumerate(columns):
            for hit in {column, column + row - other, column - row + other}:
                if other != row and 0 <= hit < n:
                    attacks[hit] += 1
        least = min(attacks)
        columns[row] = chance.choice([c for c in range(n) if attacks[c] == least])
    return columns


def spell_as_options(chance, n, queens, blocks, base):
    arguments = [str(n)]
    first = []
    while chance.random() < 0.7 and sum(row == len(first) for row, _ in queens) == 1:
        first.append(next(column for row, column in queens if row == len(first)))
    if first:
        arguments.append("--from=" + ",".join(str(column + base) for column in first))
    for option, squares in ("--queen", queens - set(enumerate(first))), ("--block", blocks):
        for row, column in sorted(squares):
            chess = n <= 26 and chance.random() < 0.4
            arguments += [option, f"{chr(97 + column)}{n - row}" if chess
                          else f"{row + base},{column + base}"]
    return arguments


def spell_as_file(chance, n, queens, blocks, name):
    rows = [["Q" if (r, c) in queens else "#" if (r, c) in blocks else "." for c in range(n)]
            for r in range(n)]
    kinds = ["list"] + ["grid"] * (n > 1 and not queens & blocks) + ["fen"] * (n > 1 and not blocks)
    kind = chance.choice(kinds)
    if kind == "grid":
        gap = chance.choice(["", " ", ","])
        text = "".join(gap.join(row) + "\n" for row in rows)
    elif kind == "fen":
        text = re.sub(r"\.+", lambda run: str(len(run.group())), "/".join(map("".join, rows)))
    else:
        text = (f"letting n = {n}\nletting init = {sorted(map(list, queens))}\n"
                f"letting blocks = {sorted([r + 1, c + 1] for r, c in blocks)}\n")
    pathlib.Path(name).write_text(text)
    return ["--puzzle", name]


def some_board(chance, number, largest, base):
    """Empty, with queens that may clash, with blocked squares, crowded, or large and nearly full."""
    kind = chance.choice(["empty", "empty", "queens", "blocks", "both", "crowded", "nearly full"])
    n = chance.choice([14, 20, 27, 30, 70]) if kind == "nearly full" else chance.randint(1, largest)
    squares = [(row, column) for row in range(n) for column in range(n)]
    queens, blocks = set(), set()
    if kind == "nearly full":
        queens = set(chance.sample(list(enumerate(some_solution(chance, n))),
                                   n - chance.randint(0, largest)))
    if kind in ("queens", "both"):
        queens = set(chance.choices(squares, k=chance.randint(1, 2)))
    if kind in ("blocks", "both", "crowded"):
        blocks = set(chance.choices(squares, k=n * n // 2 if kind == "crowded" else 3))
    if kind != "empty" and chance.random() < 0.4:
        spelled = spell_as_file(chance, n, queens, blocks, f"board{number}")
    else:
        spelled = spell_as_options(chance, n, queens, blocks, base)
    return Case(spelled, n, frozenset(queens), frozenset(blocks))


# ---- Command lines ----

def some_mode(chance):
    """The largest board that it is quick on, and its options."""
    def maybe(*options):
        return [chance.choice(options)] if chance.random() < 0.5 else []

    limit = maybe(*(f"--limit={k}" for k in (1, 2, 7, 100, 10**6)))
    few = maybe("--limit=1", "--limit=5")
    seed = [f"--seed={chance.randrange(1000)}"]
    engine = maybe("--engine=auto", "--engine=backtrack", "--engine=portable")
    a_format = ["--format=" + chance.choice(FORMATS)]
    parts = chance.randint(1, 9)
    return chance.choice([
        (12, maybe("--engine=portable", "-u")),
        (9, ["-c"] + limit + engine + maybe("-u", "--format=csv", "--format=json")),
        (9, a_format + limit + maybe("-u")),
        (9, a_format + limit),
        (10, [chance.choice(["-t", "-b"])] + limit),
        (10, [f"--skip={chance.choice([0, 1, 5, 91, 700])}"] + limit + maybe(*a_format)),
        (12, ["--any"] + maybe(*a_format)),
        (12, ["--random"] + seed + few + maybe(*a_format)),
        (10, ["--uniform"] + seed + few + engine + maybe(*a_format)),
        (9, ["--frequencies"] + engine + maybe(*a_format, "--format=json", "--format=svg")),
        (10, ["--estimate"] + maybe(*seed, "--within=10", *a_format)),
        (12, ["--show"] + maybe(*a_format, "--format=fen")),
        (12, ["--generate"] + seed + maybe("--format=fen")),
        (6, ["--trace"] + few + maybe("-b")),
        (8, ["--stats"] + few + maybe("--format=json")),
        (12, [f"--shard={chance.randint(1, parts)}/{parts}"] + engine),
    ])


def some_case(chance, number):
    base = chance.random() < 0.25
    largest, options = some_mode(chance)
    case = some_board(chance, number, largest, base)
    if case.n > 14 and any(option.startswith("--shard") for option in options):
        options = ["-c"]
    if chance.random() < 0.04:
        case.arguments = [f"{chance.randint(1, 5)}{chance.choice(['-', '..'])}{largest}"]
    options += ["-1"] * base + chance.choice([[], [], ["-j1"], ["-j3"], ["--no-progress"]])
    if chance.random() < 0.15 and case.n <= 8:
        options.append(chance.choice(STRAYS))
    case.arguments = chance.choice([case.arguments + options, options + case.arguments])
    return case


def large_cases():
    for n in 65, 66, 129, 130, 1000, 1024, 1025, 20001:
        for options in ["--any"], ["--random", "--seed=3"], ["--any", "--format=json"]:
            yield Case([str(n), *options], n)
            yield Case([str(n), "-q", "0,5", "--block", "1,1", *options], n, {(0, 5)}, {(1, 1)})
    for line in ("15", "16 -u", "14 -q 3,5", "14 --block 0,0", "12 -t", "13 --skip 50000 -l 3",
                 "20 -l 1", "29 -l 2", "30 -l 20", "31 -l 20", "36 -q 35,0 -q 34,2 -q 33,4 -q 32,1 -q 31,3 -q 30,8 -l 3", "13 --frequencies", "17 --shard 2/5", "1-14 --format=csv",
                 "22 --estimate --within=5 --seed=1", "60 --estimate --within=10 --seed=1"):
        yield Case(line.split())


# ---- Answers that may differ from version to version ----

def solutions_in(text, case):
    """The columns, from 0, of each solution that was printed."""
    name, n = case.format(), case.n
    lines = [line for line in text.splitlines() if line]
    if name == "svg":
        given, *boards = (re.findall(r'"#queen" x="(\d+)" y="(\d+)"', part)
                          for part in text.split('"#board"/>'))
        return [[int(x) // 20 for x, y in sorted(given + board, key=lambda at: int(at[1]))]
                for board in boards]
    if name in ("unicode", "grid"):
        columns = [line.replace("♛", "Q").split().index("Q") for line in lines]
        return [columns[i:i + n] for i in range(0, len(columns), n)]
    if name == "chess":
        return [[ord(square[0]) - 97 for square in line.split()] for line in lines]
    if name == "fen":
        return [[int(rank.split("Q")[0] or 0) for rank in line.split("/")] for line in lines]
    return [[int(number) - case.has("-1") for number in re.findall(r"\d+", line)]
            for line in (lines[::n + 1] if name == "board" else lines)]


def check_draws(comparison, case, old, new):
    drawn = solutions_in(new.out, case)
    assert len(drawn) == len(solutions_in(old.out, case)) > 0, "another number of solutions"
    for columns in drawn:
        squares = set(enumerate(columns))
        assert len(columns) == case.n and is_solution(columns), f"{columns} is no solution"
        assert case.queens <= squares and not case.blocks & squares, f"{columns} ignores the board"


def check_estimate(comparison, case, old, new):
    (a, a_error), (b, b_error) = (map(float, re.fullmatch(r"(\S+) \+- (\S+)%\n", result.out).groups())
                                  for result in (old, new))
    assert abs(a - b) <= 5 * (a * a_error + b * b_error) / 100, "the estimates disagree"


def check_puzzle(comparison, case, old, new):
    assert comparison.release.run(["-p", "-"], new.out.encode()).out == "1\n", "not one solution"


VALID_WITHIN_A_VERSION = {"--any": check_draws, "--random": check_draws, "--uniform": check_draws,
                          "--estimate": check_estimate, "--generate": check_puzzle}


# ---- Intended differences: each lets today's build answer where the release refused ----

NEWLY_ANSWERED = [  # of a reason, and whether it applies to a case
    ("--any takes a kernel", lambda case: case.has("--any") and case.has("--engine")),
]


def judge(comparison, case):
    old, new = comparison.release.run(case.arguments), comparison.today.run(case.arguments)
    if old[:2] == new[:2]:
        return "refused by both" if old.status == 2 else "the same"
    for reason, applies in NEWLY_ANSWERED:
        if old.status == 2 and new.status in (0, 1) and applies(case):
            return "intended: " + reason
    for option, check in VALID_WITHIN_A_VERSION.items():
        if old.status == new.status == 0 and case.has(option):
            check(comparison, case, old, new)
            return "another valid answer, as a seed is repeatable only within a version"
    raise AssertionError(f"was {old[0]} {old.out[:200]!r} {old.err[:200]!r}\n"
                         f"    now {new[0]} {new.out[:200]!r} {new.err[:200]!r}")


def compare(comparison):
    cases = [some_case(comparison.chance, i) for i in range(CASES * comparison.scale)]
    cases += [*large_cases(), *(Case(line.split()) for line in PAST_LIMITS)]
    comparison.each(lambda case: judge(comparison, case), cases)
