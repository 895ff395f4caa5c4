"""N10: what the place hit does to the type and amount of damage."""

from typing import Literal, NamedTuple, get_args

Severity = Literal["bashing", "lethal", "aggravated"]
WeaponKind = Literal["unarmed", "blunt", "blade", "firearm", "bow"]
Location = Literal["torso", "arm", "leg", "hand", "head", "heart", "eye", "temple"]
Place = Literal["unaimed", Location]

PLACES: tuple[Place, ...] = get_args(Place)
EYE_OR_TEMPLE = frozenset({"eye", "temple"})
HEAD = EYE_OR_TEMPLE | {"head"}
VITALS = HEAD | {"heart"}


class Injury(NamedTuple):
    severity: Severity
    bonus: int = 0


class _Row(NamedTuple):
    elsewhere: Injury
    head: Injury
    heart: Injury
    eye: Injury


_B, _B1 = Injury("bashing"), Injury("bashing", 1)
_L, _L1, _L2 = Injury("lethal"), Injury("lethal", 1), Injury("lethal", 2)

_MORTAL = {
    "unarmed": _Row(_B, head=_B1, heart=_B, eye=_B1),
    "blunt": _Row(_B, head=_L, heart=_B, eye=_L2),
    "blade": _Row(_L, head=_L1, heart=_L1, eye=_L2),
    "firearm": _Row(_L, head=_L1, heart=_L1, eye=_L2),
    "bow": _Row(_L, head=_L1, heart=_L1, eye=_L2),
}
_VAMPIRE = {
    "unarmed": _Row(_B, head=_B, heart=_B, eye=_B),
    "blunt": _Row(_B, head=_B, heart=_B, eye=_B),
    "blade": _Row(_L, head=_L1, heart=_L1, eye=_L1),
    "firearm": _Row(_L, head=_L, heart=_L, eye=_L),
    "bow": _Row(_L, head=_L, heart=_L, eye=_L),
}


def injury(weapon: WeaponKind, place: Place, *, vampire: bool) -> Injury:
    row = (_VAMPIRE if vampire else _MORTAL)[weapon]
    if place in EYE_OR_TEMPLE:
        return row.eye
    return {"head": row.head, "heart": row.heart}.get(place, row.elsewhere)
