"""The readings that D&D tables disagree on. The first value of each is the house's."""

from typing import Annotated, Literal

from pydantic import Field

from pyrules.dnd5e.geometry.flanking import FlankingOptions
from pyrules.dnd5e.tools import Trade
from pyrules.model import Name
from pyrules.options import Options

Reading = Literal["house", "dmg"]
_Trades = Annotated[list[Trade], Field(max_length=200, json_schema_extra={"words": "dnd5e"})]


class DndOptions(FlankingOptions, Options):
    disarm: Reading = "house"
    hitting_cover: Reading = "house"
    cleave: Reading = "house"
    trades: list[Name] = Field(default_factory=list, max_length=200)
    """Trades of the GM's own that need proficiency, besides every tool and instrument."""
    workshop_crafts: _Trades = Field(default_factory=lambda: ["smith"])


_HOUSE: dict[str, object] = {
    "flanking_benefits": "everyone",
    "flanking_bonus": "advantage",
    "flanking_reach": False,
    "disarm": "house",
    "hitting_cover": "house",
    "cleave": "house",
}
_DMG = {"flanking_benefits": "flankers", "disarm": "dmg", "hitting_cover": "dmg", "cleave": "dmg"}
PRESETS = {"house": _HOUSE, "dmg": _HOUSE | _DMG}
