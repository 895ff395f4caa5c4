"""N8: what the situation adds to an attack, and how much of it the map can tell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isinf
from typing import Literal, NamedTuple

from pyrules.engine import say
from pyrules.nwod import concealment
from pyrules.nwod.character import Character
from pyrules.nwod.concealment import GRADES, Concealed, Grade, concealment_of
from pyrules.nwod.dice import Modifier, modifier
from pyrules.nwod.holds import grapple_of
from pyrules.nwod.human_shield import shield_of
from pyrules.nwod.locations import Place
from pyrules.nwod.sheet import Gear
from pyrules.nwod.shelter import shelter_between

Band = Literal["short_range", "medium_range", "long_range", "out_of_range"]
Fire = Literal["single_shot", "short_burst", "medium_burst", "long_burst"]

ALL_OUT = 2
OFF_HAND = -2
CALLED_SHOT: dict[Place, int] = {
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
_RANGE: dict[Band, int] = {"short_range": 0, "medium_range": -2, "long_range": -4}
_PRONE_NEAR, _PRONE_FAR = 2, -2
_BYSTANDER, _GRAPPLING_BYSTANDER = -2, -4


class Burst(NamedTuple):
    dice: int
    rounds: int
    targets: int | None


BURSTS: dict[Fire, Burst] = {
    "single_shot": Burst(dice=0, rounds=1, targets=1),
    "short_burst": Burst(dice=1, rounds=3, targets=1),
    "medium_burst": Burst(dice=2, rounds=10, targets=3),
    "long_burst": Burst(dice=3, rounds=20, targets=None),
}


def band_of(weapon: Gear, yards: float) -> Band:
    if not weapon.short_range and not isinf(yards):
        return "short_range"
    limits = zip(_RANGE, weapon.ranges, strict=True)
    return next((band for band, limit in limits if yards <= limit), "out_of_range")


def bystanders(
    shooter: Character, target: Character, aimed_at: Sequence[Character]
) -> list[Character]:
    """Whoever is fighting the target hand to hand, and is not being shot at as well."""
    grapple = grapple_of(target)
    return [
        each
        for each in target.within(1)
        if each is not shooter and each not in aimed_at and shooter.world.viewer.sees(each.token)
        if (grapple and each.id in grapple.members)
        or (each.is_enemy_of(target) and not each.is_down and each.is_next_to(target))
    ]


@dataclass(frozen=True)
class Situation:
    """Between one attacker and one target."""

    adjacent: bool
    prone: bool = False
    range: Band = "short_range"
    concealment: Grade = "in_the_open"
    own_concealment: Grade = "in_the_open"
    shelter: int = 0
    spared: Sequence[Character] = ()

    @classmethod
    def in_melee(cls, target: Character) -> "Situation":
        return cls(adjacent=True, prone="prone" in target.statuses)

    @classmethod
    def of_shot(
        cls, shooter: Character, target: Character, weapon: Gear, aimed_at: Sequence[Character]
    ) -> "Situation":
        shield = shield_of(target)
        fighting = bystanders(shooter, target, aimed_at)
        durability, leans_out = shelter_between(shooter, target)
        own: list[Grade] = [shooter.recall(Concealed).grade, "partial" if leans_out else GRADES[0]]
        return cls(
            adjacent=shooter.is_next_to(target),
            prone="prone" in target.statuses,
            range=band_of(weapon, shooter.world.grid.to_yards(shooter.distance_to(target))),
            concealment=concealment_of(target, shooter, [*fighting, *aimed_at]),
            own_concealment=max(own, key=GRADES.index),
            shelter=durability,
            spared=[] if shield else fighting,
        )

    def modifiers(self) -> Iterator[Modifier]:
        yield Modifier(
            say(f"nwod.value.{self.range}"), _RANGE.get(self.range, _RANGE["long_range"])
        )
        yield modifier("concealment", concealment.penalty(self.concealment))
        yield modifier("own_concealment", concealment.firing_penalty(self.own_concealment))
        if self.prone:
            yield modifier("prone", _PRONE_NEAR if self.adjacent else _PRONE_FAR)
        for each in self.spared:
            dice = _GRAPPLING_BYSTANDER if grapple_of(each) else _BYSTANDER
            yield modifier("spared", dice, who=each)
