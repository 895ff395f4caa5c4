"""What a creature attacks with."""

from pyrules.dnd5e.character import Character
from pyrules.dnd5e.checks import Check
from pyrules.dnd5e.sheet import MAX_FEET, Gear
from pyrules.engine import Option, say
from pyrules.engine.snapshot import Piece
from pyrules.grid import Grid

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


def reach_of(piece: Piece, grid: Grid) -> float:
    """That of its longest weapon in hand. The map asks of every token, so no sheet is parsed."""
    items = (piece.sheet or {}).get("items")
    longest = max(map(_reach_in_hand, items), default=0) if isinstance(items, list) else 0
    return grid.from_feet(longest) if longest > UNARMED_REACH else 0


def _reach_in_hand(item: object) -> float:
    match item:
        case {"equipped": True, "reach": int() | float() as feet, **rest} if 0 < feet <= MAX_FEET:
            return feet if rest.get("kind", "weapon") == "weapon" and rest.get("quantity", 1) else 0
    return 0


def attack_check(who: Character, weapon: Gear) -> Check:
    name = say("dnd5e.attack.unarmed") if weapon.id == UNARMED else weapon.name
    return Check(who, "attack", weapon.id, name, weapon.attack)
