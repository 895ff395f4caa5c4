"""Works out all that happened to one token, from the ledger's entries and the token's present.

It walks back from the present through what was written. Where an entry's values do not lead to the
next known values, or a stamp is newer than the entry, something happened that has no card in this
log. Such an unseen change gets its own place in the history, so the history has no gaps.

It then walks forward, adding up what still counts. That is the token as corrected so far.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pyrules.cards.format import Change, LoggedPlay
from pyrules.cards.redoing import Part, Redoing
from pyrules.cards.stamps import SET, stamps_of
from pyrules.engine import Json
from pyrules.engine.board import Board
from pyrules.engine.results import Result
from pyrules.engine.slots import Effect, Slot, Slots, between, copied, differences, read, write
from pyrules.engine.slots.patches import around
from pyrules.engine.slots.shapes import default_of, item_defaults
from pyrules.engine.tally import watched


class Entry:
    """One play in the ledger."""

    def __init__(
        self, card: str, play: LoggedPlay, time: int, *, always_stands: bool = False
    ) -> None:
        self.card, self.play, self.time, self.always_stands = card, play, time, always_stands
        self.results = play.results_by_token()
        self.written = play.changes if play.written is None else play.written
        """What really happened at its time. The play's `changes` are what counts now."""


def unseen(effects: Iterable[Effect]) -> list[Change]:
    """Changes that no action made, as the ledger holds them."""
    # Memories and the turn order often change with no card, so the GM is not asked about those.
    return [Change(*e, None if e.slot.kind in {"memory", "order"} else "system") for e in effects]


class History:
    """A token's or the scene's parts: those `of` each entry, and those `unseen_after` it."""

    def __init__(self, board: Board, token: str | None, entries: Sequence[Entry]) -> None:
        self._board, self._token, self._entries = board, token, entries
        self.written: dict[Entry, list[Change]] = defaultdict(list)
        """What each entry found and wrote, with whole values."""
        self.of: dict[Entry, list[Part]] = {}
        self.unseen_after: dict[Entry, list[Part]] = defaultdict(list)
        self.found: dict[Entry, Json] = {}
        """The token's data as each entry really found it. It is shared, and must not be changed."""
        self.corrected: dict[Entry, Json] = {}
        """The same, as it would have been with every correction so far."""
        self._keeper = copied(Slots.of(board).keeper(token) or {})
        self._stamps = stamps_of(board, token)
        self._unseen: dict[int, dict[int, list[Change]]] = defaultdict(lambda: defaultdict(list))
        """By the number of the entry that they follow, and then by their time, or 0 if unknown."""
        self._walk_back()
        self._walk_forward()

    def _walk_back(self) -> None:
        for number, entry in reversed([*enumerate(self._entries)]):
            results = entry.results.get(self._token, ()) if entry.play.written is None else ()
            for change in self._backwards(entry, entry.written, results, self._keeper):
                self._find_unseen(number, change.slot, change.after)
                write(self._keeper, change.slot, change.before)
                if change.stamp:
                    self._stamps[change.slot] = change.stamp
                self.written[entry].insert(0, change)
        for slot in [*self._stamps]:
            self._find_unseen(0, slot, read(self._keeper, slot))

    def _find_unseen(self, number: int, slot: Slot, left: object) -> None:
        """Note any change between the value that an entry `left` and the next known value."""
        found, (time, by) = read(self._keeper, slot), self._stamps.get(slot, (0, ""))
        if time >= (at := self._entries[number].play.at):
            self._stamps.pop(slot, None)
        if time > at:
            follows = bisect_right(self._entries, time, key=lambda entry: entry.time) - 1
            change = Change(slot, left, found, "set" if by == SET else "system")
            self._unseen[number if slot.item else max(number, follows)][time].append(change)
        elif slot.kind == "item" and isinstance(left, dict) and found:
            # A host may work out some of an item's values anew, and the item is still the same.
            for gear, was, _ in between(slot._replace(kind="gear"), left, found):
                self._find_unseen(number, gear, was)
        elif left != found:
            self._unseen[number][0] += unseen([Effect(slot, left, found)])

    def _walk_forward(self) -> None:
        actual = corrected = self._keeper
        redoing = Redoing(self._board)
        for number, entry in enumerate(self._entries):
            self.found[entry], self.corrected[entry] = actual, corrected
            parts = self._parts(entry, self.written[entry], actual)
            actual = parts[-1].after if parts else actual
            self.of[entry] = parts if entry.play.written is None else self.imagined(entry, entry)
            for part in self.of[entry]:
                corrected = redoing.after(part._replace(always_stands=True), corrected)
            for _, changes in sorted(self._unseen[number].items()):
                part = self._part(changes, actual)
                actual, before, corrected = part.after, corrected, redoing.after(part, corrected)
                self.unseen_after[entry].append(part._replace(before=before, after=corrected))
        # What is left was derived after a correction, or comes of a card deleted since.
        if changes := unseen(differences(self._token, corrected, actual)):
            self.unseen_after[self._entries[-1]].append(self._part(changes, corrected))

    def imagined(self, entry: Entry, replacing: Entry) -> list[Part]:
        """The parts of an entry whose changes were never written, in another entry's place."""
        keeper, results = copied(self.found[replacing]), entry.results.get(self._token, ())
        changes: list[Change] = []
        for change in self._backwards(entry, entry.play.changes, results, keeper):
            write(keeper, change.slot, change.before)
            changes.insert(0, change)
        return self._parts(entry, changes, keeper)

    def _backwards(
        self, entry: Entry, changes: list[Change], results: Sequence[Result], keeper: Json
    ) -> Iterator[Change]:
        """The token's changes, last first, with whole values. Patches are read against `keeper`."""
        changes, game = [c for c in changes if c.slot.token == self._token], self._board.game
        for change in reversed(changes):
            if change.patch is not None:
                before, after = around(read(keeper, change.slot), change.patch)
                yield change._replace(before=before, after=after, patch=None)
            elif change.slot.kind == "sheet" and change.before is None:
                # A host reads nothing where a sheet has never stored the value.
                yield change._replace(before=default_of(game, change.slot))
            elif change.slot.kind == "item" and change.before and not change.is_change:
                # An item that was only used is kept without its defaults.
                whole = item_defaults(game) | change.before
                yield change._replace(before=whole, after=whole)
            else:
                yield change
        # To stay small, a card leaves out the values that its results found at their defaults.
        listed = {change.slot for change in changes}
        for slot in watched(self._token, results) if results and not entry.play.upgraded else ():
            if slot not in listed:
                yield Change(slot, default_of(game, slot), default_of(game, slot))

    def _parts(self, entry: Entry, changes: list[Change], before: Json) -> list[Part]:
        """An entry's changes as parts: first the game system's, if any, and then the action's."""
        results = entry.results.get(self._token, ())
        prior = [each for each in changes if each.how == "system"]
        parts = [self._part(prior, before)] if prior else []
        if results or len(prior) < len(changes):
            own = [each for each in changes if each.how != "system"]
            part = self._part(own, parts[0].after if parts else before)
            parts.append(part._replace(results=results, always_stands=entry.always_stands))
        return parts

    def _part(self, changes: list[Change], before: Json) -> Part:
        after = copied(before)
        for change in changes:
            write(after, change.slot, change.after)
        return Part(self._token, changes, (), before, after, always_stands=True)
