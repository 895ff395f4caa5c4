"""A token as a rule sees it. Rules change it freely; the differences become effects."""

from collections.abc import Sequence
from functools import cached_property
from heapq import nsmallest
from math import hypot
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from pyrules import replies
from pyrules.engine.memory import Lifetime, M, Memories, Memory
from pyrules.engine.sheet import Sheet
from pyrules.engine.snapshot import TokenData
from pyrules.errors import RulesError

if TYPE_CHECKING:
    from pyrules.engine.world import World

S = TypeVar("S", bound=Sheet)

_NEIGHBOURS = 60


class Creature(Generic[S]):
    """One token's sheet, statuses, place and memories. Each game has its own kind."""

    sheet_model: ClassVar[type[Any]]

    def __init__(self, world: "World[Any, Any]", token: TokenData) -> None:
        self.world = world
        self.token = token
        self.statuses = set(token.statuses)
        self.away = token.away
        self.memories = Memories(token.memory, self._moment)
        self.involved = False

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
        self.involved = True
        sheet: S = self.sheet_model.parse(self.token.sheet or {}, f"{self.token.name}.sheet")
        return sheet

    def recall(self, kind: type[M]) -> M:
        """What a rule remembers about this creature; change it in place."""
        self.involved |= kind.key in self.token.memory
        return self.memories.recall(kind)

    def forget(self, kind: type[Memory]) -> None:
        """Drop what a rule remembers about this creature."""
        self.memories.forget(kind)

    def distance_to(self, other: "Creature[Any]") -> float:
        """The distance between the nearest cells of the two, in the grid's units."""
        return self.world.scene.distance(self.token, other.token)

    def is_next_to(self, other: "Creature[Any]") -> bool:
        """Whether their spaces touch, with no wall between."""
        return self.reaches(other, self.world.grid.distance)

    def reaches(self, other: "Creature[Any]", length: float) -> bool:
        """Whether a reach of this length, in the grid's units, gets to the other past the walls."""
        scene, tokens = self.world.scene, (self.token, other.token)
        return scene.within(*tokens, length) and not scene.wall_between(*tokens, "move")

    def is_enemy_of(self, other: "Creature[Any]") -> bool:
        """Whether they are on different sides. One with no side is anyone's enemy."""
        return other is not self and (not self.token.side or self.token.side != other.token.side)

    def within(self, cells: float) -> list[Self]:
        """The other creatures within so many cells, seen or not."""
        tokens = self.world.scene.near(self.token, cells)
        return [self.world.creature(each.id) for each in tokens if each.sheet is not None]

    @cached_property
    def neighbours(self) -> list[Self]:
        """The nearest creatures that the viewer can see, nearest first."""
        x, y = _centre(self.token)

        def remoteness(token: TokenData) -> tuple[float, str]:
            across, down = _centre(token)
            return hypot(across - x, down - y), token.id

        tokens = self.world.scene.tokens.values()
        seen = (t for t in tokens if t.sheet is not None and self.world.viewer.sees(t))
        others = (
            t for t in seen if t.id != self.id and t.level in {None, self.token.level or t.level}
        )
        return [self.world.creature(t.id) for t in nsmallest(_NEIGHBOURS, others, remoteness)]

    @property
    def speed(self) -> float:
        """How far it moves in a turn, in the grid's units."""
        raise NotImplementedError

    def is_stopped_by(self, other: Self) -> bool:
        """Whether it is barred from crossing the other's space."""
        return False

    def is_slowed_by(self, other: Self) -> bool:
        """Whether the other's space costs it double."""
        return False

    def is_crowded_by(self, other: Self) -> bool:
        """Whether the other's space is no place to stop."""
        return self.is_slowed_by(other)

    @property
    def flows(self) -> bool:
        """Whether it passes any opening without squeezing, as a swarm does."""
        return False

    def crossed(self, others: Sequence[Self]) -> None:
        """React to its having just moved through the spaces of these creatures."""

    @cached_property
    def last_derived(self) -> tuple[S, frozenset[str]]:
        """Its sheet and statuses when the states that follow from them were last up to date."""
        return self.sheet_model.parse(self.token.sheet or {}), frozenset(self.token.statuses)

    def check(self) -> None:
        """Raise an error if a rule has left something on it that cannot be stored."""
        if "sheet" in vars(self):
            self.sheet_model.parse(self.sheet.model_dump(warnings=False), "sheet")
        if not all(isinstance(status, str) and status for status in self.statuses):
            raise RulesError("statuses", "text")
        self.memories.check()

    def to_json(self) -> replies.Named:
        """As a sentence names it. A host hides the name from those who cannot see the token."""
        return {"token": self.id, "name": self.token.name}

    def _moment(self, lifetime: Lifetime) -> str:
        return self.world.moment(lifetime, self.id)


def _centre(token: TokenData) -> tuple[float, float]:
    return token.x + token.width / 2, token.y + token.height / 2
