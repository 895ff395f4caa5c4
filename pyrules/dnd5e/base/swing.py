"""An attack roll that has been made, as an offer or a game system passes it on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from pyrules.dnd5e.base.character import Character, DndWorld
from pyrules.dnd5e.formula import Formula
from pyrules.dnd5e.geometry.cover import Cover
from pyrules.dnd5e.sheet import Count, Gear
from pyrules.engine import After, Before, Step, Text, say, signed
from pyrules.engine.events import Modifier
from pyrules.grid import Token
from pyrules.model import Id, Model, Whole

D20 = 20


class Swing(Model):
    """An attack roll that has been made."""

    natural: Annotated[Whole, Field(ge=1, le=D20)] = 10
    """The d20 that counts."""
    total: Annotated[Whole, Field(ge=-1000, le=1000)] = 10
    """With every bonus."""
    ranged: bool = False
    """A shot or a throw."""
    weapon: Id | None = None
    """The id of the item."""

    def hits(self, ac: int) -> bool:
        """Whether it would hit this Armour Class."""
        return self.natural == D20 or (self.natural != 1 and self.total >= ac)


