"""What a table sets up between fights: its options and its sheets."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from pyrules.engine import Json, say
from pyrules.engine.fields import describe, describe_all
from pyrules.engine.game import game_named
from pyrules.engine.rulebook import Rulebook
from pyrules.engine.snapshot import GameId
from pyrules.engine.text import plain
from pyrules.model import Model


class _Rules(Model):
    game: GameId
    options: dict[str, Any] = Field(default_factory=dict)


def rules(params: object) -> Json:
    """Each rule with its switch and options, for the settings and the page of house rules."""
    asked = _Rules.parse(params)
    game = game_named(asked.game)
    rulebook = game.rulebook(asked.options)
    checked = {**asked.options, **rulebook.options_of(game.options).model_dump(mode="json")}
    listed = []
    for rule in rulebook.rules:
        fields = _option_fields(rulebook, rule.options) if rule.options else []
        checked |= {field["name"]: field["value"] for field in fields}
        kind = "house" if rule in game.rules else "variant" if rule in game.variants else "own"
        listed.append(
            {"id": rule.id, "kind": kind, "on": rulebook.plays(rule.id), "fields": fields}
        )
    presets = [
        {"label": plain(say(f"{game.id}.preset.{name}")), "options": options}
        for name, options in game.presets.items()
    ]
    return {"rules": listed, "presets": presets, "options": checked}


def _option_fields(rulebook: Rulebook, model: type[Model]) -> list[Json]:
    values, fields = rulebook.options_of(model).model_dump(mode="json"), []
    for name, stored in rulebook.stored_names(model).items():
        field = describe(stored, model.model_fields[name], f"option.{stored}")
        words = {
            "label": plain(say(f"option.{stored}.name")),
            "hint": plain(say(f"option.{stored}.case")),
        }
        fields.append({**field, **words, "value": values[name]})
    return fields


class _Sheet(Model):
    game: GameId
    sheet: dict[str, Any] = Field(default_factory=dict)
    fields: bool = True
    """False leaves out the editor's fields, which take far longer than the sheet."""


def sheet(params: object) -> Json:
    """A sheet, checked and with its defaults filled in, and the fields of its editor."""
    asked = _Sheet.parse(params)
    game = game_named(asked.game)
    model = game.creature.sheet_model
    values = model.parse(asked.sheet).model_dump(mode="json")
    if not asked.fields:
        return {"sheet": values}
    fields = sorted(describe_all(model, game.id), key=lambda field: field["name"] == "items")
    return {"sheet": values, "fields": fields, "records": [*game.records]}


def presets(params: object) -> Json:
    """Ready people and gear, and the statuses that can be set by hand."""
    asked = _Rules.parse(params)
    game = game_named(asked.game)

    def listed(ready: Mapping[str, Json]) -> list[Json]:
        return [
            {"id": name, "label": plain(say(f"{game.id}.preset.{name}")), "data": _worded(data)}
            for name, data in ready.items()
        ]

    named = (status for rule in game.rulebook(asked.options).playing for status in rule.statuses)
    statuses = [
        {"id": status, "label": plain(say(f"{game.id}.status.{status}"))}
        for status in (*game.statuses, *named)
    ]
    return {"people": listed(game.people), "gear": listed(game.gear), "statuses": statuses}


def _worded(data: object) -> object:
    if isinstance(data, dict):
        return {name: _worded(value) for name, value in data.items()}
    return [_worded(each) for each in data] if isinstance(data, list) else plain(data)
