"""The readings that tables disagree on. The first value of each is the house's."""

from typing import Literal

from pyrules.engine import Json
from pyrules.options import Options

Edition = Literal["1e", "2e"]


class NwodOptions(Options):
    defense: Edition = "1e"
    rolls: Literal["storyteller", "open"] = "storyteller"
    weapon_ratings: Edition = "1e"
    knockout: Literal["successes", "damage"] = "successes"
    grapple_damage: Literal["successes", "margin"] = "successes"


_HOUSE: Json = {
    "defense": "1e",
    "weapon_ratings": "1e",
    "knockout": "successes",
    "grapple_damage": "successes",
}
PRESETS = {"house": _HOUSE, "second_edition": _HOUSE | {"defense": "2e", "weapon_ratings": "2e"}}
