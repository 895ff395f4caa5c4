"""A token as a rule sees it. A rule changes a creature freely, and the changes become effects."""

from collections.abc import Callable, Sequence
from functools import cached_property
from heapq import nsmallest
from math import hypot
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, cast

from pyrules import replies
from pyrules.engine.arguments import misspelt
from pyrules.engine.free_places import free_cells_around
from pyrules.engine.knowledge import Unknown, as_it_looks
from pyrules.engine.memory import Lifetime, M, Memories, Memory
from pyrules.engine.modified import KEPT_FOR, Change, WorkingOut, change_by, with_changes
from pyrules.engine.results import Note, Statuses, ValueSet, note
from pyrules.engine.sheet import Sheet
from pyrules.engine.snapshot import TokenData
from pyrules.engine.text import Text
from pyrules.errors import RulesError

if TYPE_CHECKING:
    from pyrules.engine.world import World

S = TypeVar("S", bound=Sheet)

_NEIGHBOURS = 60


class Creature(Generic[S]):
    """One token's sheet, statuses, place and memories. Each game's subclass is its `Character`."""

    sheet_model: ClassVar[type[Any]]
    modifiable: ClassVar[Sequence[str]] = ("speed",)
    """The values that are worked out, and that `modify` can change."""
    visible: ClassVar[Sequence[str]] = ()
    """The fields of the sheet that anyone can tell by looking at the creature."""
    visible_of_items: ClassVar[Sequence[str]] = ("id", "name", "kind", "equipped")
    """The fields that anyone can tell of an item that is in plain sight."""
    peeked_at: ClassVar[Sequence[str]] = ()
    """Fields besides health that rules read of a crowd, without checking each whole sheet."""
    # How far below another's Initiative a total must be, to stay behind the other in the tracker.
    initiative_step: ClassVar[float] = 0

    def __init__(self, world: "World[Any, Any]", token: TokenData) -> None:
        self.world = world
        self.token = token
        statuses = Statuses(token.statuses)
        statuses.creature = self
        self.statuses: set[str] = statuses
        self.announced = frozenset(token.statuses)
        """The statuses that rules have been told of."""
        self.away = token.away
        self.memories = Memories(token.memory, self._moment)
        self.results: list[Note] = []
        """What the card keeps of this action: results such as damage taken, and values set."""
        self._working_out: set[str] = set()

    @property
    def id(self) -> str:
        """Its token's id."""
        return self.token.id

    @property
    def has_sheet(self) -> bool:
        """Whether it has a sheet. A vehicle, a group or a bare marker has none."""
        return self.token.sheet is not None

    @cached_property
    def sheet(self) -> S:
        """Its character sheet."""
        sheet = self._stored_sheet().copied()
        return as_it_looks(sheet, self) if self.is_guarded else sheet

    @property
    def is_stranger(self) -> bool:
        """Whether the user who is asking is a player who does not own this creature.

        In that player's menu, form and odds, the creature's sheet gives only what can be seen, and
        a listener that reads anything else is left out of the odds. The roll itself counts
        everything.
        """
        return not self.world.viewer.controls(self.token)

    @property
    def is_seen(self) -> bool:
        """Whether the token is on the screen of the user who is asking. The GM sees every token."""
        return self.world.viewer.sees(self.token)

    @property
    def is_guarded(self) -> bool:
        """Whether the creature's secrets cannot be read now, as in another player's form."""
        return self.world.as_seen and self.is_stranger

    def shows(self, item: Any) -> bool:
        """Whether anyone can see that the creature has this item."""
        return bool(item.equipped and item.quantity)

    def check_edit(self, before: S) -> None:
        """Raise an error for a value that a sheet may hold, but that nobody may type in."""

    def recall(self, kind: type[M]) -> M:
        """What a rule remembers about this creature; change it in place."""
        if kind.is_secret and self.is_guarded:
            raise Unknown(self)
        return self.memories.recall(kind)

    def forget(self, kind: type[Memory]) -> None:
        """Drop what a rule remembers about this creature."""
        self.memories.forget(kind)
        note(self, ValueSet("memory", kind.key))

    def modify(
        self,
        value: str,
        *,
        by: float = 0,
        times: float = 1,
        to: float | None = None,
        until: Lifetime = "turn",
        label: Text | str | None = None,
    ) -> None:
        """Change one of its `modifiable` values for a while: `modify("speed", times=2)`.

        `until` is the end of this `"turn"`, `"round"` or `"fight"`, the start of its `"own_turn"`,
        or `"ever"`. The change replaces the same rule's earlier change with the same label.
        """
        for name, given, known in (("value", value, self.modifiable), ("until", until, KEPT_FOR)):
            if given not in known:
                raise ValueError(f"{name} must be one of {', '.join(known)}; not {given!r}")
        rule = self.world.events.rule
        change = change_by(rule.id, label or rule.label, value, by=by, times=times, to=to)
        self.end_changes(lambda c: (c.value, c.rule, c.label) == (value, rule.id, change.label))
        self.recall(KEPT_FOR[until]).changes.append(change)

    def unmodify(self, value: str | None = None) -> None:
        """End the running rule's changes to this value, or to all of the creature's values."""
        rule = self.world.events.rule.id
        self.end_changes(lambda each: each.rule == rule and value in {None, each.value})

    def end_changes(self, which: Callable[[Change], bool]) -> None:
        """End the lasting changes that the function picks."""
        for kind in KEPT_FOR.values():
            if self.memories.has(kind):
                kept = self.recall(kind)
                kept.changes = [each for each in kept.changes if not which(each)]

    def lasting_changes(self) -> list[tuple[Change, Lifetime]]:
        """Each change that `modify` has made and that still holds, with how long it lasts."""
        if self.is_guarded:
            raise Unknown(self)
        kinds = [kind for kind in KEPT_FOR.values() if self.memories.has(kind)]
        changes = ((each, kind.lasts) for kind in kinds for each in self.recall(kind).changes)
        return [(each, lasts) for each, lasts in changes if self.world.plays(each.rule)]

    def changes_to(self, value: str) -> list[Change]:
        """Every rule's change to one of its `modifiable` values."""
        changes = [each for each, _ in self.lasting_changes() if each.value == value]
        # A listener may read the very value that it is helping to work out.
        if value in self._working_out or not self.world.rulebook.listeners(WorkingOut):
            return changes
        self._working_out.add(value)
        try:
            return [*changes, *self.world.before(WorkingOut(self, value)).changes()]
        finally:
            self._working_out.discard(value)

    def modified(self, value: str, base: int) -> int:
        """A `modifiable` value after the rules' changes. `base` is the value from the sheet."""
        return with_changes(base, self.changes_to(value))

    def distance_to(self, other: "Creature[Any]") -> float:
        """The distance between the two creatures' nearest cells, in the grid's units."""
        return self.world.scene.distance(self.token, other.token)

    def is_next_to(self, other: "Creature[Any]") -> bool:
        """Whether the two creatures' spaces touch, with no wall between."""
        return self.reaches(other, self.world.grid.distance)

    def reaches(self, other: "Creature[Any]", length: float) -> bool:
        """Whether a reach of this length, in the grid's units, gets to `other` past the walls."""
        scene, tokens = self.world.scene, (self.token, other.token)
        return scene.within(*tokens, length) and not scene.wall_between(*tokens, "move")

    def has_line_to(self, other: "Creature[Any]") -> bool:
        """Whether some straight line between the two is clear of walls that block sight."""
        return not self.world.scene.wall_between(self.token, other.token, "sight")

    def in_line_to(self, other: "Creature[Any]") -> list[Self]:
        """The creatures on the line between the centres of the two, the nearest `other` first."""
        return self._creatures_of(self.world.scene.between(self.token, other.token))

    @property
    def is_at_edge(self) -> bool:
        """Whether the token is on an outermost cell of the map."""
        return self.world.scene.at_edge(self.token)

    @property
    def free_cells_around(self) -> list[tuple[float, float]]:
        """The empty cells next to the token, as `(x, y)`, that no wall cuts off."""
        return free_cells_around(self.world.scene, self.token, self.world.has)

    def is_enemy_of(self, other: "Creature[Any]") -> bool:
        """Whether the two are on different sides. A creature with no side is everyone's enemy."""
        return other is not self and (not self.token.side or self.token.side != other.token.side)

    def within(self, cells: float) -> list[Self]:
        """The other creatures within so many cells, seen or not."""
        return self._creatures_of(self.world.scene.near(self.token, cells))

    def _creatures_of(self, tokens: list[TokenData]) -> list[Self]:
        return [
            self.world.creature(each.id)
            for each in tokens
            if each.sheet is not None and self.world.has(each.id)
        ]

    @property
    def neighbours(self) -> list[Self]:
        """The nearest creatures that the user who is asking can see, nearest first."""
        return [*map(self.world.creature, self._nearest)]

    @cached_property
    def _nearest(self) -> list[str]:
        x, y = _centre(self.token)

        def remoteness(token: TokenData) -> tuple[float, str]:
            across, down = _centre(token)
            return hypot(across - x, down - y), token.id

        tokens = self.world.scene.tokens.values()
        seen = (t for t in tokens if t.sheet is not None and self.world.viewer.sees(t))
        others = (
            t for t in seen if t.id != self.id and t.level in {None, self.token.level or t.level}
        )
        return [t.id for t in nsmallest(_NEIGHBOURS, others, remoteness)]

    @property
    def speed(self) -> float:
        """How far the creature moves in a turn, in the grid's units."""
        raise NotImplementedError

    @property
    def tiebreak(self) -> float:
        """In a tie of Initiative, the creature with the higher `tiebreak` goes first."""
        return 0

    def is_stopped_by(self, other: Self) -> bool:
        """Whether this creature is barred from crossing the space of `other`."""
        return False

    def is_slowed_by(self, other: Self) -> bool:
        """Whether crossing the space of `other` costs this creature double."""
        return False

    def is_crowded_by(self, other: Self) -> bool:
        """Whether this creature may not end a move in the space of `other`."""
        return self.is_slowed_by(other)

    @property
    def flows(self) -> bool:
        """Whether the creature passes any opening without squeezing, as a swarm does."""
        return False

    def crossed(self, others: Sequence[Self]) -> None:
        """Called when this creature has just moved through the spaces of `others`."""

    @cached_property
    def last_derived(self) -> tuple[S, frozenset[str]]:
        """The sheet and the statuses as they were when the creature's states were last derived."""
        return self._stored_sheet().model_copy(), frozenset(self.token.statuses)

    def _stored_sheet(self) -> S:
        """The token's sheet, checked. It may be the board's own, which must not be changed."""
        board, sheet = self.world.board, self.token.sheet
        if self.id in board.tokens and board.tokens[self.id].sheet is sheet:
            return cast("S", board.sheet(self.id))
        return cast("S", self.sheet_model.parse(sheet or {}, f"{self.token.name}.sheet"))

    def check(self) -> None:
        """Raise an error if a rule has given the creature a value that cannot be stored."""
        if "sheet" in vars(self) and not self.is_guarded:
            self.sheet_model.parse(self.sheet.model_dump(warnings=False), "sheet")
        if not all(isinstance(status, str) and status for status in self.statuses):
            raise RulesError("statuses", "text")
        for status in self.statuses.difference(self.token.statuses):
            if meant := misspelt(status, self.world.game.statuses):
                raise ValueError(f"there is no status {status!r}. Did you mean {meant!r}?")
        self.memories.check()

    def warn_of_ignored_changes(self) -> None:
        # Tell the GM if the running rule has changed a value that the game system will not use.
        return

    def to_json(self) -> replies.Named:
        """The creature as a sentence names it. Being hidden is noted, as cards are read later."""
        named: replies.Named = {"token": self.id, "name": self.token.name}
        if self.token.hidden:
            named["was_hidden"] = True
        return named

    def _moment(self, lifetime: Lifetime) -> str:
        return self.world.moment(lifetime, self.id)


def _centre(token: TokenData) -> tuple[float, float]:
    return token.x + token.width / 2, token.y + token.height / 2
