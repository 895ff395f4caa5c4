"""Reads, writes and compares slots.

A slot belongs to a *keeper*, which is a token or the scene, held as the plain data of a snapshot.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, cast

from pyrules import replies
from pyrules.engine.board import Board, Snapshot
from pyrules.engine.creature import Creature
from pyrules.engine.fights import Fights
from pyrules.engine.snapshot import Combat, TokenData
from pyrules.engine.text import Json
from pyrules.engine.world import World
from pyrules.errors import RulesError
from pyrules.grid.models import Coordinate
from pyrules.model import Id, Model

Kind = replies.SlotKind
_PLACE = ("x", "y", "elevation")


class _Place(Model):
    x: Coordinate
    y: Coordinate
    elevation: Coordinate


class Slot(NamedTuple):
    """Something that a host can read and write. With no `token` it is the scene's."""

    kind: Kind
    token: Id | None = None
    item: Id | None = None
    key: Id | None = None

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> "Slot":
        """The slot that a host's effect or record is about."""
        return cls(data["kind"], data.get("token"), data.get("item"), data.get("key"))

    @property
    def bears_on_space(self) -> bool:
        """Whether the slot says where a token is, or whether the token takes up that space."""
        return self.kind in {"place", "presence"} or (self.kind, self.key) == ("status", "dead")

    def to_json(self) -> Json:
        """As JSON, without the parts that its kind has no use for."""
        return {name: part for name, part in zip(self._fields, self, strict=True) if part}


FIGHTS = Slot("memory", key=Fights.key)


class Effect(NamedTuple):
    """A slot, what it held, and what it should hold."""

    slot: Slot
    was: Any
    value: Any

    def to_json(self) -> replies.Effect:
        """As a host applies it."""
        return cast("replies.Effect", {**self.slot.to_json(), "value": self.value})


class Slots:
    """The slots of a scene. `find` gives a token's data when it is first needed, or None.

    A slot's value is replaced and never changed in place, so copies can share their values.
    """

    def __init__(self, scene: Json, find: Callable[[str], Json | None]) -> None:
        self.keepers: dict[str | None, Json | None] = {None: scene}
        self._find = find

    @property
    def scene(self) -> Json:
        """The scene's own data."""
        return self.keepers[None] or {}

    @classmethod
    def of(cls, board: Board) -> "Slots":
        """A working copy of a board's slots, with the sheets' defaults filled in."""

        def find(token_id: str) -> Json | None:
            token = board.tokens.get(token_id)
            return copied(_token_data(token, board.plain_sheet(token_id))) if token else None

        return cls(copied(_scene_data(board.setting.memory, board.setting.combat)), find)

    def copy(self) -> "Slots":
        """A copy to write on. These slots must not be written while the copy is in use."""
        return Slots(copied(self.scene), lambda token: (k := self.keeper(token)) and copied(k))

    def keeper(self, token: str | None) -> Json | None:
        """A token's data, or the scene's. None for a token that has been deleted."""
        if token not in self.keepers:
            self.keepers[token] = self._find(str(token))
        return self.keepers[token]

    def __getitem__(self, slot: Slot) -> Any:
        keeper = self.keeper(slot.token)
        return keeper and read(keeper, slot)

    def __setitem__(self, slot: Slot, value: Any) -> None:
        if keeper := self.keeper(slot.token):
            write(keeper, slot, value)

    def write(self, effects: Iterable[Effect]) -> None:
        """Apply effects."""
        for slot, _, value in effects:
            self[slot] = value

    def differences(self, other: "Slots") -> list[Effect]:
        """What would turn these slots into the other's."""
        effects: list[Effect] = []
        for token in {**self.keepers, **other.keepers}:
            if (ours := self.keeper(token)) and (theirs := other.keeper(token)):
                effects += differences(token, ours, theirs)
        return _in_safe_order(effects)

    def token(self, token: TokenData) -> TokenData:
        """A board's token, with the values that its slots have here."""
        if not (keeper := self.keeper(token.id)):
            return token
        values = {name: keeper[name] for name in ("elevation", "away", "memory", "sheet")}
        values["statuses"] = (*keeper["statuses"],)
        return token.at(keeper["x"], keeper["y"]).model_copy(update=values)


def snapshot_after(board: Board, effects: Iterable[Effect]) -> Snapshot:
    """All of a board, as it would be with these effects applied."""
    slots = Slots.of(board)
    slots.write(effects)
    tokens = [slots.token(t) if t.id in slots.keepers else t for t in board.tokens.values()]
    parts = {
        "tokens": (*tokens,),
        "walls": (*board.scene.walls.values(),),
        "memory": slots.scene["memory"],
        "combat": slots.scene["combat"] and Combat.parse(slots.scene["combat"], "order"),
    }
    return board.setting.model_copy(update=parts)


def check_outline(slot: Slot, *values: Any) -> None:
    """Refuse a stored value that could not be this slot's. The rest is checked if it is written."""
    for value in values:
        if slot.kind == "place":
            _Place.parse(value)
        elif slot.kind in {"item", "memory", "order"} and not isinstance(value, dict | None):
            raise RulesError("", "object")


