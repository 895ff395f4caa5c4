"""The public `nwod.*` calculators."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from pyrules.errors import RulesError
from pyrules.model import Model, Whole
from pyrules.nwod import odds, wounds
from pyrules.nwod.aiming import MAX_AIM, aim_bonus
from pyrules.nwod.armor import VEST, Armor, protects
from pyrules.nwod.damage import Body, Hit, Weapon
from pyrules.nwod.defense import worn_down
from pyrules.nwod.locations import Place, WeaponKind
from pyrules.nwod.options import NwodOptions
from pyrules.nwod.sheet import Again, Boxes, Count, Dots, Rating, Wounds
from pyrules.nwod.throw import D10, MAX_POOL, Throw

MAX_SUCCESSES = 1000
MAX_FACES = 10_000

_Pool = Annotated[Whole, Field(ge=-MAX_POOL, le=MAX_POOL)]
_Successes = Annotated[Whole, Field(ge=0, le=MAX_SUCCESSES)]
_Face = Annotated[Whole, Field(ge=0, le=D10), AfterValidator(lambda face: face or D10)]
"""Most d10s print their ten as 0."""


class _Throw(Model):
    pool: _Pool
    again: Again | None = D10
    rote: bool = False

    @property
    def throw(self) -> Throw:
        return Throw(self.pool, self.again, self.rote)


class _Roll(_Throw):
    dice: list[_Face] = Field(max_length=MAX_FACES)


class _Odds(_Throw):
    successes: _Successes = 1


class _Defense(Model):
    defense: Rating
    athletics: Rating
    earlier_attackers: Count = 0


class _Aim(Model):
    celerity: Dots = 0
    banked: Annotated[Whole, Field(ge=0, le=MAX_AIM)] = 0
    fire: bool
    draw: bool = False


class _Weapon(Model):
    kind: WeaponKind
    damage: Rating = 0
    piercing: Rating = 0
    aggravated: bool = False


class _Armor(Model):
    ballistic: Rating = 0
    general: Rating = 0
    covers: list[Place] = Field(default_factory=lambda: list[Place](VEST), max_length=20)


def _from_notation(armor: object) -> object:
    if not isinstance(armor, str):
        return armor
    read = Armor.read(armor)
    return {"ballistic": read.ballistic, "general": read.general}


class _Target(Model):
    vampire: bool = False
    resilience: Dots = 0
    armor: Annotated[_Armor | None, BeforeValidator(_from_notation)] = None

    def body_at(self, place: Place) -> Body:
        worn = self.armor if self.armor and protects(self.armor.covers, place) else _Armor()
        return Body(self.vampire, self.resilience, Armor(worn.ballistic, worn.general))


class _Damage(Model):
    successes: _Successes
    dodge_successes: _Successes = 0
    weapon: _Weapon
    location: Place | None = None
    shelter: Rating | None = None
    target: _Target = Field(default_factory=_Target)
    options: NwodOptions = Field(default_factory=NwodOptions)


class _Wound(Model):
    boxes: Boxes
    marked: Wounds = Field(default_factory=Wounds)
    damage: Wounds


def _roll(params: object) -> dict[str, Any]:
    asked = _Roll.parse(params)
    needed = asked.throw.faces_needed(asked.dice)
    if len(asked.dice) != needed:
        raise RulesError("dice", "dice_count", needed=needed, given=len(asked.dice))
    result = asked.throw.result(asked.dice)
    return {**result._asdict(), "exceptional": result.exceptional}


def _odds(params: object) -> dict[str, Any]:
    asked = _Odds.parse(params)
    return {"chance": float(odds.at_least(asked.successes, asked.throw))}


def _defense(params: object) -> dict[str, Any]:
    asked = _Defense.parse(params)
    return worn_down(asked.defense, asked.athletics, asked.earlier_attackers)._asdict()


def _aim(params: object) -> dict[str, Any]:
    asked = _Aim.parse(params)
    dots = asked.celerity - asked.draw
    # With no dot to draw with, the drawing takes the round that would have gone on aiming.
    return {"bonus": aim_bonus(asked.banked, max(0, dots), rests=not asked.fire and dots >= 0)}


def _damage(params: object) -> dict[str, Any]:
    asked = _Damage.parse(params)
    place = asked.location or "unaimed"
    hit = Hit(asked.options, Weapon(**vars(asked.weapon)), place, asked.shelter or 0)
    return hit.harm(asked.successes - asked.dodge_successes, asked.target.body_at(place))._asdict()


def _wound(params: object) -> dict[str, Any]:
    asked = _Wound.parse(params)
    if asked.marked.as_damage().total > asked.boxes:
        raise RulesError("marked", "at_most", limit=asked.boxes)
    marked = wounds.wound(asked.boxes, asked.marked.as_damage(), asked.damage.as_damage())
    return {"marked": marked._asdict(), "penalty": wounds.penalty(asked.boxes, marked)}


CALLS = {
    "nwod.roll": _roll,
    "nwod.odds": _odds,
    "nwod.defense": _defense,
    "nwod.aim": _aim,
    "nwod.damage": _damage,
    "nwod.wound": _wound,
}
