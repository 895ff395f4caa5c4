"""What a rule set tells the engine about itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any

from pyrules.engine.actions import SceneAction
from pyrules.engine.marks import Mark
from pyrules.engine.snapshot import GameId, Piece
from pyrules.engine.text import Json, Text, say
from pyrules.engine.world import World
from pyrules.grid import Grid


@dataclass(frozen=True)
class Tracker:
    """The turn tracker's heading, and a note beside any token in it."""

    title: Text
    notes: Mapping[str, Text] = field(default_factory=dict)


def _rounds(world: World[Any, Any]) -> Tracker:
    return Tracker(say("core.round", round=world.round))


@dataclass(frozen=True)
class Game:
    """A rule set. Its package has a module `game` that holds one as `GAME`."""

    id: GameId
    creature: type[Any]
    options: type[Any]
    rules: Mapping[str, Sequence[str]]
    """Each rule's id, with the names of its options."""
    actions: Sequence[type[SceneAction]]
    """In the order of the menu."""
    people: Mapping[str, Json]
    """Ready sheets, named under `<game>.preset.<id>`. A `Text` in one becomes the user's words."""
    gear: Mapping[str, Json]
    """Ready items, in the same way."""
    statuses: Sequence[str] = ()
    """For the table to set by hand, if no action does. Named under `<game>.status.<id>`."""
    presets: Mapping[str, Json] = field(default_factory=dict)
    """Named sets of options."""
    alternates: Callable[[Any], bool] = lambda _: True
    """Whether, under these options, every second diagonal costs double."""
    reach: Callable[[Piece, Grid], float] = lambda _piece, _grid: 0
    """How far a token's weapons reach, in the grid's units."""
    width: Callable[[Json], int] = lambda _: 1
    """The cells across that a new token with this sheet takes."""
    marks: Sequence[Callable[[Any], Iterable[Mark]]] = ()
    """Each is given the world."""
    hints: Callable[[Any], Iterable[Sequence[float]]] = lambda _: ()
    """The cells to light up while a creature is dragged."""
    summary: Callable[[Any], Iterable[Text]] = lambda _: ()
    """The lines at the head of a creature's menu."""
    tracker: Callable[[Any], Tracker] = _rounds
    queries: Mapping[str, Callable[[Any, object], Json]] = field(default_factory=dict)
    """What a game system's hooks may ask. Each is given the world and raw params."""
    records: Sequence[str] = ()
    """The queries whose `standing` and `log` a sheet shows for its token."""


@cache
def game_named(game: GameId) -> Game:
    """The rule set with this id, imported now if it has not been."""
    found: Game = import_module(f"pyrules.{game}.game").GAME
    return found
