"""What a creature attacks with."""

from pyrules.dnd5e.character import Character
from pyrules.dnd5e.checks import Check
from pyrules.dnd5e.sheet import Gear
from pyrules.engine import Option, say

UNARMED = "unarmed"
UNARMED_REACH = 5
_LEVELS_PER_PROFICIENCY = 4


def weapon_options(who: Character, *, melee: bool = False) -> list[Option]:
    """Weapons in hand first, then those carried, then bare hands."""
    carried = (item for item in who.sheet.items if item.kind == "weapon" and item.quantity)
    weapons = [item for item in carried if not (melee and item.range and not item.thrown)]
    weapons.sort(key=lambda item: not item.equipped)
    return [*(Option(w.id, w.name) for w in weapons), Option(UNARMED, say("dnd5e.attack.unarmed"))]


def wielded(who: Character, weapon: str | None) -> Gear:
    """The weapon with this id, or an unarmed strike."""
    if carried := who.sheet.item(weapon):
        return carried
    strength = who.sheet.abilities.strength
    proficiency = 2 + (who.sheet.level - 1) // _LEVELS_PER_PROFICIENCY
    damage = str(max(0, 1 + strength))
    bare_hands = Gear(id=UNARMED, damage=damage, damage_type="bludgeoning", reach=UNARMED_REACH)
    return bare_hands.model_copy(update={"attack": strength + proficiency})


def attack_check(who: Character, weapon: Gear) -> Check:
    name = say("dnd5e.attack.unarmed") if weapon.id == UNARMED else weapon.name
    return Check(who, "attack", weapon.id, name, weapon.attack)
