"""Works out what one part of a token's history would have done, had the token been otherwise.

Two copies of the token are kept: one as it `actually` was, and one as `revised`. The part's
results go through the game's arithmetic on both. Any change that the arithmetic does not explain
in the first copy is then merged into the second.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from pyrules.cards.format import Change
from pyrules.engine import Json
from pyrules.engine.board import Board
from pyrules.engine.memory import kept_to
from pyrules.engine.results import CannotStand, Result, WithAnItem
from pyrules.engine.slots import Slot, copied, differences, read, write
from pyrules.engine.slots.merging import merged
from pyrules.engine.tally import Tally, vitals


class Part(NamedTuple):
    """What happened to one token at one time. `before` and `after` are the token's whole data."""

    token: str | None
    changes: Sequence[Change]
    results: Sequence[Result]
    before: Json
    after: Json
    always_stands: bool
    """Whether the part stays even if it needs something that is no longer there."""


class Redoing:
    """Redoes parts, and notes the doubts that come up.

    A value that was changed unseen stays as it is. With `carry`, it takes the difference too.
    """

    def __init__(self, board: Board, *, carry: bool = False) -> None:
        self._game, self._tally, self._carry = board.game, Tally(board), carry
        self.is_unsure = False
        """Whether `carry` may make a difference."""
        self.counts_in_doubt: dict[Slot, None] = {}
        """The memories that a rule changed when the creature's health would have differed."""

    def after(self, part: Part, before: Json) -> Json:
        """The token's data after a part, starting from `before`. May raise `CannotStand`."""
        if before == part.before:
            return part.after
        both = actually, revised = copied(part.before), copied(before)
        with suppress(*[CannotStand] if part.always_stands else []):
            self._add_results(part, actually, revised)
        if values := [slot for slot in _unexplained(part, actually) if slot.kind == "sheet"]:
            sheets = [{**each["sheet"]} for each in both]
            self._merge(values, part, actually, revised)
            for each, sheet in zip(both, sheets, strict=True):
                self._tally.derive(str(part.token), each, sheet)
        rest = _unexplained(part, actually)
        self._merge(rest, part, actually, revised)
        if {*before.get("statuses", ())} - {*revised.get("statuses", ())}:
            revised["memory"] = kept_to(revised["memory"], revised["statuses"])
        health = {key for result in part.results for key in result.vitals}
        if any(before["sheet"][key] != part.before["sheet"][key] for key in health):
            self.counts_in_doubt |= {slot: None for slot in rest if slot.kind == "memory"}
        return revised

    def _add_results(self, part: Part, actually: Json, revised: Json) -> None:
        # Most later attacks find the same items in both copies, and need no more work.
        is_alike = part.results and actually["sheet"]["items"] == revised["sheet"]["items"]
        if results := [r for r in part.results if not (is_alike and isinstance(r, WithAnItem))]:
            self._tally.add(str(part.token), actually, results)
            self._tally.add(str(part.token), revised, results)

    def _merge(self, slots: Iterable[Slot], part: Part, actually: Json, revised: Json) -> None:
        hows, health = {change.slot: change.how for change in part.changes}, vitals()
        again = {change.slot: change.again for change in part.changes if change.again}
        for slot in slots:
            value, was, ours = (read(each, slot) for each in (part.after, actually, revised))
            # Such as a rule's own change to the hit points that a blow has just left.
            is_overruled = slot.key in health and (was != read(part.before, slot) or not value)
            is_set = hows.get(slot) == "set"
            is_doubtful = not is_set and was != ours and (hows.get(slot) or is_overruled)
            self.is_unsure |= bool(is_doubtful)
            stands = is_set or (is_doubtful and not self._carry)
            # The token's data has no slot for a value of an item that is missing.
            item = Slot("item", slot.token, slot.item)
            target = item if slot.kind == "gear" and not read(revised, item) else slot
            base = read(actually, target)
            write(actually, slot, value)
            if stands and target == slot:
                write(revised, slot, value)
            elif not (is_doubtful and slot.kind == "place"):
                sides = base, read(actually, target), read(revised, target)
                try:
                    write(revised, target, merged(self._game, target, *sides, again.get(slot, ())))
                except CannotStand:
                    if not part.always_stands:
                        raise
                    # A note on something that is gone, such as a grapple, must not bring it back.
                    if slot.kind != "memory":
                        write(revised, slot, value)


def _unexplained(part: Part, actually: Json) -> list[Slot]:
    """The slots that have yet to reach the part's values, and those that the part set."""
    differing = (effect.slot for effect in differences(part.token, actually, part.after))
    given = (each.slot for each in part.changes if each.how or each.again)
    return [*dict.fromkeys([*differing, *given])]
