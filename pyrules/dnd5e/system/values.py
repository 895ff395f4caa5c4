"""The system's names for things, and its values, which may be missing, text or absurd."""

from math import isfinite
from typing import Any

from pyrules.dnd5e.sheet import MAX_FEET

# fmt: off
ABILITIES = {
    "str": "strength", "dex": "dexterity", "con": "constitution",
    "int": "intelligence", "wis": "wisdom", "cha": "charisma",
}
SKILLS = {
    "acr": "acrobatics", "ani": "animal_handling", "arc": "arcana", "ath": "athletics",
    "dec": "deception", "his": "history", "ins": "insight", "itm": "intimidation",
    "inv": "investigation", "med": "medicine", "nat": "nature", "prc": "perception",
    "prf": "performance", "per": "persuasion", "rel": "religion", "slt": "sleight_of_hand",
    "ste": "stealth", "sur": "survival",
}
# fmt: on

_FEET_IN = {"m": 10 / 3, "km": 10_000 / 3, "mi": 5280}
"""By the system's own rounding."""


def number(value: object, least: float = 0, most: float = 1_000_000) -> float:
    """The nearest number within the limits. What is no number counts as 0."""
    try:
        found = float(str(value))
    except ValueError:
        found = 0
    return min(most, max(least, found if isfinite(found) else 0))


def whole(value: object, least: int = 0, most: int = 1_000_000) -> int:
    return int(number(value, least, most))


def bonus(value: object) -> int:
    return whole(value, -100, 100)


def feet(length: object, units: object) -> float:
    return min(MAX_FEET, round(number(length) * _FEET_IN.get(str(units), 1), 2))


def ids(value: object, most: int = 100) -> list[str]:
    """The names in one of the system's sets."""
    return [str(each)[:200] for each in value if each][:most] if isinstance(value, list) else []


def record(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
