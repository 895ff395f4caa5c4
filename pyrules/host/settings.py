"""What a table sets up between fights: its options and its sheets."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from pyrules.engine import Json, say
from pyrules.engine.fields import describe, describe_all
from pyrules.engine.game import game_named
from pyrules.engine.snapshot import GameId
from pyrules.engine.text import plain
from pyrules.model import Model
from pyrules.options import own_part
from pyrules.packs.shelf import packs_of


class _Rules(Model):
    game: GameId
    options: dict[str, Any] = Field(default_factory=dict)


def rules(params: object) -> Json:
    """Each rule with its switch and options, for the settings and the page of house rules."""
    asked = _Rules.parse(params)
    game = game_named(asked.game)
    chosen = game.options.parse(own_part(game.options, asked.options), "options")
    listed = [_rule(rule, chosen, [*names]) for rule, names in game.rules.items()]
    checked = {**asked.options, **chosen.model_dump(mode="json")}
    for pack in packs_of(asked.game):
        model = pack.options or Model
        own = model.parse(own_part(model, asked.options), "options")
        listed.append(_rule(pack.id, own, [*model.model_fields]))
        checked |= own.model_dump(mode="json")
    presets = [
        {"label": plain(say(f"{game.id}.preset.{name}")), "options": options}
        for name, options in game.presets.items()
    ]
    switched = [{**rule, "on": rule["id"] not in chosen.off} for rule in listed]
    return {"rules": switched, "presets": presets, "options": checked}


def _rule(rule: str, chosen: Model, names: list[str]) -> Json:
    values, fields = chosen.model_dump(mode="json"), []
    for name in names:
        field = describe(name, type(chosen).model_fields[name], f"option.{name}")
        words = {
            "label": plain(say(f"option.{name}.name")),
            "hint": plain(say(f"option.{name}.case")),
        }
        fields.append({**field, **words, "value": values[name]})
    return {"id": rule, "fields": fields}


class _Sheet(Model):
    game: GameId
    sheet: dict[str, Any] = Field(default_factory=dict)


def sheet(params: object) -> Json:
    """A sheet, checked and with its defaults filled in, and the fields of its editor."""
    asked = _Sheet.parse(params)
    game = game_named(asked.game)
    model = game.creature.sheet_model
    values = model.parse(asked.sheet).model_dump(mode="json")
    fields = sorted(describe_all(model, game.id), key=lambda field: field["name"] == "items")
    return {"sheet": values, "fields": fields, "records": [*game.records]}


class _Presets(Model):
    game: GameId


def presets(params: object) -> Json:
    """Ready people and gear, and the statuses that can be set by hand."""
    game = game_named(_Presets.parse(params).game)

    def listed(ready: Mapping[str, Json]) -> list[Json]:
        return [
            {"id": name, "label": plain(say(f"{game.id}.preset.{name}")), "data": _worded(data)}
            for name, data in ready.items()
        ]

    statuses = [{"id": s, "label": plain(say(f"{game.id}.status.{s}"))} for s in game.statuses]
    return {"people": listed(game.people), "gear": listed(game.gear), "statuses": statuses}


def _worded(data: object) -> object:
    if isinstance(data, dict):
        return {name: _worded(value) for name, value in data.items()}
    return [_worded(each) for each in data] if isinstance(data, list) else plain(data)
