"""Levels and experience, in whole numbers: with floats, 700 XP at Resolve 4 would come to 979."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from pyrules.errors import RulesError
from pyrules.model import Whole

# fmt: off
THRESHOLDS = (
    0, 300, 900, 2_700, 6_500, 14_000, 23_000, 34_000, 48_000, 64_000, 85_000, 100_000,
    120_000, 140_000, 165_000, 195_000, 225_000, 265_000, 305_000, 355_000,
)
# fmt: on
PERCENT_PER_RESOLVE = 10
MAX_RESOLVE = 10

Level = Annotated[Whole, Field(ge=1, le=20)]
Experience = Annotated[Whole, Field(ge=0, le=10**12)]
ResolvePoints = Annotated[Whole, Field(ge=0, le=MAX_RESOLVE)]


class Progress(NamedTuple):
    level: int
    xp: int


def earned_level(progress: Progress, table: Sequence[int] = THRESHOLDS) -> int:
    """Levels earned by XP count, even if they have not been taken."""
    return max(progress.level, bisect_right(table, progress.xp))


def milestone(progress: Progress, table: Sequence[int] = THRESHOLDS) -> Progress:
    """One level more, keeping the share of progress made within the level."""
    level = earned_level(progress, table)
    if level >= len(table):
        raise RulesError("level", "top_level")
    if level + 1 == len(table):
        return Progress(level + 1, table[level])
    start, end, next_end = table[level - 1 : level + 2]
    made = max(0, progress.xp - start)
    return Progress(level + 1, end + made * (next_end - end) // (end - start))


def xp_bonus(resolve: int) -> int:
    """In per cent."""
    return resolve * PERCENT_PER_RESOLVE


def with_percent(amount: int, percent: int) -> int:
    """That many per cent more, rounded down."""
    return amount * (100 + percent) // 100


def award_xp(amount: int, resolve: int) -> int:
    return with_percent(amount, xp_bonus(resolve))
