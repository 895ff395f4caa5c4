"""The calls that put a table's own rules in play."""

from importlib import import_module

from pyrules.api import Call
from pyrules.engine import Json
from pyrules.engine.game import game_named
from pyrules.engine.snapshot import GameId
from pyrules.model import Model
from pyrules.packs.wording import catalogue


class _Game(Model):
    game: GameId


def variants(params: object) -> Json:
    """The sentences of a game's off-by-default rules, which carry their own."""
    rules = game_named(_Game.parse(params).game).variants
    return {"packs": [{"id": rule.id, "strings": catalogue(rule)} for rule in rules]}


def _on_first_use(module: str, name: str) -> Call:
    """Most starts need neither wheels nor written rules, and both are slow to import."""

    def call(params: object) -> Json:
        answer: Call = getattr(import_module(f"pyrules.packs.{module}"), name)
        return answer(params)

    return call


CALLS: dict[str, Call] = {
    "packs.variants": variants,
    "packs.load": _on_first_use("wheel", "load"),
    **{
        f"packs.{name}": _on_first_use("written", name)
        for name in ("check", "play", "load_file", "fingerprint", "start")
    },
}
