"""Applying an attack's damage, and N13's knockout and stake, which follow from it."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from pyrules.engine import Offer, Play, Step, say
from pyrules.model import HIDDEN, Id, Model
from pyrules.nwod.character import Character, NwodAction, storyteller_rolls
from pyrules.nwod.damage import Hit
from pyrules.nwod.health import put_out, stay_conscious, take
from pyrules.nwod.locations import HEAD
from pyrules.nwod.sheet import Gear, Wounds
from pyrules.nwod.wounds import Damage

KNOCKOUT = 5
STAKE = 5


class Blow(Model):
    """What an attack will do to one creature, once it is applied."""

    token: Id
    damage: Wounds
    knockout: bool = False
    staked: bool = False
    dazed: Literal["stunned", "blind"] | None = None

    @classmethod
    def to(cls, victim: Character, damage: Damage) -> "Blow":
        return cls(token=victim.id, damage=Wounds.of(damage))

    @property
    def matters(self) -> bool:
        return bool(self.damage.as_damage().total or self.knockout or self.dazed)


def knocks_out(hit: Hit, victim: Character, successes: int, damage: Damage) -> bool:
    """Whether it calls for the Stamina roll."""
    a_blow = hit.weapon.kind not in {"firearm", "bow"} and victim.world.plays("N13")
    force = damage.total if hit.options.knockout == "damage" else successes
    return a_blow and hit.place in HEAD and not victim.sheet.vampire and force >= KNOCKOUT


def can_stake(weapon: Gear, victim: Character) -> bool:
    pointed = weapon.wooden and weapon.kind in {"blade", "bow"}
    return pointed and victim.sheet.vampire and victim.world.plays("N13")


def taken(victim: Character, damage: Damage) -> Step:
    key = "nwod.damage.taken" if damage.total else "nwod.damage.unhurt"
    return Step("N9", key, tone="result", who=victim, damage=damage)


def offer_to_apply(attacker: Character, blows: Sequence[Blow]) -> Iterator[Offer]:
    if blows := [blow for blow in blows if blow.matters]:
        yield Offer(say("nwod.apply.name"), Apply, attacker, to=attacker, blows=blows)


class Apply(NwodAction):
    id = "nwod.apply"
    place = "offer"

    blows: Annotated[list[Blow], HIDDEN] = Field(max_length=1000)

    def veiled(self) -> bool:
        return storyteller_rolls(self.world)

    def play(self) -> Play:
        for blow in self.blows:
            victim = self.world.find(blow.token)
            if victim and victim.has_sheet:
                yield from _land(blow, victim)


def _land(blow: Blow, victim: Character) -> Play:
    yield from take(victim, blow.damage.as_damage())
    if blow.staked and "dead" not in victim.statuses:
        put_out(victim, "immobilised")
        yield Step("N13", "nwod.apply.staked", tone="result", who=victim)
    if blow.dazed and not victim.is_down:
        victim.statuses.add(blow.dazed)
        yield Step("N10", f"nwod.apply.{blow.dazed}", tone="result", who=victim)
    if blow.knockout and not victim.is_down:
        yield Step("N13", "nwod.apply.knockout", who=victim)
        yield from stay_conscious(victim, "knockout", "N13")
