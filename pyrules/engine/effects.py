"""Effects: the differences between a board and the world that an action has left.

Each one sets a slot to a value. A host writes it, and a card records it.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from pyrules import replies
from pyrules.engine.creature import Creature
from pyrules.engine.sheet import Sheet
from pyrules.engine.snapshot import Combat, TokenData
from pyrules.engine.text import Json
from pyrules.engine.world import World

Kind = replies.SlotKind


class Slot(NamedTuple):
    """Something that a host can read and write."""

    kind: Kind
    token: str | None = None
    item: str | None = None
    key: str | None = None

    def to_json(self) -> Json:
        """As JSON, without the parts that its kind has no use for."""
        return {name: part for name, part in self._asdict().items() if part is not None}


class Effect(NamedTuple):
    """A slot, what it held, and what it should hold."""

    slot: Slot
    was: object
    value: object

    def to_json(self) -> replies.Effect:
        """As a host applies it."""
        return cast("replies.Effect", {**self.slot.to_json(), "value": self.value})


def effects_of(world: World[Any, Any]) -> list[Effect]:
    """Everything that has changed, in an order that is safe to apply, and to undo backwards."""
    effects = [effect for creature in world.met.values() for effect in _of_creature(creature)]
    effects += _differences(Slot("memory"), world.board.setting.memory, world.memories.current())
    if world.combat != world.board.setting.combat:
        effects.append(
            Effect(Slot("order"), *map(_dump, (world.board.setting.combat, world.combat)))
        )
    return in_safe_order(effects)


def in_safe_order(effects: list[Effect]) -> list[Effect]:
    """The effects, sorted so that a token arrives before it is changed, and leaves after."""
    return sorted(effects, key=lambda e: (-1 if e.value else 1) if e.slot.kind == "presence" else 0)


def _of_creature(creature: Creature[Any]) -> Iterator[Effect]:
    token = creature.id
    before = creature.world.board.tokens[token]
    if "sheet" in vars(creature):
        yield from _of_sheet(token, creature.sheet_model.parse(before.sheet or {}), creature.sheet)
    for status in sorted(creature.statuses ^ set(before.statuses)):
        active = status in creature.statuses
        yield Effect(Slot("status", token, key=status), not active, active)
    yield from _differences(Slot("memory", token), before.memory, creature.memories.current())
    if place_of(creature.token) != place_of(before):
        yield Effect(Slot("place", token), place_of(before), place_of(creature.token))
    if creature.away != before.away:
        yield Effect(Slot("presence", token), not before.away, not creature.away)


def _of_sheet(token: str, before: Sheet, after: Sheet) -> Iterator[Effect]:
    yield from _differences(Slot("sheet", token), _values(before), _values(after))
    had, has = _items(before), _items(after)
    for item in {**had, **has}:
        if item in had and item in has:
            yield from _differences(Slot("gear", token, item), had[item], has[item])
        else:
            yield Effect(Slot("item", token, item), had.get(item), has.get(item))


def _differences(slot: Slot, before: Json, after: Json) -> Iterator[Effect]:
    for key, value in after.items():
        if value != before.get(key):
            yield Effect(slot._replace(key=key), before.get(key), value)


def _values(sheet: Sheet) -> Json:
    return sheet.model_dump(mode="json", exclude={"items"})


def _items(sheet: Sheet) -> dict[str, Json]:
    return {item.id: item.model_dump(mode="json") for item in sheet.items}


def place_of(token: TokenData) -> Json:
    """What a token's `place` slot holds."""
    return {"x": token.x, "y": token.y, "elevation": token.elevation}


def _dump(combat: Combat | None) -> Json | None:
    return combat.model_dump(mode="json") if combat else None
