"""What a game tells the engine about itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from typing import Any

from pyrules.engine.dispatch import Dispatcher
from pyrules.engine.library import Library
from pyrules.engine.requests import Play
from pyrules.engine.rule import Rule
from pyrules.engine.rulebook import Rulebook, rulebook_for
from pyrules.engine.snapshot import GameId, TokenData
from pyrules.engine.text import Json, Text, say
from pyrules.engine.turns import turn_notes
from pyrules.engine.world import World
from pyrules.grid import Grid
from pyrules.options import Options


@dataclass(frozen=True)
class Tracker:
    """The turn tracker's heading, and a note beside any token in it."""

    title: Text
    notes: Mapping[str, Text] = field(default_factory=dict)


def _rounds(world: World[Any, Any]) -> Tracker:
    return Tracker(say("core.round", round=world.round), turn_notes(world))


@dataclass(frozen=True)
class Game:
    """D&D or the World of Darkness. Each game's package has one, as `GAME` in its module `game`."""

    id: GameId
    creature: type[Any]
    base: Rule
    """What the published game does. It has no id, and so no switch."""
    rules: Sequence[Rule]
    """The house rules that are on until switched off, in the order in which they run."""
    people: Mapping[str, Json]
    """Ready sheets, named under `<game>.preset.<id>`. A `Text` in a sheet is translated."""
    gear: Mapping[str, Json]
    """Ready items, named in the same way."""
    statuses: Sequence[str] = ()
    """The statuses that a GM may set by hand, named under `<game>.status.<id>`."""
    presets: Mapping[str, Json] = field(default_factory=dict)
    """Named sets of options."""
    reach: Callable[[TokenData, Grid], float] = lambda _token, _grid: 0
    """How far a token's weapons reach, in the grid's units."""
    width: Callable[[Json], int] = lambda _: 1
    """The width in cells of a new token with this sheet."""
    stats: Callable[[Any], Iterable[Any]] = lambda _: ()
    """The figures, such as HP, at the head of a creature's menu and in its row of the tracker."""
    tracker: Callable[[Any], Tracker] = _rounds
    pass_turn: Callable[[Any], Play] | None = None
    """Passes the turn, in a game that runs its own rounds. Such a game itself remembers who has
    acted, so the turn order does not."""
    table_only: Rule | None = None
    """The parts of the published game that are not played beside a game system."""
    system_creature: type[Any] | None = None
    """The subclass of `creature` to use beside a game system, which works out some values."""

    @property
    def book(self) -> list[Rule]:
        """The whole of the published game."""
        return [self.base, self.table_only] if self.table_only else [self.base]

    @cached_property
    def library(self) -> Library:
        """The house rules that are off until switched on."""
        return Library(f"pyrules.{self.id}.variants")

    @cached_property
    def ids_by_name(self) -> dict[str, str]:
        """The id of each rule that is on by default, by its file's name: `flanking` is `D2`."""
        return {rule.module.split(".")[3]: str(rule.id) for rule in self.rules}

    def id_of(self, name: str) -> str:
        """The id of the rule whose file has this name. Any other name is returned unchanged."""
        return self.ids_by_name.get(name, name)

    @property
    def variants(self) -> list[Rule]:
        """Every rule of the library. This imports them all, which a start must not do."""
        return [*map(self.library.load, self.library.ids)]

    @cached_property
    def options(self) -> type[Options]:
        """One model of the switches and of the options of the rules that are on by default."""
        rules = (self.base, *self.rules)
        parts = dict.fromkeys(rule.options for rule in rules if rule.options)
        return type("GameOptions", (*parts, Options), {"__module__": __name__})

    def rulebook(self, options: Json, *, has_system: bool = False) -> Rulebook:
        """The rules in play under a table's options, with or without a game system beside them."""
        return rulebook_for(self, options, has_system=has_system)

    def dispatcher(self, world: World[Any, Any]) -> Dispatcher:
        """A dispatcher to announce the events of one world."""
        return Dispatcher(world)


@cache
def game_named(game: GameId) -> Game:
    """The game with this id. It is imported on first use."""
    found: Game = import_module(f"pyrules.{game}.game").GAME
    return found
