"""The base class of all data that comes in, and the types of its fields."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema, ValidationError
from pydantic_core.core_schema import no_info_before_validator_function

from pyrules.errors import RulesError

_NUMBERS = (int, float)


class Model(BaseModel):
    """Data with typed fields, such as a rule's options. Unknown fields and NaN are refused.

    A validator inside a model may raise `RulesError("", problem)`; `parse` fills in the field.
    """

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def parse(cls, data: object, within: str = "") -> Self:
        """Validate `data`, or raise a `RulesError` that names the field."""
        try:
            return cls.model_validate(data)
        except ValidationError as invalid:
            raise RulesError.first_of(invalid, within) from None


def distinct(field: str, ids: Iterable[str]) -> set[str]:
    """The ids in a list, none of which may come twice."""
    seen: set[str] = set()
    for n, each in enumerate(ids):
        if each in seen:
            raise RulesError(f"{field}.{n}.id".lstrip("."), "duplicate", name=each)
        seen.add(each)
    return seen


def _as_typed(value: object) -> object:
    if isinstance(value, bool):
        raise RulesError("", "number")
    if isinstance(value, str):
        return re.sub(r"[−–]", "-", "".join(value.split()))
    return value


def _decimal(value: object) -> object:
    if type(value) in _NUMBERS:
        return value
    value = _as_typed(value)
    return value.replace(",", ".") if isinstance(value, str) else value


def _whole(value: object) -> object:
    if type(value) in _NUMBERS:
        return value
    value = _as_typed(value)
    if isinstance(value, str) and re.fullmatch(r"[-+]?\d{1,3}(,\d{3})+", value):
        return value.replace(",", "")
    return value


def _read_by(read: Callable[[object], object]) -> GetPydanticSchema:
    """As `BeforeValidator`, which would slow a start by inspecting `read` for every field."""
    return GetPydanticSchema(lambda kind, of: no_info_before_validator_function(read, of(kind)))


Number = Annotated[float, _read_by(_decimal)]
"""A number, also as people type it: `1,5`."""

Whole = Annotated[int, _read_by(_whole)]
"""A whole number, also as people type it: `1 200`, `1,200`, `−2`."""

Id = Annotated[str, Field(min_length=1, max_length=200)]
"""The type of a field that holds the id of a token or an item."""
Name = Annotated[str, Field(max_length=500)]
"""The type of a field that holds a short text."""

HIDDEN = Field(json_schema_extra={"hidden": True})
"""Keeps a field off the form: `swing: Annotated[Swing, HIDDEN]`."""


def look(**hints: object) -> Any:
    """Annotate a sheet's field with this to tell the editor how to draw it."""
    extra: dict[str, Any] = {"look": hints}
    return Field(json_schema_extra=extra)
