"""The readings that D&D tables disagree on. The first value of each is the house's."""

from typing import Annotated, Literal

from pydantic import Field

from pyrules.dnd5e.geometry.flanking import FlankingOptions
from pyrules.dnd5e.tools import Trade
from pyrules.model import Model, Name
from pyrules.options import Options

Reading = Literal["house", "dmg"]
_Trades = Annotated[list[Trade], Field(max_length=200, json_schema_extra={"words": "dnd5e"})]


class DisarmOptions(Model):
    disarm: Reading = "house"


class HittingCoverOptions(Model):
    hitting_cover: Reading = "house"


class CleaveOptions(Model):
    cleave: Reading = "house"


class TradeOptions(Model):
    trades: list[Name] = Field(default_factory=list, max_length=200)


class WorkshopOptions(Model):
    workshop_crafts: _Trades = Field(default_factory=lambda: ["smith"])


class DndOptions(
    FlankingOptions,
    DisarmOptions,
    HittingCoverOptions,
    CleaveOptions,
    TradeOptions,
    WorkshopOptions,
    Options,
):
    pass


OPTIONS: dict[str, type[Model]] = {
    "D2": FlankingOptions,
    "D6": DisarmOptions,
    "D7": HittingCoverOptions,
    "D8": CleaveOptions,
    "D12": TradeOptions,
    "D13": WorkshopOptions,
}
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
