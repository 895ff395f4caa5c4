"""Ready people and gear to start a sheet from, and ready sets of options."""

from pyrules.engine import Json, say

_GEAR: dict[str, Json] = {
    "longsword": {"attack": 5, "damage": "1d8+3"},
    "greatsword": {"attack": 5, "damage": "2d6+3", "two_handed": True},
    "greataxe": {"attack": 5, "damage": "1d12+3", "two_handed": True},
    "scimitar": {"finesse": True, "attack": 4, "damage": "1d6+2"},
    "rapier": {"finesse": True, "attack": 5, "damage": "1d8+3", "damage_type": "piercing"},
    "mace": {"attack": 4, "damage": "1d6+2", "damage_type": "bludgeoning"},
    "glaive": {"attack": 5, "damage": "1d10+3", "two_handed": True, "reach": 10},
    "dagger": {
        "finesse": True,
        "attack": 4,
        "damage": "1d4+2",
        "damage_type": "piercing",
        "thrown": True,
        "range": 60,
    },
    "longbow": {
        "attack": 5,
        "damage": "1d8+3",
        "damage_type": "piercing",
        "two_handed": True,
        "range": 600,
        "needs_ammunition": True,
    },
    "arrow": {"kind": "ammunition", "quantity": 20},
    "shield": {"kind": "shield"},
    "caltrops": {"kind": "consumable", "quantity": 2},
    "oil": {"kind": "flask"},
    "healing_potion": {"kind": "potion", "heals": "2d4+2"},
    "healers_kit": {"kind": "healers_kit", "uses": 10},
}
GEAR = {
    name: {"id": name, "name": say(f"dnd5e.preset.{name}"), **item} for name, item in _GEAR.items()
}

_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


def _creature(
    hp: int, ac: int, abilities: list[int], held: str, packed: str = "", **rest: object
) -> Json:
    items = [
        *({**GEAR[name], "equipped": True} for name in held.split()),
        *(GEAR[name] for name in packed.split()),
    ]
    scores = dict(zip(_ABILITIES, abilities, strict=True))
    return {
        "hp": hp,
        "max_hp": hp,
        "ac": ac,
        "abilities": scores,
        "items": items,
        "attacks": 1,
        **rest,
    }


def _hero(hit_die: str, creature: Json) -> Json:
    return {**creature, "character": True, "level": 2, "xp": 600, "hit_dice": {hit_die: 2}}


PEOPLE = {
    "fighter": _hero(
        "d10",
        _creature(
            20,
            18,
            [3, 1, 2, 0, 1, 0],
            "greatsword",
            "dagger",
            skills={"athletics": 5},
            tools=[{"tool": "smith", "bonus": 5}],
        ),
    ),
    "rogue": _hero(
        "d8",
        _creature(
            15,
            14,
            [0, 3, 1, 1, 1, 2],
            "rapier",
            "dagger caltrops",
            skills={"acrobatics": 7},
            tools=[{"tool": "thief", "bonus": 7}],
        ),
    ),
    "ranger": _hero("d10", _creature(18, 14, [1, 3, 1, 0, 2, 0], "longbow arrow", "scimitar")),
    "barbarian": _hero(
        "d12",
        _creature(
            25, 14, [3, 1, 3, -1, 0, 1], "greataxe", skills={"athletics": 5, "intimidation": 3}
        ),
    ),
    "cleric": _hero(
        "d8",
        _creature(
            17,
            18,
            [2, 0, 2, 0, 3, 1],
            "mace shield",
            "healers_kit",
            skills={"medicine": 5},
            saves={"wisdom": 5},
        ),
    ),
    "wizard": _hero(
        "d6", _creature(14, 12, [-1, 2, 2, 3, 1, 0], "dagger", "oil", saves={"wisdom": 3})
    ),
    "goblin": _creature(7, 15, [-1, 2, 0, 0, -1, -1], "scimitar", size="small"),
    "orc": _creature(15, 13, [3, 1, 3, -2, 0, 0], "greataxe"),
    "ogre": _creature(59, 11, [4, -1, 3, -3, -2, -2], "mace", size="large", speed=40),
}

_HOUSE: Json = {
    "flanking_benefits": "everyone",
    "flanking_bonus": "advantage",
    "flanking_reach": False,
    "disarm": "house",
    "hitting_cover": "house",
    "cleave": "house",
}
_DMG = {"flanking_benefits": "flankers", "disarm": "dmg", "hitting_cover": "dmg", "cleave": "dmg"}
OPTIONS = {"house": _HOUSE, "dmg": _HOUSE | _DMG}
