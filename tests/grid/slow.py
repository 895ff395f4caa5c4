"""The geometry done the slow, obvious way, cell by cell."""

from fractions import Fraction
from itertools import product
from math import floor

HEX_STEPS = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]


def axis(start, size):
    if size < 1:
        return [floor(start + size / 2)]
    return [floor(start + 0.5) + i for i in range(round(size))]


def layers(token):
    return axis(token.elevation / 5, token.width if token.depth is None else token.depth)


def ground(token):
    return list(product(axis(token.x, token.width), axis(token.y, token.height)))


def cubes(token, cells=None):
    return [(*cell, z) for cell in cells or ground(token) for z in layers(token)]


def square_steps(a, b, diagonals=0):
    """Walk from one cube to another; give the cost in cells and the count of diagonals."""
    cost = 0
    while a != b:
        step = [(q > p) - (q < p) for p, q in zip(a, b, strict=True)]
        diagonal = sum(map(abs, step)) > 1
        diagonals += diagonal
        cost += 2 if diagonal and diagonals % 2 == 0 else 1
        a = tuple(p + d for p, d in zip(a, step, strict=True))
    return cost, diagonals


def hex_steps(a, b):
    q, r = a[0] - b[0], a[1] - b[1]
    return (abs(q) + abs(r) + abs(q + r)) // 2


def crosses(start, end, wall):
    """Whether a line and a wall cross, strictly inside both."""
    (x, y), (u, v) = start, wall.from_
    dx, dy, du, dv = end[0] - x, end[1] - y, wall.to[0] - u, wall.to[1] - v
    slant = dx * dv - dy * du
    if not slant:
        return False
    on_line = ((u - x) * dv - (v - y) * du) / slant
    on_wall = ((u - x) * dy - (v - y) * dx) / slant
    return 0 < on_line < 1 and 0 < on_wall < 1


def passes_through(start, end, token):
    """Cut a line at each face of a box, and look whether the middle of a piece is inside."""
    spans = [axis(token.x, token.width), axis(token.y, token.height), layers(token)]
    faces = [(span[0], span[-1] + 1) for span in spans]
    axes = list(zip(start, end, faces, strict=True))
    if any(max(a, b) <= low or min(a, b) >= high for a, b, (low, high) in axes):
        return False
    axes = [(Fraction(a), Fraction(b), both) for a, b, both in axes]
    cuts = {(face - a) / (b - a) for a, b, both in axes if a != b for face in both}
    cuts = sorted({0, 1} | {cut for cut in cuts if 0 < cut < 1})
    return any(
        all(low < a + (b - a) * (cuts[i] + cuts[i + 1]) / 2 < high for a, b, (low, high) in axes)
        for i in range(len(cuts) - 1)
    )
