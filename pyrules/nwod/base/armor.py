"""How armour is written, and what it covers."""

import re
from collections.abc import Collection
from typing import NamedTuple

from pyrules.engine import Text, say, signed
from pyrules.errors import RulesError
from pyrules.nwod.base.locations import HitLocation, Location

VEST: tuple[Location, ...] = ("torso", "heart")

_RATING = r"([0-9]{1,2})"
_PENALTY = r"[-−–—]? ?([0-9]{1,2})"
_NOTATION = re.compile(rf"{_RATING} ?/ ?{_RATING}(?: ?/ ?{_PENALTY}(?: ?, ?{_PENALTY})?)?")


class Armor(NamedTuple):
    ballistic: int = 0
    general: int = 0
    defense: int = 0
    speed: int = 0

    @classmethod
    def read(cls, text: str) -> "Armor":
        """Parse `4/2/-1,0`, or only `4/2`. The last two are penalties, with or without a minus."""
        match = _NOTATION.fullmatch(" ".join(text.split()))
        if not match:
            raise RulesError("", "armor")
        ballistic, general, defense, speed = map(int, match.groups("0"))
        return cls(ballistic, general, -defense, -speed)

    def in_words(self) -> Text:
        return say(
            "nwod.armor.labelled",
            ballistic=self.ballistic,
            general=self.general,
            defense=signed(self.defense) if self.defense else 0,
            speed=signed(self.speed) if self.speed else 0,
        )


def protects(covers: Collection[HitLocation], location: HitLocation) -> bool:
    """Whether armour over these locations stops a hit. An unaimed one lands on the torso."""
    return location in covers or (location == "unaimed" and "torso" in covers)
