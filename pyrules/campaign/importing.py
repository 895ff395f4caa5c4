"""Reads a campaign's file, trusting nothing in it."""

import json
from collections.abc import Iterator
from math import isfinite

from pyrules.campaign.format import Campaign, Encounter, brought_up_to_date
from pyrules.engine import Json, Memory
from pyrules.engine.board import Snapshot
from pyrules.engine.game import game_named
from pyrules.engine.snapshot import GameId
from pyrules.errors import RulesError
from pyrules.host.cards import check_card
from pyrules.model import Model, distinct
from pyrules.options import own_part
from pyrules.reading import read_json


def read_campaign(file: bytes | str) -> Json:
    """The campaign in the present format, with every sheet, memory, option and card checked."""
    campaign = Campaign.parse(brought_up_to_date(read_json(file, "file")))
    data = campaign.model_dump()
    for game, options in campaign.options.items():
        model = game_named(game).options
        model.parse(own_part(model, options), f"options.{game}")
    for n, character in enumerate(data["characters"]):
        character["sheet"] = _sheet(character["game"], character["sheet"], f"characters.{n}.sheet")
    for n, encounter in enumerate(campaign.encounters):
        _check_encounter(encounter, f"encounters.{n}")
        for m, token in enumerate(data["encounters"][n]["tokens"]):
            if "sheet" in token:
                field = f"encounters.{n}.tokens.{m}.sheet"
                token["sheet"] = _sheet(encounter.game, token["sheet"], field)
    return as_json(data)


def as_json(data: Json) -> Json:
    """Plain lists and objects, as a browser can read them: Python's own JSON lets NaN through."""
    try:
        plain: Json = json.loads(json.dumps(data, allow_nan=False))
    except ValueError:
        raise RulesError(next(_not_finite(data, "")), "number") from None
    return plain


def _not_finite(value: object, field: str) -> Iterator[str]:
    if isinstance(value, float) and not isfinite(value):
        yield field.removeprefix(".")
    elif isinstance(value, dict | list | tuple):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _not_finite(each, f"{field}.{key}")


def _sheet(game: GameId, sheet: Json, field: str) -> Json:
    filled: Json = game_named(game).creature.sheet_model.parse(sheet, field).model_dump()
    return filled


def _check_encounter(encounter: Encounter, field: str) -> None:
    game_named(encounter.game)
    kinds = {kind.key: kind for kind in _kinds_of(Memory) if _is_played_in(kind, encounter.game)}
    _check_memories(encounter.memory, kinds, f"{field}.memory")
    for n, token in enumerate(encounter.tokens):
        _check_memories(token.memory, kinds, f"{field}.tokens.{n}.memory")
    cards = [check_card(card, f"{field}.cards.{n}") for n, card in enumerate(encounter.cards)]
    distinct(f"{field}.cards", (card.id for card in cards))
    for n, card in enumerate(cards):
        if card.basis is not None:
            basis = Snapshot.parse(card.basis, f"{field}.cards.{n}.basis")
            for m, token in enumerate(basis.tokens):
                _sheet(basis.game, token.sheet or {}, f"{field}.cards.{n}.basis.tokens.{m}.sheet")


def _kinds_of(base: type[Memory]) -> Iterator[type[Memory]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _kinds_of(kind)


def _is_played_in(kind: type[Memory], game: GameId) -> bool:
    packages = ("pyrules.engine.", f"pyrules.{game}.")
    return hasattr(kind, "key") and kind.__module__.startswith(packages)


class _Stamped(Model):
    at: str = ""
    data: Json


def _check_memories(stored: Json, kinds: dict[str, type[Memory]], field: str) -> None:
    """One that no rule here knows belongs to a pack, and is kept for it."""
    for key, memory in stored.items():
        data = {} if memory is None else _Stamped.parse(memory, f"{field}.{key}").data
        if key in kinds:
            kinds[key].parse(data, f"{field}.{key}.data")
