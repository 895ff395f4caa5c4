"""N1: the exact odds of a pool."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count, pairwise, takewhile
from math import comb

_SIDES = 10
_SUCCEEDING = 3
_NEGLIGIBLE = 1e-12


@lru_cache(maxsize=4096)
def at_least(successes: int, pool: int, again: int = 10) -> Fraction:
    """The chance of so many successes or more.

    Each die that succeeds starts a run, which a roll ends unless it earns another die. `runs` of
    them reach the number unless all have ended within its first `successes - 1` rolls.
    """
    if successes <= 0:
        return Fraction(1)
    if pool <= 0:
        return Fraction(1, _SIDES**successes)
    going_on, rolls = _SIDES + 1 - again, successes - 1
    ways = unfinished = 0
    for runs in range(1, pool + 1):
        if (ended := runs - 1) <= rolls:
            endings = comb(rolls, ended) * (_SIDES - going_on) ** ended
            unfinished += endings * going_on ** (rolls - ended)
        starts = comb(pool, runs) * _SUCCEEDING**runs * (_SIDES - _SUCCEEDING) ** (pool - runs)
        ways += starts * unfinished
    return Fraction(ways, _SIDES ** (pool + rolls))


@lru_cache(maxsize=256)
def spread(pool: int, again: int = 10) -> Sequence[float]:
    """The chance of each number of successes, from none up to where it no longer matters."""
    tails = (float(at_least(successes, pool, again)) for successes in count())
    return tuple(a - b for a, b in pairwise([*takewhile(lambda t: t > _NEGLIGIBLE, tails), 0]))


def less(mine: Sequence[float], theirs: Sequence[float]) -> Sequence[float]:
    """The spread of one roll's successes after each of another's has cancelled one."""
    left = [
        sum(a * b for a, b in zip(mine[margin:], theirs, strict=False))
        for margin in range(1, len(mine))
    ]
    return [1 - sum(left), *left]


def reaching(successes: int, chances: Sequence[float]) -> Fraction:
    """The chance of so many or more in a spread."""
    return Fraction(sum(chances[successes:]))
