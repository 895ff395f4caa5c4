"""Dice pools built face by face in icepool, to check the closed formulas against."""

from icepool import Die

FACES = range(1, 11)
DRAMATIC = -1000


def successes_of(pool, again=10, rote=False, depth=12, dramatic=0):
    """Exact up to `depth` successes. A dramatic failure counts as `dramatic`."""
    target = 8 if pool > 0 else 10
    adding = 11 if again is None else max(again, target)
    added = Die([int(face >= target) for face in FACES])
    for _ in range(depth):
        added = Die([1 + added if face >= adding else int(face >= target) for face in FACES])

    def first(face):
        if face >= target:
            return 1 + added if face >= adding else 1
        if pool <= 0 and face == 1:
            return dramatic
        return added if rote else 0

    return max(1, pool) @ Die([first(face) for face in FACES])
