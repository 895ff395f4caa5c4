"""What a model's field says about its values: their default, their limits, and their marks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from pyrules.engine.game import Game
from pyrules.engine.results import PLAIN
from pyrules.engine.slots.values import Slot
from pyrules.engine.text import Json


@dataclass(frozen=True)
class Shape:
    """What a field says about its values."""

    marks: tuple[Any, ...] = ()
    model: type[BaseModel] | None = None
    """The model of the value, or of each entry of a list."""
    is_map: bool = False
    default: Any = None

    def limit(self, name: str) -> Any:
        return next((getattr(each, name) for each in self.marks if hasattr(each, name)), None)


@cache
def shape_of(model: type[BaseModel] | None, key: str | None) -> Shape:
    """The shape of a model's field. A field that the model lacks is plain."""
    field = model.model_fields.get(key or "") if model else None
    if not field:
        return Shape((PLAIN,))
    parts = [*field.metadata, *_parts_of(field.annotation)]
    models = [each for each in parts if isinstance(each, type) and issubclass(each, BaseModel)]
    default = None if field.is_required() else field.get_default(call_default_factory=True)
    marks = tuple(mark for each in parts for mark in getattr(each, "metadata", [each]))
    is_map = any(get_origin(each) is dict for each in parts)
    return Shape(
        marks, models[0] if len(models) == 1 else None, is_map, to_jsonable_python(default)
    )


def default_of(game: Game, slot: Slot) -> Any:
    """What a sheet's value, or a status, is until it is first written."""
    return slot.kind == "sheet" and shape_of(game.creature.sheet_model, slot.key).default


def item_defaults(game: Game) -> Json:
    """What an item's values are unless it says otherwise."""
    return _defaults(shape_of(game.creature.sheet_model, "items").model)


def without_defaults(model: Any, values: Any) -> Any:
    """A model's values, or a list of such, less the values that are at their defaults."""
    if isinstance(values, list):
        return [without_defaults(model, each) for each in values]
    if not isinstance(values, dict):
        return values
    defaults = _defaults(model)
    kept = {key: value for key, value in values.items() if value != defaults.get(key)}
    for key, value in kept.items():
        if (shape := shape_of(model, key)).model and not shape.is_map:
            kept[key] = without_defaults(shape.model, value)
    return kept


@cache
def _defaults(model: type[BaseModel] | None) -> Json:
    return {key: shape_of(model, key).default for key in (model.model_fields if model else ())}


def _parts_of(annotation: Any) -> Iterator[Any]:
    yield annotation
    for each in get_args(annotation):
        yield from _parts_of(each)
