"""A scene at one moment of its past, or of the past that it would have had."""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import cache
from typing import Any, Self

from pyrules.engine import Combat, Json, Sheet
from pyrules.engine.board import Board
from pyrules.engine.effects import Effect, Slot, in_safe_order, place_of
from pyrules.engine.snapshot import TokenData
from pyrules.errors import RulesError
from pyrules.grid.models import Coordinate
from pyrules.model import Model

ON_THE_SHEET = frozenset({"sheet", "item", "gear"})


class _Place(Model):
    x: Coordinate
    y: Coordinate
    elevation: Coordinate = 0


class State:
    """The present board with some of its values replaced. A state is never changed, only copied.

    Tokens that share a character share its sheet here too.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.sheet_model: type[Sheet] = board.game.creature.sheet_model
        self.memory: Json = board.setting.memory
        combat = board.setting.combat
        self.combat: Json | None = combat.model_dump(mode="json") if combat else None
        self._tokens: dict[str, TokenData] = {}
        self._sheets: dict[str, Json] = {}
        self._present_sheet = cache(self._read_present_sheet)
        self._owners: dict[str, str] = {}
        for token in board.tokens.values():
            if token.character:
                self._owners.setdefault(token.character, token.id)

    @property
    def turn(self) -> tuple[int, str | None] | None:
        """The round, and the token whose turn it is."""
        return (self.combat["round"], self.combat["current"]) if self.combat else None

    def token(self, token: str) -> TokenData | None:
        """A token's place, statuses and memories. Its sheet is read with `sheet`."""
        return self._tokens.get(token) or self.board.tokens.get(token)

    def owner(self, token_id: str) -> str:
        """The one token under which a character's sheet is kept."""
        token = self.board.tokens.get(token_id)
        return self._owners[token.character] if token and token.character else token_id

    def sheet(self, token: str) -> Json:
        """A token's sheet, with its defaults filled in."""
        owner = self.owner(token)
        return self._sheets.get(owner) or self._present_sheet(owner)

    def whole(self, token_id: str) -> TokenData | None:
        """A token with its sheet, as a board takes it."""
        token, sheet = self.token(token_id), self._sheets.get(self.owner(token_id))
        return token.model_copy(update={"sheet": sheet}) if token and sheet else token

    def __getitem__(self, slot: Slot) -> Any:
        if slot.kind == "order":
            return self.combat
        if slot.token is None:
            return self.memory.get(slot.key or "")
        if not (token := self.token(slot.token)):
            return None
        if slot.kind == "sheet":
            return self.sheet(slot.token).get(slot.key or "")
        if slot.kind in ON_THE_SHEET:
            item = _items(self.sheet(slot.token)).get(slot.item or "")
            return item.get(slot.key) if item and slot.key else item
        if slot.kind == "memory":
            return token.memory.get(slot.key or "")
        if slot.kind == "status":
            return slot.key in token.statuses
        return place_of(token) if slot.kind == "place" else not token.away

    def setting(self, values: Iterable[tuple[Slot, Any]], *, clamp: bool = False) -> Self:
        """A copy with these slots set, but for those of a token that has been deleted.

        With `clamp`, a number past its limit on a sheet stops at the limit instead of failing.
        """
        new = self._copy()
        sheets: dict[str, Json] = {}
        for slot, value in values:
            token = new.token(slot.token or "")
            if slot.kind == "order":
                combat = None if value is None else Combat.parse(value, "order")
                new.combat = combat.model_dump(mode="json") if combat else None
            elif slot.token is None:
                new.memory = _with(new.memory, slot.key, value)
            elif token and slot.kind in ON_THE_SHEET:
                owner = self.owner(token.id)
                sheets[owner] = _sheet_with(sheets.get(owner) or self.sheet(owner), slot, value)
            elif token:
                new._tokens[token.id] = _token_with(token, slot, value)
        for owner, sheet in sheets.items():
            new._sheets[owner] = self.clamped(sheet) if clamp else self.checked(sheet)
        return new

    def placing(self, token: TokenData, sheet: Json | None) -> Self:
        """A copy with this token, and with this sheet for it if one is given."""
        new = self._copy()
        new._tokens[token.id] = token
        if sheet is not None:
            new._sheets[self.owner(token.id)] = self.checked(sheet)
        return new

    def checked(self, sheet: Json) -> Json:
        """A sheet with its defaults filled in, or an error that names what is wrong with it."""
        return self.sheet_model.parse(sheet).model_dump(mode="json")

    def differences(self, other: "State") -> list[Effect]:
        """What would turn this state into the other. An item is one slot, whole."""
        found = [*_between(Slot("memory"), self.memory, other.memory)]
        if self.combat != other.combat:
            found.append(Effect(Slot("order"), self.combat, other.combat))
        for token in {**self._tokens, **other._tokens}:
            ours, theirs = self.token(token), other.token(token)
            if ours and theirs and ours is not theirs:
                found += _between_tokens(ours, theirs)
        for token in {**self._sheets, **other._sheets}:
            if self.token(token) and other.token(token):
                found += _between_sheets(token, self.sheet(token), other.sheet(token))
        return in_safe_order(found)

    def _copy(self) -> Self:
        new = copy(self)
        new._tokens, new._sheets = {**self._tokens}, {**self._sheets}
        return new

    def _read_present_sheet(self, token_id: str) -> Json:
        token = self.board.tokens.get(token_id)
        sheet, within = (token.sheet, f"{token.name}.sheet") if token else ({}, "")
        return self.sheet_model.parse(sheet or {}, within).model_dump(mode="json")

    def clamped(self, sheet: Json) -> Json:
        """As `checked`, but a number past its limit stops at the limit."""
        try:
            return self.checked(sheet)
        except RulesError as error:
            if error.problem not in {"at_least", "at_most"}:
                raise
            limited = _set_at(sheet, error.field.split("."), float(error.details["limit"]))
            if limited == sheet:
                raise
            return self.clamped(limited)


