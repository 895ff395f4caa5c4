"""A hit to the head, heart, eye or temple changes the type of damage, or adds points."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pyrules.packs import Ask, Fields, Rule, Step, say
from pyrules.packs.nwod import Attack, AttackHit, AttackLanded, BeforeDamage, Severity

rule = Rule("N10", group="attacks")


class _Injury(NamedTuple):
    severity: Severity
    bonus: int = 0


class _Row(NamedTuple):
    head: _Injury
    heart: _Injury
    eye: _Injury


_B, _B1 = _Injury("bashing"), _Injury("bashing", 1)
_L, _L1, _L2 = _Injury("lethal"), _Injury("lethal", 1), _Injury("lethal", 2)

_EYE_OR_TEMPLE = {"eye", "temple"}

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


@rule.fields(Attack)
class Dazing(Fields):
    effect: Literal["wound", "stunned", "blind"] = "wound"

    def ask_effect(self) -> Ask:
        action = self.action
        if action.location not in _EYE_OR_TEMPLE or action.style == "touch":
            return Ask(shown=False)
        victim = action.attack_on(action.target).victim
        return Ask(shown=victim.is_stranger or not victim.sheet.vampire)


def _daze(hit: BeforeDamage) -> Literal["stunned", "blind"] | None:
    """The status that the attacker chose in place of extra damage to a mortal's eye or temple."""
    effect = Dazing.of(hit.world).effect
    possible = hit.location in _EYE_OR_TEMPLE and not hit.victim.sheet.vampire
    return effect if possible and effect != "wound" else None


@rule.on(BeforeDamage)
def set_damage_by_location(hit: BeforeDamage) -> None:
    if not hit.weapon or hit.location not in {"head", "heart", *_EYE_OR_TEMPLE}:
        return
    table = _VAMPIRE if hit.victim.sheet.vampire else _MORTAL
    row = table.get(hit.weapon.kind, table["blunt"])
    if hit.location == "heart":
        injury = row.heart
    elif hit.location == "head" or _daze(hit):
        injury = row.head
    else:
        injury = row.eye
    place = say(f"nwod.value.{hit.location}")
    hit.cancel("bullets_bruise")
    hit.add(injury.bonus, place)
    if not hit.weapon.aggravated:
        hit.set_severity(injury.severity, place)


@rule.on(AttackHit)
def stun_or_blind(blow: AttackHit) -> None:
    if not blow.hit.is_stopped and (state := _daze(blow.hit)):
        blow.add_effect(state)


@rule.on(AttackLanded)
def leave_dazed(landed: AttackLanded) -> Iterator[Step]:
    who = landed.creature
    for state in ("stunned", "blind"):
        if state in landed.effects and not who.is_down:
            who.statuses.add(state)
            yield Step(rule, f"nwod.apply.{state}", tone="result", who=who)
