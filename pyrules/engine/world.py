"""The working copy of a board, for the length of one call."""

from collections.abc import Iterator
from functools import cached_property
from math import isinf
from typing import Any, Generic, TypeVar, cast

from pyrules.engine.board import Board
from pyrules.engine.creature import Creature
from pyrules.engine.events import After, Before
from pyrules.engine.fights import Fights
from pyrules.engine.memory import Lifetime, M, Memories, Memory
from pyrules.engine.requests import Play
from pyrules.engine.snapshot import Combat, Combatant, TokenData, Viewer
from pyrules.engine.text import Text, as_text, say
from pyrules.errors import RulesError
from pyrules.model import Model
from pyrules.options import Options

C = TypeVar("C", bound=Creature[Any])
G = TypeVar("G", bound=Options)
B = TypeVar("B", bound=Before)
P = TypeVar("P", bound=Model)


class World(Generic[C, G]):
    """Everything that a rule may read or change."""

    def __init__(self, board: Board, viewer: Viewer, *, as_seen: bool = False) -> None:
        self.game = board.game
        self.board = board
        self.scene = board.scene
        self.grid = board.scene.grid
        self.viewer = viewer
        self.as_seen = as_seen and not viewer.gm
        """Whether this world is only for showing to a player, and so keeps strangers' secrets."""
        self.system = board.setting.system
        self.memories = Memories(board.setting.memory, self.moment)
        self.met: dict[str, C] = {}
        self.given_initiative: set[str] = set()
        """The tokens that the action has given a total, even if it is the one that they had."""
        self.rulebook = board.game.rulebook(board.setting.options, has_system=bool(self.system))
        self.events = board.game.dispatcher(self)
        self.fields: dict[type[Model], Model] = {}
        """What rules have added to the form in play."""

    @cached_property
    def options(self) -> G:
        """The game's options, as this table has set them."""
        return cast("G", self.options_of(self.game.options))

    def options_of(self, model: type[P]) -> P:
        """A rule's options, as this table has set them."""
        return self.rulebook.options_of(model)

    def plays(self, rule: str | None) -> bool:
        """Whether a rule, or a named part of the book, is on and has not been replaced."""
        return self.rulebook.plays(rule)

    def cannot(self, reason: Text | str) -> None:
        """Tell the GM, in the running rule's name, what was not done and what to do instead."""
        self.events.cannot(as_text(reason))

    def before(self, event: B) -> B:
        """Announce what is about to happen, and give it back with the rules' modifiers on it."""
        return self.events.before(event)

    def after(self, event: After) -> Play:
        """Announce what has happened: `yield from world.after(...)`."""
        return self.events.after(event)

    @cached_property
    def combat(self) -> Combat | None:
        """The turn order. Change it in place, or assign another."""
        combat = self.board.setting.combat
        return combat and Combat.parse(combat.model_dump())

    @property
    def round(self) -> int:
        """The round of the fight; 0 outside one."""
        combat = self._combat_now()
        return combat.round if combat else 0

    def begin_fight(self, order: list[Combatant]) -> Combat:
        """Start a fight in this order. Its id is new, so earlier fights' memories have lapsed."""
        fights = self.recall(Fights)
        name = self.combat.id if self.combat and not self.round else fights.next_id
        fights.begun += 1
        self.combat = Combat(id=name, current=order[0].token if order else None, order=order)
        return self.combat

    def end_fight(self) -> None:
        """Clear the turn order."""
        self.combat = None

    def creature(self, token: str, field: str = "token") -> C:
        """The creature with this token id, or an error that names `field`."""
        if token not in self.met:
            self.meet(self.board.token(token, field))
        self.events.reached(self.met[token])
        return self.met[token]

    def meet(self, token: TokenData) -> C:
        # Make a creature of this token, in place of any that has the same id.
        kind = (self.game.system_creature if self.system else None) or self.game.creature
        self.met[token.id] = kind(self, token)
        return self.met[token.id]

    def seen(self, token: object, field: str) -> C:
        """As `creature`, but a token that the viewer cannot see counts as an unknown id."""
        if not isinstance(token, str) or not self.viewer.sees(self.board.token(token, field)):
            raise RulesError(field, "unknown_token", name=token)
        return self.creature(token)

    def find(self, token: str | None) -> C | None:
        """The creature that a memory names, unless it has since left the map."""
        return self.creature(token) if token in self.scene.tokens and self.has(token) else None

    def has(self, token: str) -> bool:
        """Whether rules may find this token. What is shown to a player leaves out the unseen."""
        return not self.as_seen or self.viewer.sees(self.board.tokens[token])

    def creatures(self, *, away: bool = False) -> Iterator[C]:
        """Every creature on the map that the viewer can see; with `away`, those off the map
        instead.
        """
        for token in self.board.tokens.values():
            if token.sheet is not None and token.away == away and self.viewer.sees(token):
                yield self.creature(token.id)

    def remembering(self, kind: type[Memory]) -> Iterator[C]:
        """The creatures on the map, seen or not, that came with a memory of this kind."""
        holders = self.board.remembering(kind.key)
        if self.as_seen and kind.is_secret:
            holders = [each for each in holders if each in self.viewer.owns]
        return map(self.creature, filter(self.has, holders))

    def recall(self, kind: type[M]) -> M:
        """What a rule remembers about this scene; change it in place."""
        return self.memories.recall(kind)

    def length(self, distance: float) -> Text:
        """A distance in the grid's units, in words."""
        if isinf(distance):
            return say("core.another_floor")
        known = self.grid.units in {"ft", "m", "yd"}
        units = say(f"core.units.{self.grid.units}") if known else self.grid.units
        return say("core.length", distance=round(distance, 1), units=units)

    def moment(self, lifetime: Lifetime, token: str | None = None) -> str:
        """A name for the present stretch of time, which changes when `lifetime` runs out."""
        combat = self._combat_now()
        if lifetime == "ever" or not combat or not combat.round:
            return ""
        if lifetime == "fight":
            return combat.id
        if lifetime == "own_turn":
            waiting = combat.turn_of(token) == "waiting"
            return f"{combat.id}/{combat.round - waiting}"
        return f"{combat.id}/{combat.round}" + (f"/{combat.current}" if lifetime == "turn" else "")

    def _combat_now(self) -> Combat | None:
        # Copying a long turn order only to read it would slow every verdict.
        return self.combat if "combat" in vars(self) else self.board.setting.combat


AnyWorld = World[Any, Any]
