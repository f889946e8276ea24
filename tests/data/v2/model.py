"""Format version 2, straight from docs/formats.md. It shares nothing with the product.

Run in this folder, it makes board.records and board.checkpoint from board.txt. The tests do not run it.
"""
import collections, itertools, struct, zlib

grid = [line.split() for line in open("board.txt")]
n = len(grid)
free = {(r, c) for r in range(n) for c in range(n) if grid[r][c] != "#"}
queens = {}


def place(r, c):
    queens[r] = c
    free.difference_update({(a, b) for a, b in free if (a, b) != (r, c)
                            and (a == r or b == c or abs(a - r) == abs(b - c))})


for r, c in [s for s in free if grid[s[0]][s[1]] == "Q"]:
    place(r, c)
for _, side, line in itertools.product(range(n), (0, 1), range(n)):
    squares = [s for s in free if s[side] == line]
    if len(squares) == 1:
        place(*squares[0])
masks = [sum(1 << c for c in range(n) if (r, c) not in free) for r in range(n)]
rows = [r for r in range(n) if r not in queens]
values = collections.Counter()


def visit(placed):
    if len(placed) == len(rows):
        values[frozenset(r for r, c in placed if (r + c) % 2 == 0)] += 1
        return
    r = rows[len(placed)]
    for c in range(n):
        if (r, c) in free and all(c != b and abs(c - b) != r - a for a, b in placed):
            visit(placed + [(r, c)])


def subsets(parity, size):
    lines = [r for r in rows if r % 2 == parity]
    return sorted(itertools.combinations(lines, size), key=lambda s: sum(1 << r for r in s))


visit([])
units = []
evens = len([r for r in rows if r % 2 == 0])
odd_columns = len([c for c in range(1, n, 2) if c not in queens.values()])
for size in range(max(0, evens - odd_columns), evens + 1):
    sets = subsets(0, size)
    for first in range(0, len(sets), 32):
        units += [values[frozenset(even + odd)] for odd in subsets(1, odd_columns - evens + size)
                  for even in sets[first:first + 32]]
assert sum(units) == sum(values.values())

board = "/".join("%x" % mask for mask in masks)
with open("board.records", "w") as out:
    for part in range(1, 6):
        total = sum(units[part - 1::5])
        crc = zlib.crc32(f"2 {n} {part} 5 {total} {board}".encode())
        out.write(f'{{"nqueens_shard":2,"n":{n},"board":"{board}","part":{part},"parts":5,'
                  f'"sum":"{total}","crc32":{crc}}}\n')

done = [i for i in range(len(units)) if i * i % 7 < 2]
head = b"nqueens\n" + struct.pack("<5IQ", 2, n, 1, 1, len(units), sum(units[i] for i in done))
body = struct.pack(f"<{n}I", *masks) + sum(1 << i for i in done).to_bytes((len(units) + 7) // 8, "little")
with open("board.checkpoint", "wb") as out:
    out.write(head + struct.pack("<I", zlib.crc32(head)) + body
              + struct.pack("<I", zlib.crc32(body) ^ zlib.crc32(head)))
print(len(units), "units,", sum(units), "solutions")