def copied(keeper: Json) -> Json:
    """A copy of a token's or the scene's data, whose slots can be written separately."""
    sheet = keeper.get("sheet")
    return {**keeper, "memory": {**keeper["memory"]}, "sheet": sheet and {**sheet}}


def read(keeper: Json, slot: Slot) -> Any:
    """What one of a keeper's slots holds."""
    kind, _, item_id, key = slot
    if kind == "status":
        return key in keeper["statuses"]
    if kind in {"sheet", "memory"}:
        return (keeper[kind] or {}).get(key)
    if kind in {"item", "gear"}:
        item = _items(keeper).get(item_id)
        return item.get(key) if item and kind == "gear" else item
    if kind == "place":
        return {name: keeper[name] for name in _PLACE}
    return keeper["combat"] if kind == "order" else not keeper["away"]


def write(keeper: Json, slot: Slot, value: Any) -> None:
    """Put a value in one of a keeper's slots. Nothing is written on a missing sheet or item."""
    kind, _, item_id, key = slot
    if kind == "status":
        keeper["statuses"] = sorted({*keeper["statuses"], key} - {None if value else key})
    elif kind == "memory":
        keeper["memory"][key] = value
        if value is None:
            del keeper["memory"][key]
    elif kind == "place":
        keeper.update((name, value[name]) for name in _PLACE)
    elif kind == "presence":
        keeper["away"] = not value
    elif kind == "order":
        keeper["combat"] = value
    elif keeper["sheet"] and kind == "sheet":
        keeper["sheet"][key] = value
    elif keeper["sheet"]:
        items = _items(keeper)
        held = items.get(item_id)
        item = value if kind == "item" else held and {**held, key: value}
        items[item_id] = item and {**item, "id": item_id}
        keeper["sheet"]["items"] = [*filter(None, items.values())]


def differences(token: str | None, before: Json, after: Json) -> Iterator[Effect]:
    """What has changed in a keeper. An item that stays is compared a value at a time."""
    if before["sheet"] != after["sheet"]:
        values = between(Slot("sheet", token), before["sheet"], after["sheet"])
        yield from (effect for effect in values if effect.slot.key != "items")
        had, has = _items(before), _items(after)
        for item in {**had, **has}:
            if item not in had or item not in has:
                yield Effect(Slot("item", token, item), had.get(item), has.get(item))
            elif had[item] != has[item]:
                yield from between(Slot("gear", token, item), had[item], has[item])
    for status in sorted({*before.get("statuses", ())} ^ {*after.get("statuses", ())}):
        active = status in after["statuses"]
        yield Effect(Slot("status", token, key=status), not active, active)
    yield from between(Slot("memory", token), before["memory"], after["memory"])
    for slot in (Slot("place", token), Slot("presence", token)) if token else (Slot("order"),):
        if (was := read(before, slot)) != (value := read(after, slot)):
            yield Effect(slot, was, value)


def between(slot: Slot, before: Json, after: Json) -> Iterator[Effect]:
    """The differences between two objects, each as the given slot with its key filled in."""
    for key, value in (dict.fromkeys(before) | after).items():
        if (was := before.get(key)) != value:
            yield Effect(Slot(slot.kind, slot.token, slot.item, key), was, value)


def effects_of(world: World[Any, Any]) -> list[Effect]:
    """Everything that an action has changed, in an order that is safe to apply."""
    setting = world.board.setting
    effects = [effect for creature in world.met.values() for effect in _of_creature(creature)]
    effects += between(Slot("memory"), setting.memory, world.memories.current())
    if world.combat != setting.combat:
        effects.append(Effect(Slot("order"), _dump(setting.combat), _dump(world.combat)))
    return _in_safe_order(effects)


def _of_creature(creature: Creature[Any]) -> Iterator[Effect]:
    board = creature.world.board
    is_replaced = creature.token.sheet is not board.tokens[creature.id].sheet
    is_read = creature.has_sheet and (is_replaced or "sheet" in vars(creature))
    before = _token_data(board.tokens[creature.id], is_read and board.plain_sheet(creature.id))
    after = _token_data(creature.token, is_read and creature.sheet.model_dump(mode="json"))
    memory = creature.memories.current()
    after.update(statuses=creature.statuses, away=creature.away, memory=memory)
    return differences(creature.id, before, after)


def _in_safe_order(effects: list[Effect]) -> list[Effect]:
    """The effects, sorted so that a token arrives before it is changed, and leaves after."""
    return sorted(effects, key=lambda e: (-1 if e.value else 1) if e.slot.kind == "presence" else 0)


def _token_data(token: TokenData, sheet: object) -> Json:
    place = {"x": token.x, "y": token.y, "elevation": token.elevation, "away": token.away}
    return {**place, "statuses": sorted(token.statuses), "memory": token.memory, "sheet": sheet}


def _scene_data(memory: Json, combat: Combat | None) -> Json:
    return {"memory": memory, "combat": _dump(combat), "sheet": None}


def _items(keeper: Json) -> dict[Any, Any]:
    return {item["id"]: item for item in (keeper["sheet"] or {}).get("items", ())}


def _dump(combat: Combat | None) -> Json | None:
    return combat.model_dump(mode="json") if combat else None
