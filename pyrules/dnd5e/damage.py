"""Damage: rolling it, resisting it and taking it."""

from typing import Annotated

from pydantic import Field

from pyrules.dnd5e.character import Character
from pyrules.dnd5e.sheet import Count, Formula, Gear
from pyrules.engine import Answer, Asking, Dice, Die, Step, look_up, say
from pyrules.model import Id

Damage = Annotated[dict[Id, Count], Field(max_length=50)]
"""Points by type."""


def roll_damage(
    who: Character, weapon: Gear, rule: str | None, *, critical: bool = False
) -> Asking[Damage]:
    formula = Formula.read(weapon.damage)
    count = formula.dice * (2 if critical else 1)
    answer = Answer()
    if count or who.world.system:
        label = say("dnd5e.damage.label", formula=weapon.damage)
        system = {"type": "damage", "id": weapon.id}
        answer = yield Dice(who, "damage", label, max(count, 1), max(formula.sides, 1), system)
    faces = answer.faces[:count] if answer.parts is None else answer.faces
    rolled = answer.parts or {weapon.damage_type: sum(faces) + formula.bonus}
    damage = {kind: max(0, points) for kind, points in rolled.items() if kind}
    yield Step(rule, "dnd5e.damage.rolled", dice=map(Die, faces), amount=sum(damage.values()))
    return damage


def after_resistances(
    victim: Character, damage: Damage, attacker: Character, weapon: str | None
) -> Asking[int]:
    """The game system has the last word, where there is one."""
    known = yield from look_up(victim, "resisted", damage=damage, attacker=attacker.id, item=weapon)
    if isinstance(known, int):
        return max(0, known)
    sheet, total = victim.sheet, 0
    for kind, points in damage.items():
        if kind not in sheet.immunities:
            halved = points // 2 if kind in sheet.resistances else points
            total += halved * 2 if kind in sheet.vulnerabilities else halved
    return total


def take_damage(victim: Character, amount: int, rule: str | None) -> Asking[int]:
    """Temporary hit points go first. Gives what is left over once the victim is at 0."""
    sheet, was_standing = victim.sheet, victim.is_standing
    absorbed = min(sheet.temp_hp, amount)
    lost = min(sheet.hp, amount - absorbed)
    sheet.temp_hp -= absorbed
    sheet.hp -= lost
    yield Step(rule, "dnd5e.damage.taken", tone="result", who=victim, amount=amount)
    yield Step(rule, "dnd5e.damage.hp", secret=victim, before=sheet.hp + lost, after=sheet.hp)
    if sheet.hp or amount == absorbed:
        return 0
    victim.statuses -= {"stable", "concentrating"}
    if was_standing:
        fallen = ["unconscious", "prone"] if sheet.character else ["dead"]
        victim.statuses.update(fallen)
        yield Step(rule, "dnd5e.damage.dropped", tone="bad", who=victim)
    return amount - absorbed - lost if was_standing else 0
