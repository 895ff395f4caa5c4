"""The rules in play at one table: a game's own and those installed, as its options switch them."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import TYPE_CHECKING, Any, TypeVar, cast

from pyrules.engine.actions import SceneAction
from pyrules.engine.events import Event
from pyrules.engine.rule import ExtraFields, Listener, Rule, View
from pyrules.engine.text import Json
from pyrules.model import Model
from pyrules.options import Options

if TYPE_CHECKING:
    from pyrules.engine.game import Game

P = TypeVar("P", bound=Model)

INSTALLED: dict[str, Rule] = {}
"""A table's own rules, by id. `pyrules.packs.registry` checks what goes in."""

_MOST_KEPT = 4
_latest: list["Rulebook"] = []


class Rulebook:
    """Which rules there are, which are on, and what their options say."""

    def __init__(self, game: "Game", chosen: Json) -> None:
        self.game = game
        self.chosen = deepcopy(chosen)
        self.installed = installed_in(game)
        self.rules = [*game.rules, *game.variants, *self.installed]
        self._options: dict[type[Model], Model] = {}
        self._listeners: dict[type[Event], list[Listener]] = {}
        switches = self.options_of(Options)
        unasked_for = {rule.id for rule in game.variants}.difference(switches.on)
        self._off = {*switches.off, *unasked_for}
        self.playing = [game.base, *(rule for rule in self.rules if self.plays(rule.id))]

    def plays(self, rule: str | None) -> bool:
        """Whether a rule is switched on."""
        return rule not in self._off

    def options_of(self, model: type[P]) -> P:
        """A rule's options, as this table has set them."""
        if model not in self._options:
            names = self.stored_names(model).items()
            given = {name: self.chosen[stored] for name, stored in names if stored in self.chosen}
            self._options[model] = model.parse(given, "options")
        return cast("P", self._options[model])

    def stored_names(self, model: type[Model]) -> dict[str, str]:
        """What each option is stored as: its name, or `<rule>_<name>` if another has that."""
        taken = set(self.game.options.model_fields)
        for rule in self.installed:
            names = rule.options.model_fields if rule.options else {}
            if rule.options is model:
                return {n: f"{rule.id}_{n}" if n in taken or rule.name else n for n in names}
            if not rule.name:
                taken.update(names)
        return {name: name for name in model.model_fields}

    def listeners(self, event: type[Event]) -> list[Listener]:
        """Those of the rules that are on, in the order in which they run."""
        if event not in self._listeners:
            every = (listener for rule in self.playing for listener in rule.listeners)
            found = [listener for listener in every if issubclass(event, listener.event)]
            self._listeners[event] = sorted(found, key=lambda listener: listener.order)
        return self._listeners[event]

    def actions(self) -> list[type[SceneAction]]:
        """Every action, of rules that are off too, in the order of the menu."""
        every = (action for rule in (self.game.base, *self.rules) for action in rule.actions)
        return sorted(every, key=lambda action: action.menu_order)

    def extra_fields(self, action: type[SceneAction]) -> list[ExtraFields]:
        """What rules, on or off, add to an action's form."""
        every = (extra for rule in (self.game.base, *self.rules) for extra in rule.extra_fields)
        found = [extra for extra in every if issubclass(action, extra.actions)]
        return sorted(found, key=lambda extra: extra.order)

    def views(self, view: View) -> Iterator[tuple[Rule, Callable[..., Any]]]:
        """The functions behind one thing that a host shows, each with its rule."""
        return ((rule, source) for rule in self.playing for source in rule.views[view])


def installed_in(game: "Game") -> list[Rule]:
    """A table's own rules for one game, by id."""
    return [rule for _, rule in sorted(INSTALLED.items()) if rule.game == game.id]


def rulebook_for(game: "Game", chosen: Json) -> Rulebook:
    """The rulebook under these options. The last few are kept, since every verdict needs one."""
    installed = installed_in(game)
    for kept in _latest:
        if kept.game is game and kept.chosen == chosen and kept.installed == installed:
            _latest.remove(kept)
            break
    else:
        kept = Rulebook(game, chosen)
    _latest[:] = [kept, *_latest[: _MOST_KEPT - 1]]
    return kept
