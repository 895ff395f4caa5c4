"""Puts a world back as it was, when a rule fails half way."""

from copy import copy
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from pyrules.engine.creature import Creature
from pyrules.engine.memory import Memories

if TYPE_CHECKING:
    from pyrules.engine.world import World


class Checkpoint:
    """It restores each object in place, because the action under way still holds them."""

    def __init__(self, world: "World[Any, Any]") -> None:
        self._saved: dict[int, tuple[Any, Any]] = {}
        self._save(vars(world))

    def restore(self) -> None:
        """Undo every change to sheets, statuses, places, memories and the turn order."""
        for container, contents in self._saved.values():
            container.clear()
            fill = container.extend if isinstance(container, list) else container.update
            fill(contents)

    def _save(self, value: object) -> None:
        if isinstance(value, BaseModel | Creature | Memories):
            value = vars(value)
        if not isinstance(value, dict | list | set | tuple) or id(value) in self._saved:
            return
        if not isinstance(value, tuple):
            self._saved[id(value)] = value, copy(value)
        for each in value.values() if isinstance(value, dict) else value:
            self._save(each)
