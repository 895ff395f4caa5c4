"""Takes entries out of the ledger, and adds up the later entries again.

No later action is played. Only the tokens that a removed entry changed are followed, each through
its own history, and `redoing` says what each part of that history would have done instead.
"""

from collections.abc import Iterable, Mapping
from itertools import product

from pyrules.cards.commands import Stopped
from pyrules.cards.history import Entry, History
from pyrules.cards.ledger import Ledger
from pyrules.cards.redoing import Part, Redoing
from pyrules.engine import Json
from pyrules.engine.results import CannotStand
from pyrules.engine.sheet import Stamp
from pyrules.engine.slots import Slot

Instead = Mapping[Entry, Entry | None]
"""The entries to take out, each with the edited entry that replaces it, or with None."""


class Sum:
    """The ledger added up again, up to the present or else `until` an entry."""

    def __init__(
        self, ledger: Ledger, instead: Instead, *, until: Entry | None = None, carry: bool = False
    ) -> None:
        self._ledger, self.redoing = ledger, Redoing(ledger.board, carry=carry)
        self._followed: dict[str | None, Json] = {}
        self.undone: dict[tuple[str, int | None], Entry] = {}
        """The entries that are left out, by their card and their play's `at`."""
        self.dependents: list[Entry] = []
        """Those of `undone` that nobody asked to undo, but that cannot stand."""
        self.own: dict[Slot, None] = {}
        """The slots that the undone and edited entries change, in order."""
        self.changed_since: set[Slot] = set()
        """The slots of the followed tokens that something else has changed."""
        end = ledger.entries.index(until) if until else None
        for entry in ledger.entries[ledger.entries.index(ledger.first) : end]:
            if entry in instead or (entry.card, entry.play.parent) in self.undone:
                self._take_out(entry, instead.get(entry))
            elif not self._add(part for each in self._histories() for part in each.of[entry]):
                self._take_out(entry, None)
                self.dependents.append(entry)
            self._add(part for each in self._histories() for part in each.unseen_after[entry])
        self.touched = self.own.keys() & self.changed_since
        self.revised = ledger.before(until, corrected=True) if until else ledger.present.copy()
        """The scene as it would be."""
        self.revised.keepers |= self._followed

    def _histories(self) -> Iterable[History]:
        return map(self._ledger.history, self._followed)

    def _add(self, parts: Iterable[Part], *, is_own: bool = False) -> bool:
        """Add all of these parts, or none if one of them cannot stand."""
        revised, changed = dict[str | None, Json](), list[Slot]()
        try:
            for part in parts:
                before = revised.get(part.token, self._followed[part.token])
                revised[part.token] = self.redoing.after(part, before)
                changed += (each.slot for each in part.changes if each.is_change)
        except CannotStand:
            return False
        self._followed |= revised
        self.changed_since.update(() if is_own else changed)
        return True

    def _take_out(self, entry: Entry, edited: Entry | None) -> None:
        changes = [*entry.play.changes, *(edited.play.changes if edited else ())]
        self.own |= {change.slot: None for change in changes if change.is_change}
        # A result that changed nothing at the time may count since an earlier correction.
        results = (*entry.results, *(edited.results if edited else ()))
        for token in dict.fromkeys([*(change.slot.token for change in changes), *results]):
            if self._ledger.present.keeper(token):
                history = self._ledger.history(token)
                self._followed.setdefault(token, history.corrected[entry])
                if edited and not self._add(history.imagined(edited, entry), is_own=True):
                    raise Stopped({"notice": "card.not_edited.cannot_stand"})
        if not edited:
            self.undone[entry.card, entry.play.at] = entry

    def stamps(self) -> dict[Slot, Stamp | None]:
        """The stamps to put back: the earliest on each undone slot that nothing else has used."""
        entries, undone = self._ledger.entries, {*self.undone.values()}
        stamps = {c.slot: c.stamp for entry in entries[::-1] for c in entry.written[::-1]}
        unused = {change.slot for entry in undone for change in entry.play.changes}
        for history, entry in product(self._histories(), entries):
            parts = [*(() if entry in undone else history.of[entry]), *history.unseen_after[entry]]
            unused -= {change.slot for part in parts for change in part.changes}
        return {slot: stamp for slot, stamp in stamps.items() if slot in unused}
