"""The calls that put a table's own rules in play."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from pyrules import replies
from pyrules.api import Call
from pyrules.engine.game import game_named
from pyrules.engine.snapshot import GameId
from pyrules.model import Model
from pyrules.packs.wording import strings_of


class _Game(Model):
    game: GameId


def variants(params: object) -> replies.Packs:
    """The sentences of a game's off-by-default rules, which carry their own."""
    rules = game_named(_Game.parse(params).game).variants
    return {"packs": [strings_of(rule) for rule in rules]}


@dataclass
class OnFirstUse:
    """A call that is imported late. Most starts need neither wheels nor written rules."""

    module: str
    name: str

    def load(self) -> Call:
        """The function itself."""
        answer: Call = getattr(import_module(f"pyrules.packs.{self.module}"), self.name)
        return answer

    def __call__(self, params: object) -> Mapping[str, Any]:
        return self.load()(params)


CALLS: dict[str, Call] = {
    "packs.variants": variants,
    "packs.load": OnFirstUse("wheel", "load"),
    **{
        f"packs.{name}": OnFirstUse("written", name)
        for name in ("check", "play", "load_file", "fingerprint", "start")
    },
}
