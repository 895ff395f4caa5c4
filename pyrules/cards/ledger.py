"""Reads a log of cards as a ledger: each play is an entry, in order of time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from pyrules.cards.format import Change, LoggedCard
from pyrules.cards.history import Entry, History
from pyrules.cards.stamps import stamp_of
from pyrules.cards.upgrading import read_logged
from pyrules.engine.board import Board
from pyrules.engine.slots import Slot, Slots, copied
from pyrules.errors import RulesError

_DAMAGE = (RulesError, ValueError, TypeError, LookupError)


class Ledger:
    """The entries from the card's play at the time `at`, which is `first`, up to the present.

    If a correction since then has added up earlier entries, those are included too.
    """

    def __init__(self, board: Board, stored: Sequence[Any], card: LoggedCard, at: int) -> None:
        self.board, self.present = board, Slots.of(board)
        self.cards = [*_readable(stored, card)]
        entries = sorted(_entries(self.cards), key=lambda entry: entry.time)
        if not (first := next((e for e in entries if (e.card, e.play.at) == (card.id, at)), None)):
            raise RulesError("card", "invalid")
        later = (each.corrects for each in self.cards if each.plays[0].at > at)
        self.since = min([at, *(corrects.since for corrects in later if corrects)])
        self.entries = [each for each in entries if each.time >= self.since]
        self.first = first
        self._histories: dict[str | None, History] = {}

    def history(self, token: str | None) -> History:
        """What has happened to a token, or for None to the scene."""
        if token not in self._histories:
            self._histories[token] = History(self.board, token, self.entries)
        return self._histories[token]

    def before(self, entry: Entry, *, corrected: bool) -> Slots:
        """The scene as an entry found it; or as it would have been with every correction so far."""
        tokens = {c.slot.token for e in self.entries for c in (*e.written, *e.play.changes)}
        slots = self.present.copy()
        for token in filter(self.present.keeper, tokens | {None}):
            history = self.history(token)
            keepers = history.corrected if corrected else history.found
            slots.keepers[token] = copied(keepers[entry])
        return slots

    def written(self, entry: Entry) -> list[Change]:
        """All that an entry found and wrote, with the defaults that its card leaves out."""
        tokens = dict.fromkeys([*(each.slot.token for each in entry.written), *entry.results])
        histories = map(self.history, filter(self.present.keeper, tokens))
        return [each.kept_small() for history in histories for each in history.written[entry]]

    def note_found(self, entry: Entry, slots: Iterable[Slot], board: Board) -> None:
        """Add what an entry found in these slots of its scene, so that any unseen change shows."""
        entry.written, scene = self.written(entry), Slots.of(board)
        known = {each.slot for each in entry.written}
        for slot in (each for each in slots if each not in known and scene.keeper(each.token)):
            # A sheet that the card did not keep has today's stamps.
            stamp = stamp_of(board, slot)
            stamp = stamp if stamp and stamp[0] < entry.play.at else None
            found = Change(slot, scene[slot], scene[slot], None, stamp).kept_small()
            entry.written.insert(0, found)
            self._histories.pop(slot.token, None)


def _readable(stored: Sequence[Any], card: LoggedCard) -> Iterator[LoggedCard]:
    """The cards that can be read. A damaged card's changes then count as unseen."""
    for each in stored:
        if isinstance(each, dict) and each.get("id") == card.id:
            yield card
        else:
            with suppress(*_DAMAGE):
                yield read_logged(each)


def _entries(cards: Sequence[LoggedCard]) -> Iterator[Entry]:
    """The entries in the order of the log. An undone play is kept by its correction."""
    undone = defaultdict(list)
    for card_id, play in (each for card in cards for each in card.plays[0].undid):
        undone[card_id].append(play)
    latest = 0
    for card in cards:
        # Cards keep the log's order even if a clock went back. An offer may be taken much later.
        latest = max(latest, card.plays[0].at)
        for play in (*undone.pop(card.id, ()), *(() if card.undone else card.plays)):
            with suppress(*_DAMAGE):
                yield Entry(card.id, play, max(latest, play.at), always_stands=bool(card.corrects))
    yield from (Entry(card, play, play.at) for card, plays in undone.items() for play in plays)
