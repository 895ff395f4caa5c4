"""Remembers where the last post ended, for a game played by post."""

from typing import Annotated

from pyrules.engine.actions import SceneAction
from pyrules.engine.memory import Memory
from pyrules.engine.requests import Play
from pyrules.model import HIDDEN, Id, Whole


class Posted(Memory):
    """The last card that a post told, and the time of the last play on any of its cards."""

    key = "posted"

    card: Id | None = None
    played: Whole = 0


class MarkPosted(SceneAction):
    """Note that everything up to a card has been posted."""

    id = "core.mark_posted"
    place = "event"
    gm_only = True

    card: Annotated[Id, HIDDEN]
    played: Annotated[Whole, HIDDEN] = 0

    def play(self) -> Play:
        """Remember where the post ended, leaving no card."""
        posted = self.world.recall(Posted)
        posted.card, posted.played = self.card, self.played
        yield from ()
