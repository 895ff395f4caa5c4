"""Aiming at a part of the body costs dice."""

from pyrules.engine import say
from pyrules.nwod.base.locations import HitLocation
from pyrules.nwod.base.pools import reason
from pyrules.nwod.base.strike import CalledShot
from pyrules.nwod.rules.modifiers.switch import rule

_DICE: dict[HitLocation, int] = {
    "unaimed": 0,
    "torso": -1,
    "arm": -2,
    "leg": -2,
    "head": -3,
    "heart": -3,
    "hand": -4,
    "eye": -5,
    "temple": -5,
}


@rule.on(CalledShot)
def take_dice(shot: CalledShot) -> None:
    location = say(f"nwod.value.{shot.location}")
    # Stored cards call this argument `place`.
    shot.add_dice(_DICE[shot.location], reason("called_shot", place=location))
