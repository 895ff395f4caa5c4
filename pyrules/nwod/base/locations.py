"""The types of damage, the kinds of weapon, and the places that an attack can aim at."""

from typing import Literal, get_args

Severity = Literal["bashing", "lethal", "aggravated"]
WeaponKind = Literal["unarmed", "blunt", "blade", "firearm", "bow"]
Location = Literal["torso", "arm", "leg", "hand", "head", "heart", "eye", "temple"]
Place = Literal["unaimed", Location]

PLACES: tuple[Place, ...] = get_args(Place)
EYE_OR_TEMPLE = frozenset({"eye", "temple"})
HEAD = EYE_OR_TEMPLE | {"head"}
