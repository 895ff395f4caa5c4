"""The system's own rests."""

from collections.abc import Sequence
from typing import Literal

from pyrules.dnd5e.base.before import Rest
from pyrules.dnd5e.base.character import Character
from pyrules.dnd5e.system.advice import Facts
from pyrules.engine import Json, Text, say


class RestFacts(Facts):
    """A rest is about to be taken."""

    kind: Literal["rest"]
    long: bool

    def title(self, actor: Character) -> Text:
        return say("dnd5e.system.rest")

    def events(self, actor: Character) -> list[Rest]:
        return [actor.world.before(Rest(actor, self.long))]

    def changes(self, actor: Character, events: Sequence[Rest]) -> Json:
        return {kind: bool(events[0].of_kind(kind)) for kind in ("no_hit_points", "all_hit_dice")}
