"""Writes the JavaScript's types for what passes to and from Python, from Python's own.

`make types` runs it, and a test fails if what it writes is out of date.
"""

import json
import subprocess
from collections.abc import Callable, Mapping
from typing import Any, get_args, get_type_hints

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import TypedDict

from cache import BUILD, ROOT
from pyrules import api
from pyrules.campaign.format import Backdrop, WrittenRule
from pyrules.engine import Answer
from pyrules.engine.game import game_named
from pyrules.engine.snapshot import Combat, GameId, TokenData
from pyrules.grid import Wall
from pyrules.replies import Change

TARGET = ROOT / "vtt-module" / "scripts" / "python-types.d.ts"
_SHIMS_FAMILIES = ("host", "cards", "packs", "campaign", "players")
_SENT = (Answer, Backdrop, Change, Combat, TokenData, Wall, WrittenRule)
_ALWAYS_WHOLE = ("Backdrop", "Combat", "Combatant")
"""The shim always sends every field of these models."""


def _reply_of(call: Callable[..., object]) -> Any:
    function = call.load() if hasattr(call, "load") else call
    return get_type_hints(function, include_extras=True)["return"]


def replies() -> dict[str, Any]:
    """The type that each of the shim's calls returns."""
    families = map(api.calls_of, _SHIMS_FAMILIES)
    return {op: _reply_of(call) for calls in families for op, call in calls.items()}


def queries() -> dict[str, Any]:
    """The type that each query of the two games returns."""
    games = map(game_named, get_args(GameId))
    rules = (rule for game in games for rule in (game.base, *game.rulebook({}).rules))
    return {name: _reply_of(query) for rule in rules for name, query in rule.queries.items()}


class _ForTypeScript(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def any_schema(self, schema: object) -> dict[str, Any]:
        return {"tsType": "any"}

    def dict_schema(self, schema: Any) -> dict[str, Any]:
        made = super().dict_schema(schema)
        is_open = made["additionalProperties"] == {"tsType": "any"}
        return {"tsType": "Record<string, any>"} if is_open else made

    def list_schema(self, schema: Any) -> dict[str, Any]:
        return {"type": "array", "items": self.generate_inner(schema["items_schema"])}

    def tuple_schema(self, schema: Any) -> dict[str, Any]:
        """The only tuples of a fixed length are points."""
        made = super().tuple_schema(schema)
        if "prefixItems" in made:
            return {"tsType": "[number, number]"}
        return {"type": "array", "items": made["items"]}


def _table(name: str, types: Mapping[str, Any]) -> Any:
    make: Any = TypedDict
    return make(name, types)


def _schema() -> dict[str, Any]:
    sent = _table("Sent", {model.__name__: model for model in _SENT})
    tables = {"replies": _table("Replies", replies()), "queries": _table("Queries", queries())}
    whole = _table("Boundary", {**tables, "sent": sent})
    schema = TypeAdapter(whole).json_schema(schema_generator=_ForTypeScript)
    for name in _ALWAYS_WHOLE:
        schema["$defs"][name]["required"] = [*schema["$defs"][name]["properties"]]
    schema["$defs"]["TokenData"]["required"].append("name")
    return schema


def text() -> str:
    """The declarations, as TypeScript."""
    script = BUILD / "schema-to-types.mjs"
    return subprocess.check_output(["node", script], input=json.dumps(_schema()), encoding="utf-8")


if __name__ == "__main__":
    TARGET.write_text(text(), "utf-8")
