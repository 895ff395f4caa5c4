"""Fights are counted so that each has a new id, by which the last one's memories lapse."""

from collections.abc import Iterable
from typing import Annotated

from pyrules.engine.memory import Memory, moment_of
from pyrules.engine.results import PLAIN
from pyrules.engine.snapshot import Combat
from pyrules.engine.text import Json
from pyrules.model import Whole


class Fights(Memory):
    """How many fights have begun in the scene."""

    key = "fights"

    begun: Annotated[Whole, PLAIN] = 0

    @property
    def next_id(self) -> str:
        """The id of the next fight."""
        return f"fight-{self.begun + 1}"

    def count_if_still_known(self, combat: Combat | None, memories: Iterable[Json]) -> None:
        """Count a fight whose beginning was undone, if the order or a memory still has its id."""
        moments = (moment_of(each) for memory in memories for each in memory.values())
        known = {combat and combat.id, *(str(each).partition("/")[0] for each in moments)}
        self.begun += self.next_id in known
