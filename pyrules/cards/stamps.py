"""Stamps: how Undo learns of a change that is on no card of this log.

Values alone cannot show it, since a total may be typed twice over and end where it began. So a
change that leaves no card stamps the sheet with its time. A character may play in several scenes,
and is also stamped whenever a value passes from one scene's log to another's.
"""

from collections.abc import Iterator, Mapping
from zlib import crc32

from pyrules.engine.board import Board
from pyrules.engine.sheet import MAX_STAMPS, Stamp
from pyrules.engine.slots import Effect, Slot

SET, UNSEEN = "set", "unseen"
"""Who made a change that left no card: someone who set the value outright, or anyone else."""


def stamps_of(board: Board, token: str | None) -> dict[Slot, Stamp]:
    """All of a token's stamps."""
    return {_slot(token, name): stamp for name, stamp in _stored(board, token).items()}


def stamp_of(board: Board, slot: Slot) -> Stamp | None:
    """A slot's stamp. Only a sheet's values, its items and statuses have any."""
    stamps = _stored(board, slot.token)
    return stamps.get(_name(slot)) if stamps else None


def claimed(board: Board, slot: Slot, log: str, at: int) -> Stamp | None:
    """The stamp that a slot should have once a card in this log has changed it."""
    stamp, token = stamp_of(board, slot), board.tokens.get(slot.token or "")
    if not (token and token.character):
        return stamp
    owner = f"{crc32(f'{log} {token.id}'.encode()):x}"
    return stamp if stamp and stamp[1] == owner else (max(at, stamp[0] if stamp else 0), owner)


def stamping(board: Board, stamps: Mapping[Slot, Stamp | None]) -> Iterator[Effect]:
    """The effects that give slots these stamps."""
    changed: dict[str, dict[str, Stamp | None]] = {}
    for slot, stamp in stamps.items():
        token = board.tokens.get(slot.token or "")
        if token and token.sheet is not None and _name(slot) and stamp != stamp_of(board, slot):
            changed.setdefault(token.id, {})[_name(slot)] = stamp
    for token_id, new in changed.items():
        kept = [(name, [*s]) for name, s in {**_stored(board, token_id), **new}.items() if s]
        newest = sorted(kept, key=lambda each: each[1])[-MAX_STAMPS:]
        yield Effect(Slot("sheet", token_id, key="stamps"), None, dict(newest) or None)


def _stored(board: Board, token: str | None) -> Mapping[str, Stamp]:
    return (token in board.tokens and board.sheet(str(token)).stamps) or {}


def _slot(token: str | None, name: str) -> Slot:
    kind, _, rest = name.partition("/")
    if kind == "gear" and rest:
        return Slot("gear", token, *rest.rsplit("/", 1))
    if kind == "item" and rest:
        return Slot("item", token, rest)
    return Slot("status", token, key=rest) if rest else Slot("sheet", token, key=name)


def _name(slot: Slot) -> str:
    if slot.kind == "sheet":
        return slot.key or ""
    is_stamped = slot.kind in {"item", "gear", "status"}
    return "/".join(filter(None, (slot.kind, slot.item, slot.key))) if is_stamped else ""
