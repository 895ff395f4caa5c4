"""Where it hits: the head, heart, eye and temple change the type of damage, or add to it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pyrules.engine import Ask, Fields, Rule, Step, say
from pyrules.nwod.base.attack import AttackHit
from pyrules.nwod.base.damage import BeforeDamage
from pyrules.nwod.base.health import BlowLanded
from pyrules.nwod.base.locations import EYE_OR_TEMPLE, HEAD, Severity
from pyrules.nwod.base.weapon_attack import WeaponAttack

rule = Rule("N10")


class _Injury(NamedTuple):
    severity: Severity
    bonus: int = 0


class _Row(NamedTuple):
    head: _Injury
    heart: _Injury
    eye: _Injury


_B, _B1 = _Injury("bashing"), _Injury("bashing", 1)
_L, _L1, _L2 = _Injury("lethal"), _Injury("lethal", 1), _Injury("lethal", 2)

_MORTAL: dict[str, _Row] = {
    "unarmed": _Row(head=_B1, heart=_B, eye=_B1),
    "blunt": _Row(head=_L, heart=_B, eye=_L2),
    "blade": _Row(head=_L1, heart=_L1, eye=_L2),
    "firearm": _Row(head=_L1, heart=_L1, eye=_L2),
    "bow": _Row(head=_L1, heart=_L1, eye=_L2),
}
_VAMPIRE: dict[str, _Row] = {
    "unarmed": _Row(head=_B, heart=_B, eye=_B),
    "blunt": _Row(head=_B, heart=_B, eye=_B),
    "blade": _Row(head=_L1, heart=_L1, eye=_L1),
    "firearm": _Row(head=_L, heart=_L, eye=_L),
    "bow": _Row(head=_L, heart=_L, eye=_L),
}


@rule.fields(WeaponAttack)
class Dazing(Fields):
    effect: Literal["wound", "stunned", "blind"] = "wound"

    def ask_effect(self) -> Ask:
        action = self.action
        there = action.location in EYE_OR_TEMPLE and action.style != "touch"
        return Ask(shown=there and not action.attack_on(action.target).victim.sheet.vampire)


def _daze(hit: BeforeDamage) -> Literal["stunned", "blind"] | None:
    """What a hit to a mortal's eye or temple does in place of its extra damage, if so chosen."""
    effect = Dazing.of(hit.world).effect
    possible = hit.location in EYE_OR_TEMPLE and not hit.victim.sheet.vampire
    return effect if possible and effect != "wound" else None


@rule.on(BeforeDamage)
def set_damage_by_location(hit: BeforeDamage) -> None:
    if not hit.weapon or hit.location not in {*HEAD, "heart"}:
        return
    table = _VAMPIRE if hit.victim.sheet.vampire else _MORTAL
    row = table.get(hit.weapon.kind, table["blunt"])
    if hit.location == "heart":
        injury = row.heart
    elif hit.location == "head" or _daze(hit):
        injury = row.head
    else:
        injury = row.eye
    hit.modify("vital")
    hit.set_severity(injury.severity)
    hit.add(injury.bonus, say(f"nwod.value.{hit.location}"))


@rule.on(AttackHit)
def stun_or_blind(landed: AttackHit) -> None:
    if not landed.hit.of_kind("stopped"):
        landed.blow.dazed = _daze(landed.hit)


@rule.on(BlowLanded)
def leave_dazed(landed: BlowLanded) -> Iterator[Step]:
    if (state := landed.blow.dazed) and not landed.victim.is_down:
        landed.victim.statuses.add(state)
        yield Step(rule, f"nwod.apply.{state}", tone="result", who=landed.victim)
