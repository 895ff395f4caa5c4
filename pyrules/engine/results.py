"""What an action notes beside its changes, so that Undo can add up the later cards again."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from pyrules.model import Id, Model, Whole

if TYPE_CHECKING:
    from pyrules.engine.creature import Creature
    from pyrules.engine.requests import Play

PLAIN = object()
"""Annotate a number or a list with this if it is written whole, as a level is, and not added to."""

STOCK = object()
"""Annotate a counter with this if it is spent. A card that would overspend it cannot stand."""


class CannotStand(Exception):  # noqa: N818 (it is no error)
    """A later card needs something that the undone card gave."""


class Result(Model):
    """Something that happened to a creature, such as 8 points of damage, whatever it had left."""

    kind: ClassVar[str]
    """The name that the result is stored under."""
    vitals: ClassVar[tuple[str, ...]] = ()
    """The sheet's values that the result may change, and from which statuses follow."""
    states: ClassVar[tuple[str, ...]] = ()
    """The statuses that the result reads, or that follow from it."""
    limits: ClassVar[tuple[str, ...]] = ()
    """The sheet's values that the result only reads, such as a maximum."""
    lists: ClassVar[tuple[str, ...]] = ()
    """The sheet's long lists that the result works on. It is added up without the others."""
    kinds: ClassVar[dict[str, type["Result"]]] = {}

    counted_by: Sequence[Id] = ()
    """The rules with `recount` listeners that were in play at the time."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "kind" in vars(cls):
            Result.kinds[cls.kind] = cls

    def keys(self) -> tuple[str, ...]:
        """The sheet's values that the result may change."""
        return self.vitals

    def add_again(self, creature: Any) -> "Play":
        """Apply the result to a creature as that would have been, and derive its states."""
        raise NotImplementedError


class WithAnItem(Result):
    """A result that needs an item. Its card keeps the item, which may later be lost unseen."""

    lists = ("items",)

    item: Id


class Gained(Result):
    """A counter went up or down by this much, as far as its limits allowed."""

    kind = "gained"

    key: Id
    amount: Whole
    most: Whole | None = None

    def keys(self) -> tuple[str, ...]:
        return (self.key,)

    def add_to(self, creature: "Creature[Any]") -> None:
        had = getattr(creature.sheet, self.key)
        total = max(0, had + self.amount)
        capped = total if self.most is None else min(total, max(had, self.most))
        setattr(creature.sheet, self.key, capped)

    def add_again(self, creature: "Creature[Any]") -> "Play":
        self.add_to(creature)
        yield from ()


class ValueSet(NamedTuple):
    """A value was set outright, whatever it had been."""

    kind: Literal["sheet", "gear", "status", "memory"]
    key: str
    item: str | None = None


class GivenAgain(NamedTuple):
    """A status followed from a result, whether or not the creature had that status already."""

    status: str


Note = Result | ValueSet | GivenAgain


def note(creature: "Creature[Any]", result: Note) -> None:
    """Have the card keep a result, unless Undo will come to the same result by itself."""
    world = creature.world
    if isinstance(result, Result) and result.vitals and world.rulebook.counting:
        result.counted_by = [str(rule.id) for rule in world.rulebook.counting]
    if not world.events.will_be_repeated:
        creature.results.append(result)


class Statuses(set[str]):
    """A creature's statuses. One that is given with `add` outlasts the undo of an earlier card.

    The game's arithmetic uses `|=` for a status that follows from a result, as Undo works that out.
    """

    creature: "Creature[Any]"

    def add(self, status: str) -> None:
        super().add(status)
        note_set(self.creature, status=status)


def gain(creature: "Creature[Any]", key: str, amount: int, *, most: int | None = None) -> int:
    """Add to a counter on a sheet, which stays between 0 and `most`. Returns the actual change."""
    had: int = getattr(creature.sheet, key)
    result = Gained(key=key, amount=amount, most=most)
    note(creature, result)
    result.add_to(creature)
    return int(getattr(creature.sheet, key)) - had


def note_set(
    creature: "Creature[Any]", *keys: str, item: str | None = None, status: str | None = None
) -> None:
    """Note that the action sets these values or this status, so no earlier undo changes them."""
    for key in keys:
        note(creature, ValueSet("gear" if item else "sheet", key, item))
    if status:
        note(creature, ValueSet("status", status))
