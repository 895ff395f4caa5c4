"""The arithmetic of Resolve and its log. Undo does it again for later cards."""

from pyrules.dnd5e.base.character import Character
from pyrules.dnd5e.levels import MAX_RESOLVE, ResolvePoints
from pyrules.dnd5e.resolve_log import MAX_LOG, ResolveChange
from pyrules.engine import Play
from pyrules.engine.results import Result, note
from pyrules.model import Id, Whole


class GainedResolve(Result):
    """Resolve went up or down by an `amount`, or was set to a `total`."""

    kind = "dnd5e.resolve"
    lists = ("resolve_log",)

    reason: Id
    amount: Whole = 0
    total: ResolvePoints | None = None

    def keys(self) -> tuple[str, ...]:
        return ("resolve",)

    def add_to(self, who: Character) -> None:
        sheet = who.sheet
        wanted = sheet.resolve + self.amount if self.total is None else self.total
        value = max(0, min(wanted, MAX_RESOLVE))
        if change := value - sheet.resolve:
            entry = ResolveChange(reason=self.reason, change=change, value=value)
            sheet.resolve, sheet.resolve_log = value, [*sheet.resolve_log, entry][-MAX_LOG:]

    def add_again(self, who: Character) -> Play:
        self.add_to(who)
        yield from ()


def gain_resolve(who: Character, reason: str, amount: int = 0, *, total: int | None = None) -> None:
    """Change Resolve by an amount, or set it to a total, within its limits; and log the change."""
    result = GainedResolve(reason=reason, amount=amount, total=total)
    note(who, result)
    result.add_to(who)
