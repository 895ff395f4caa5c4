"""The readings that tables disagree on. The first value of each is the house's."""

from typing import Literal

from pyrules.engine import Json
from pyrules.model import Model
from pyrules.options import Options

Edition = Literal["1e", "2e"]


class DefenseOptions(Model):
    defense: Edition = "1e"


class RollOptions(Model):
    rolls: Literal["storyteller", "open"] = "storyteller"


class RatingOptions(Model):
    weapon_ratings: Edition = "1e"


class KnockoutOptions(Model):
    knockout: Literal["successes", "damage"] = "successes"


class GrappleOptions(Model):
    grapple_damage: Literal["successes", "margin"] = "successes"


class NwodOptions(
    DefenseOptions, RollOptions, RatingOptions, KnockoutOptions, GrappleOptions, Options
):
    pass


OPTIONS: dict[str, type[Model]] = {
    "N2": DefenseOptions,
    "N5": RollOptions,
    "N9": RatingOptions,
    "N13": KnockoutOptions,
    "N15": GrappleOptions,
}
_HOUSE: Json = {
    "defense": "1e",
    "weapon_ratings": "1e",
    "knockout": "successes",
    "grapple_damage": "successes",
}
PRESETS = {"house": _HOUSE, "second_edition": _HOUSE | {"defense": "2e", "weapon_ratings": "2e"}}
