"""The World of Darkness rule set: the published game, and the house rules on top of it."""

from importlib import import_module

from pyrules.engine import Game, Json, Rule
from pyrules.nwod.base import presets, rounds, tracker, views
from pyrules.nwod.base.character import Character
from pyrules.nwod.system.rule import BASE

_BOOK = ["dice", "traits", "wounds", "attacks"]
_RULES = [
    "games",
    "ambush_and_intentions",
    "defense_and_dodge",
    "modifiers",
    "damage",
    "hit_locations",
    "armor",
    "resilience",
    "knockout_stake_shield",
    "aiming",
    "grapple",
    "vitae",
    "one_action",
]

_HOUSE: Json = {
    "defense": "1e",
    "weapon_ratings": "1e",
    "knockout": "successes",
    "grapple_damage": "successes",
}


def _rules_in(folder: str, names: list[str]) -> list[Rule]:
    return [import_module(f"pyrules.nwod.{folder}.{name}").rule for name in names]


GAME = Game(
    id="nwod",
    creature=Character,
    base=BASE,
    rules=[*_rules_in("book", _BOOK), *_rules_in("rules", _RULES)],
    presets={"house": _HOUSE, "second_edition": _HOUSE | {"defense": "2e", "weapon_ratings": "2e"}},
    people=presets.PEOPLE,
    gear=presets.GEAR,
    pass_turn=rounds.pass_turn,
    tracker=tracker.tracker,
    stats=views.stats,
)
