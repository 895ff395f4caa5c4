"""Applies results to a creature's plain data, with the game's own arithmetic."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pyrules.engine.actions import Offer
from pyrules.engine.board import Board
from pyrules.engine.creature import Creature
from pyrules.engine.deriving import derive
from pyrules.engine.events import After, Derive
from pyrules.engine.memory import Memory
from pyrules.engine.requests import Asking, Play
from pyrules.engine.results import Result, WithAnItem
from pyrules.engine.rule import Listener
from pyrules.engine.sheet import Sheet
from pyrules.engine.slots import Slot, write
from pyrules.engine.snapshot import Viewer
from pyrules.engine.text import Json, Step
from pyrules.engine.world import World

_LONGEST_LIST = 50
"""A longer list on a sheet is a log, which is slow to read and has no bearing on health."""


class QuietWorld(World[Any, Any]):
    """A world in which states are derived and counts are kept, but nothing else follows."""

    def __init__(self, board: Board) -> None:
        super().__init__(board, Viewer())
        self._counting: Collection[str] = ()

    def add(self, creature: Creature[Any], results: Iterable[Result]) -> None:
        """Apply results to a creature."""
        for result in results:
            self._counting = result.counted_by
            has_item = isinstance(result, WithAnItem)
            sheet = creature.sheet.copied() if has_item else creature.sheet.model_copy()
            creature.last_derived = sheet, frozenset(creature.statuses)
            quietly(result.add_again(creature))
            quietly(self.after(Derive(creature, creature.last_derived[0])))

    def after(self, event: After) -> Play:
        def is_heard(listener: Listener) -> bool:
            is_counting = listener.recount and listener.rule.id in self._counting
            return is_counting or isinstance(event, Derive)

        return self.events.after(event, is_heard)


def quietly(play: Asking[Any]) -> None:
    """Play with no card and no dice. A rule that asks for something gets no further."""
    for event in play:
        if not isinstance(event, Step | Offer):
            return play.close()
    return None


def watched(token: str | None, results: Iterable[Result]) -> list[Slot]:
    """The slots that results read or change."""
    slots: dict[Slot, None] = {}
    for result in results:
        slots |= {Slot("sheet", token, None, k): None for k in (*result.keys(), *result.limits)}
        slots |= {Slot("status", token, None, key): None for key in result.states}
    return [*slots]


def vitals() -> set[str]:
    """The sheet values from which statuses follow, such as hit points."""
    return {key for kind in Result.kinds.values() for key in kind.vitals}


def is_health(slot: Slot) -> bool:
    """Whether a slot is one of the vitals, or a status that follows from those."""
    return slot.key in {"sheet": vitals(), "status": vital_states()}.get(slot.kind, ())


def limits(sheet: Sheet) -> set[str]:
    """The values of this sheet that the vitals are measured against, such as a maximum."""
    return {key for kind in Result.kinds.values() for key in kind.limits} & vars(sheet).keys()


def vital_states() -> set[str]:
    """The statuses that follow from the vitals, such as being dead."""
    return {status for kind in Result.kinds.values() for status in kind.states}


class Tally:
    """Changes a token's data as if the token were alone, with no memories but rules' counts."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._worlds: dict[frozenset[str], tuple[QuietWorld, set[str]]] = {}
        self._checked: dict[str, deque[tuple[Json, Any]]] = defaultdict(lambda: deque(maxlen=2))
        """Each token's latest sheets, plain and checked. The next change often starts there."""

    def add(self, token: str, keeper: Json, results: Sequence[Result]) -> None:
        """Apply results."""
        lists = {key: keeper["sheet"][key] for result in results for key in result.lists}
        sheet = _bare(keeper["sheet"]) | lists
        counting = frozenset(rule for result in results for rule in result.counted_by)
        with self._alone(token, keeper, sheet, counting) as creature:
            creature.world.add(creature, results)

    def derive(self, token: str, keeper: Json, before: Json) -> None:
        """Derive the states that follow from a change of the sheet, which was `before`."""
        with self._alone(token, keeper, _bare(keeper["sheet"]), frozenset()) as creature:
            quietly(derive(creature, creature.sheet_model.parse(_bare(before))))

    @contextmanager
    def _alone(self, token: str, keeper: Json, sheet: Json, rules: frozenset[str]) -> Iterator[Any]:
        """The token as a creature to change. The changes are then written back to `keeper`."""
        (world, keys), memory = self._world_with(rules), keeper["memory"]
        counts = {key: memory[key] for key in keys & memory.keys()}
        alone = {"sheet": sheet, "memory": counts, "statuses": keeper["statuses"], "away": False}
        world.met.clear()
        creature = world.meet(self._board.tokens[token].model_copy(update=alone))
        latest = self._checked[token]
        if known := next((each for each in latest if each[0] == sheet), None):
            latest.remove(known)
            creature.sheet = known[1]
        yield creature
        sheet = creature.sheet.model_dump(mode="json", include={*sheet})
        latest.append((sheet, creature.sheet))
        keeper["sheet"] |= sheet
        keeper["statuses"] = sorted(creature.statuses)
        for key, count in creature.memories.current().items():
            if key in keys:
                write(keeper, Slot("memory", token, key=key), count)

    def _world_with(self, rules: frozenset[str]) -> tuple[QuietWorld, set[str]]:
        """An empty world in which these rules are on, though they may have been switched off
        since they counted a result; and the keys of the memories that hold counts.
        """
        if rules not in self._worlds:
            options = self._board.setting.options
            on, off = ({*options.get(switch, ())} for switch in ("on", "off"))
            if not rules <= on:
                options = {**options, "on": sorted(on | rules), "off": sorted(off - rules)}
            empty = {"memory": {}, "combat": None, "options": options}
            world = QuietWorld(
                Board(self._board.game, self._board.setting.model_copy(update=empty))
            )
            counting = world.rulebook.counting
            keys = {kind.key for rule in counting for kind in Memory.kinds if rule.defines(kind)}
            self._worlds[rules] = world, keys
        return self._worlds[rules]


def _bare(sheet: Json) -> Json:
    return {
        key: value
        for key, value in sheet.items()
        if key not in {"items", "stamps"}
        and not (isinstance(value, list) and len(value) > _LONGEST_LIST)
    }