def by_field(effects: Iterable[Effect]) -> Iterator[Effect]:
    """These effects as a host takes them: an item that stays is changed a value at a time."""
    for effect in effects:
        slot, was, value = effect
        if slot.kind == "item" and isinstance(was, dict) and isinstance(value, dict):
            yield from _between(slot._replace(kind="gear"), was, value)
        else:
            yield effect


def _set_at(holder: Any, path: list[str], value: object) -> Any:
    if not path:
        return value
    step, *rest = path
    if isinstance(holder, list):
        return [_set_at(e, rest, value) if str(n) == step else e for n, e in enumerate(holder)]
    if isinstance(holder, dict) and step in holder:
        return {**holder, step: _set_at(holder[step], rest, value)}
    return holder


def _with(holder: Json, key: str | None, value: object) -> Json:
    """A copy with a key set. None leaves it out, so that it goes back to its default."""
    if value is None:
        return {name: each for name, each in holder.items() if name != key}
    return {**holder, key or "": value}


def _items(sheet: Json) -> dict[str, Json]:
    return {item["id"]: item for item in sheet["items"]}


def _sheet_with(sheet: Json, slot: Slot, value: object) -> Json:
    if slot.kind == "sheet":
        return _with(sheet, slot.key, value) if slot.key != "items" else sheet
    items, item = _items(sheet), slot.item or ""
    if slot.kind == "gear":
        value = _with(items[item], slot.key, value) if item in items else None
    if value is not None and not isinstance(value, dict):
        raise RulesError("item", "object")
    return {**sheet, "items": [*_with(items, item, value and {**value, "id": item}).values()]}


def _token_with(token: TokenData, slot: Slot, value: object) -> TokenData:
    if slot.kind == "place":
        place = _Place.parse(value, "place")
        return token.at(place.x, place.y).model_copy(update={"elevation": place.elevation})
    if slot.kind == "status":
        others = [status for status in token.statuses if status != slot.key]
        statuses = [*others, slot.key or ""] if value else others
        return token.model_copy(update={"statuses": (*sorted(statuses),)})
    if slot.kind == "memory":
        return token.model_copy(update={"memory": _with(token.memory, slot.key, value)})
    return token.model_copy(update={"away": not value})


def _between(slot: Slot, before: Json, after: Json) -> Iterator[Effect]:
    for key in {**before, **after}:
        if before.get(key) != after.get(key):
            yield Effect(slot._replace(key=key), before.get(key), after.get(key))


def _between_tokens(before: TokenData, after: TokenData) -> Iterator[Effect]:
    for status in sorted({*before.statuses} ^ {*after.statuses}):
        active = status in after.statuses
        yield Effect(Slot("status", after.id, key=status), not active, active)
    yield from _between(Slot("memory", after.id), before.memory, after.memory)
    if place_of(before) != place_of(after):
        yield Effect(Slot("place", after.id), place_of(before), place_of(after))
    if before.away != after.away:
        yield Effect(Slot("presence", after.id), not before.away, not after.away)


def _between_sheets(token: str, before: Json, after: Json) -> Iterator[Effect]:
    if before is after:
        return
    yield from _between(Slot("sheet", token), {**before, "items": ()}, {**after, "items": ()})
    for slot, had, has in _between(Slot("item", token), _items(before), _items(after)):
        yield Effect(Slot("item", token, item=slot.key), had, has)
