"""The units of format version 1, straight from docs/formats.md, with sets as strings of 0 and 1.

It shares nothing with the product, and made the two tables beside it. The tests do not run it.
    python3 units_model.py units > units.txt      N, the number of units, and a CRC-32 of them
    python3 units_model.py values > values.txt    N and each unit's value, from listing solutions
"""
import functools, itertools, struct, sys, zlib

FLIP = str.maketrans("01", "10")


def number(s):
    return int(s[::-1] or "0", 2)


def turns(s):
    return [s[i:] + s[:i] for i in range(len(s) or 1)]


def family(s, n):
    images = [s, s[::-1]] + ([s.translate(FLIP), s[::-1].translate(FLIP)] if n % 2 == 0 else [])
    return {t for image in images for t in turns(image)}


@functools.cache
def rank(half, n):
    return min(map(number, family(half, n)))


@functools.cache
def key(half, n, ranked):
    return half.count("1"), rank(half, n) if ranked else min(map(number, turns(half))), number(half)


def units(n):
    """Yields (steps, weight) in order."""
    halves = [sorted(("".join(s) for s in itertools.product("01", repeat=(n + 1 - p) // 2)),
                     key=lambda s: key(s, n, p == 0 or n % 2 == 0)) for p in (0, 1)]
    for (size, least), group in itertools.groupby(halves[0], lambda s: key(s, n, True)[:2]):
        evens = [e for e in group if n % 2 == 1 or number(e) == least]
        for odd, even in itertools.product((o for o in halves[1] if o.count("1") == size - n % 2), evens):
            rows = "".join(map("".join, itertools.zip_longest(even, odd, fillvalue="")))
            if n % 2 == 0 and rank(odd, n) <= least:
                orbit = family(rows, n)
                if rows == min((r for r in orbit if r[::2] == even), key=number):
                    steps = turns(rows)[:len(set(turns(rows)))]
                    yield steps, len(orbit) // len(steps)
            elif n % 2 == 1 and "0" not in rows:
                yield [rows], 1
            elif n % 2 == 1 and rows[-1] != rows[-2]:
                steps = [rows]
                while steps[-1][0] == steps[-1][1]:
                    steps.append(steps[-1][2:] + steps[-1][:2])
                if number(rows) <= number(steps[-1][::-1]):
                    yield steps, 1 if rows == steps[-1][::-1] else 2


def solutions(n, state=()):
    if len(state) == n:
        yield state
    for c in range(n):
        if all(c != q and abs(c - q) != len(state) - r for r, q in enumerate(state)):
            yield from solutions(n, state + (c,))


def values(n):
    dark = {}
    for s in solutions(n):
        rows = "".join(str((r + c + 1) % 2) for r, c in enumerate(s))
        dark.setdefault(rows, []).append("".join(rows[s.index(c)] for c in range(n)))
    for steps, weight in units(n):
        limit, total = rank(steps[0][::2], n), 0
        for columns in (c for rows in steps for c in dark.get(rows, [])):
            even = columns[::2]
            top = rank(even, n) if n % 2 == 1 else max(rank(even, n), rank(columns[1::2], n))
            mirror = (number(even) <= number(even[::-1])) + (number(even) < number(even[::-1]))
            total += ((top <= limit) + (top < limit)) * (mirror if n % 2 == 1 else 1)
        yield weight * total


for n in range(1, 29 if sys.argv[1] == "units" else 12):
    if sys.argv[1] == "units":
        data = b"".join(struct.pack("<IBB", number(s[0]), len(s), w) for s, w in units(n))
        print(n, len(data) // 6, zlib.crc32(data), flush=True)
    else:
        print(n, *values(n))
