"""Spending Vitae."""

from collections.abc import Iterator
from dataclasses import dataclass

from pyrules.engine import Before, Text, say
from pyrules.nwod.base.character import Character


@dataclass
class SpendingVitae(Before):
    """A character is about to spend so much Vitae."""

    character: Character
    points: int


def cannot_spend_vitae(who: Character, points: int) -> Iterator[Text]:
    if not who.sheet.vitae:
        yield say("nwod.celerity.no_vitae")
    elif who.sheet.vitae < points:
        yield say("nwod.vitae.too_little", needed=points, left=who.sheet.vitae)
    else:
        yield from who.world.before(SpendingVitae(who, points)).refusals


def spend_vitae(who: Character, points: int) -> None:
    who.sheet.vitae = max(0, who.sheet.vitae - points)
    who.turn.vitae += points
