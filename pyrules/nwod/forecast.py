"""What an attack is likely to do, before it is rolled."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from pyrules.nwod import odds
from pyrules.nwod.damage import Body, Hit

_MOST_SUCCESSES = 400
_TOO_RARE_TO_SHOW = 1e-7


class Forecast(NamedTuple):
    to_hit: Fraction
    wounds: Sequence[float]
    """The bashing, lethal and aggravated to expect, misses included."""


def forecast(hit: Hit, body: Body, chances: Sequence[float]) -> Forecast:
    """`chances` holds that of each number of successes."""
    bashing = lethal = aggravated = 0.0
    for successes, chance in enumerate(chances):
        if chance < _TOO_RARE_TO_SHOW:
            continue
        harm = hit.harm(successes, body)
        bashing += chance * harm.bashing
        lethal += chance * harm.lethal
        aggravated += chance * harm.aggravated
    return Forecast(odds.reaching(1, chances), (bashing, lethal, aggravated))


def successes_needed(hit: Hit, body: Body, points: int) -> int | None:
    """The fewest that deal so many points; None if shelter stops the weapon."""
    enough = (s for s in range(1, _MOST_SUCCESSES) if hit.harm(s, body).total >= points)
    return None if hit.shelter > hit.weapon.damage else next(enough, None)
