"""Rule state: data that Python defines and a host merely keeps, with a token or a scene."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, ClassVar, Literal, TypeVar, cast

from pyrules.engine.text import Json
from pyrules.model import Model

Lifetime = Literal["turn", "own_turn", "round", "fight", "ever"]


class Memory(Model):
    """Something that a rule remembers. Every field needs a default, which means "nothing".

    A memory lapses by itself, as `lasts` says: at the end of this `turn`, `round` or `fight`, or
    when its creature's `own_turn` next begins.
    """

    key: ClassVar[str]
    """The name that it is stored under. Left out, it is made from the class's name."""
    lasts: ClassVar[Lifetime] = "ever"
    is_secret: ClassVar[bool] = False
    """Whether it is kept from the forms, menus and marks of players who do not own the creature."""
    records_the_turn: ClassVar[bool] = False
    """Whether a creature that has this memory from its present turn counts as having acted."""
    is_plain: ClassVar[bool] = False
    """Whether its fields make sense only together, so that Undo keeps a later change whole."""
    kinds: ClassVar[list[type["Memory"]]] = []

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if not hasattr(cls, "key"):
            cls.key = f"{cls.__module__.rpartition('.')[2]}-{cls.__name__}"
        Memory.kinds.append(cls)

    def keep_to(self, statuses: Collection[str]) -> None:
        # A memory about statuses drops here what it holds about any but these.
        return


M = TypeVar("M", bound=Memory)


def memory_named(key: str | None) -> type[Memory] | None:
    """The kind of memory that is stored under a key, as it was last defined."""
    return next((each for each in reversed(Memory.kinds) if each.key == key), None)


class Memories:
    """The working copies of one creature's memories, or of the scene's."""

    def __init__(self, stored: Mapping[str, Any], moment: Callable[[Lifetime], str]) -> None:
        self.stored = stored
        self._moment = moment
        self._recalled: dict[str, tuple[str, Memory, Json]] = {}

    def recall(self, kind: type[M]) -> M:
        """The memory as it stands now; change it in place."""
        now = self._moment(kind.lasts)
        if kind.key not in self._recalled or self._recalled[kind.key][0] != now:
            fresh = moment_of(self.stored.get(kind.key)) == now
            data = self.stored[kind.key].get("data") if fresh else {}
            memory = kind.parse(data, f"memory.{kind.key}")
            memory.model_fields_set.clear()
            self._recalled[kind.key] = (now, memory, _dump(memory))
        return cast("M", self._recalled[kind.key][1])

    def has(self, kind: type[Memory]) -> bool:
        """Whether there may be anything to recall. This check is much cheaper than recalling."""
        return kind.key in self._recalled or bool(self.stored.get(kind.key))

    def forget(self, kind: type[Memory]) -> None:
        """Put a memory back to its defaults."""
        if self.has(kind):
            vars(self.recall(kind)).update(vars(kind()))

    def check(self) -> None:
        """Raise an error if a memory has been given a value that could not be read back."""
        for key, (_, memory, _) in self._recalled.items():
            memory.parse(memory.model_dump(warnings=False), f"memory.{key}")

    def changes(self) -> Json:
        """The memories that have been changed since they were recalled, by key."""
        recalled = self._recalled.items()
        now = ((key, _dump(memory), before) for key, (_, memory, before) in recalled)
        return {key: data for key, data, before in now if data != before}

    def given_again(self) -> Iterator[tuple[str, list[str]]]:
        """Each memory's key, with its flags and words that were assigned what they held already."""
        for key, (_, memory, before) in self._recalled.items():
            same = (f for f in memory.model_fields_set if getattr(memory, f) == before.get(f))
            if fields := sorted(f for f in same if isinstance(before.get(f), bool | str)):
                yield key, fields

    def current(self) -> Json:
        """What the host should keep from now on."""
        kept = dict(self.stored)
        for key, (moment, memory, before) in self._recalled.items():
            # A memory from before this fight is dropped, or it would return once the fight ends.
            from_peacetime = moment and moment_of(self.stored.get(key)) == ""
            if (data := _dump(memory)) != before or from_peacetime:
                kept[key] = {"at": moment, "data": data} if data else None
        return kept


def kept_to(stored: Json, statuses: Collection[str]) -> Json:
    """A creature's stored memories, less what they hold about statuses that it has lost."""
    kept = {**stored}
    for key, kind in ((key, memory_named(key)) for key in stored if stored[key]):
        if kind and kind.keep_to is not Memory.keep_to:
            memory = kind.parse(stored[key].get("data"), f"memory.{key}")
            memory.keep_to(statuses)
            kept[key] = {**stored[key], "data": data} if (data := _dump(memory)) else None
    return {key: each for key, each in kept.items() if each}


def moment_of(stored: object) -> object:
    """The turn, round or fight that a stored memory belongs to."""
    return stored.get("at", "") if isinstance(stored, dict) else None


def _dump(memory: Memory) -> Json:
    return memory.model_dump(mode="json", exclude_defaults=True, warnings=False)
