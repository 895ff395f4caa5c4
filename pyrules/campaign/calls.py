"""The stand-alone table's calls, by name. They are not public."""

from typing import Any

from pydantic import Field

from pyrules.campaign.format import Campaign, Encounter, TableToken, brought_up_to_date
from pyrules.campaign.importing import as_json, read_campaign
from pyrules.campaign.pictures import Image
from pyrules.campaign.universal_vtt import read_map
from pyrules.engine import Json
from pyrules.engine.game import game_named
from pyrules.engine.snapshot import Combat, GameId
from pyrules.errors import RulesError
from pyrules.grid.limits import MAX_DIFFICULT_CELLS, MAX_TOKENS, MAX_WALLS
from pyrules.model import Id, Model, Whole
from pyrules.reading import MAX_MEGABYTES


class _File(Model):
    text: str


def import_campaign(params: object) -> Json:
    """The campaign in a file's text."""
    return {"campaign": read_campaign(_File.parse(params).text)}


def import_map(params: object) -> Json:
    """The Universal VTT map in a file's text."""
    return read_map(_File.parse(params).text)


class _Stored(Model):
    campaign: dict[str, Any]


def restore(params: object) -> Json:
    """Check what the browser has kept, and give it back `migrated` if its format is older.

    Sheets and cards are checked when they are used, so neither game is loaded for this, and one
    bad sheet locks nobody out.
    """
    stored = _Stored.parse(params).campaign
    campaign = Campaign.parse(brought_up_to_date(stored))
    is_current = campaign.format == stored["format"]
    return {"migrated": None if is_current else as_json(campaign.model_dump())}


class _Amounts(Model):
    file: Whole = 0
    """In bytes."""
    tokens: Whole = 0
    walls: Whole = 0
    difficult: Whole = 0


def admit(params: object) -> Json:
    """Refuse amounts that are over the limits, before any work is done on them."""
    asked = _Amounts.parse(params)
    if asked.file > MAX_MEGABYTES * 2**20:
        raise RulesError("file", "too_big", limit=MAX_MEGABYTES)
    limits = {"tokens": MAX_TOKENS, "walls": MAX_WALLS, "difficult": MAX_DIFFICULT_CELLS}
    for field, limit in limits.items():
        if getattr(asked, field) > limit:
            raise RulesError(field, "too_long", limit=limit)
    return {}


class _Picture(Model):
    image: Image


def picture(params: object) -> Json:
    """A picture as a campaign keeps it."""
    return _Picture.parse(params).model_dump()


class _Typed(Model):
    game: GameId
    token: dict[str, Any]


def token(params: object) -> Json:
    """A token as typed, checked. With no width of its own it takes that of its sheet's size."""
    typed = _Typed.parse(params)
    piece = TableToken.parse(typed.token)
    if "width" not in piece.model_fields_set:
        width = game_named(typed.game).width(piece.sheet or {})
        piece = piece.model_copy(update={"width": width, "height": width})
    return as_json(piece.model_dump(exclude_defaults=True))


def encounter(params: object) -> Json:
    """An encounter as typed, checked and with its defaults filled in."""
    return as_json(Encounter.parse(params).model_dump())


class _Leaving(Model):
    combat: Combat
    tokens: list[Id] = Field(max_length=MAX_TOKENS)


def leave(params: object) -> Json:
    """The turn order without some deleted tokens."""
    asked = _Leaving.parse(params)
    combat, gone = asked.combat, set(asked.tokens)
    combat.order = [c for c in combat.order if c.token not in gone or c.token == combat.current]
    if combat.current and combat.current in gone:
        combat.leave(combat.current)
    return {"combat": combat.model_dump() if combat.order else None}


CALLS = {
    "campaign.import": import_campaign,
    "campaign.import_map": import_map,
    "campaign.restore": restore,
    "campaign.admit": admit,
    "campaign.picture": picture,
    "campaign.token": token,
    "campaign.encounter": encounter,
    "campaign.leave": leave,
}
