"""Describes a pydantic model's fields, so that one renderer can draw any of them."""

from collections.abc import Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, cast, get_args, get_origin

from pydantic.fields import FieldInfo

from pyrules import replies
from pyrules.engine.creature import Creature
from pyrules.engine.requests import Option
from pyrules.engine.text import Json, plain, say
from pyrules.model import Model

_SCALARS: dict[object, str] = {bool: "toggle", int: "number", float: "number", str: "text"}


def describe_all(model: type[Model], words: str) -> list[replies.Field]:
    """Every field of `model` that a form shows."""
    fields = (describe(name, info, words) for name, info in model.model_fields.items())
    return [field for field in fields if field["kind"] != "hidden"]


def describe(name: str, info: FieldInfo, words: str) -> replies.Field:
    """One field. Its label is `<words>.field.<name>`; a choice's is `<words>.value.<value>`."""
    extra = info.json_schema_extra if isinstance(info.json_schema_extra, dict) else {}
    if extra.get("hidden"):
        return {"name": name, "kind": "hidden", "label": {"key": ""}}
    field: Json = {"name": name, "label": plain(say(f"{words}.field.{name}"))}
    look = extra.get("look")
    if isinstance(look, dict):
        field.update(look)
    if "kind" in extra:
        field["kind"] = extra["kind"]
    else:
        field |= _shape(info.annotation, str(extra.get("words", words)))
    return cast("replies.Field", field)


def _shape(annotation: Any, words: str) -> Json:
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _shape(args[0], words)
    if origin in {Union, UnionType}:
        return _either([_shape(each, words) for each in args if each is not NoneType], args)
    if origin is Literal:
        labels = (say(f"{words}.value.{v}") if isinstance(v, str) else str(v) for v in args)
        options = [*map(Option, args, labels)]
        return {"kind": "choice", "options": plain(options)}
    if origin in {list, Sequence}:
        return _several(_shape(args[0], words))
    kind = origin or annotation
    if isinstance(kind, type) and issubclass(kind, Creature):
        return {"kind": "creature"}
    if isinstance(kind, type) and issubclass(kind, Model):
        return {"kind": "group", "fields": describe_all(kind, words)}
    return {"kind": _SCALARS.get(kind, "hidden")}


def _either(shapes: list[Json], args: tuple[object, ...]) -> Json:
    first = {**shapes[0], "optional": NoneType in args}
    return {**first, "other": shapes[1]["kind"]} if len(shapes) > 1 else first


def _several(one: Json) -> Json:
    kinds = {"creature": "creatures", "choice": "choices", "text": "words", "group": "rows"}
    return {**one, "kind": kinds.get(one["kind"], "hidden")}
