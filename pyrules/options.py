"""The settings of a table: which rules are on, and how it reads them."""

from typing import Annotated, Any

from pydantic import Field

from pyrules.model import HIDDEN, Id, Model


class Options(Model):
    """What every game's options begin with."""

    off: Annotated[list[Id], Field(max_length=1000), HIDDEN] = Field(default_factory=list)
    """The rules that are switched off."""
    on: Annotated[list[Id], Field(max_length=1000), HIDDEN] = Field(default_factory=list)
    """The rules that are off by default, and are switched on."""
    rulings: Annotated[str, Field(max_length=50_000), HIDDEN] = ""
    """The GM's own rulings, for the page of house rules."""


def own_part(model: type[Model], options: dict[str, Any]) -> dict[str, Any]:
    """The options that `model` knows. The rest belong to packs, or to the other game."""
    return {name: value for name, value in options.items() if name in model.model_fields}
