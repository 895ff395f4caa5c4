"""How the characters stood at some point of the log, and what a post's readers make of it."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from pyrules import replies
from pyrules.cards.ledger import Ledger
from pyrules.cards.upgrading import read_logged
from pyrules.engine import Json
from pyrules.engine.board import Board
from pyrules.engine.tally import QuietWorld, vitals
from pyrules.errors import RulesError
from pyrules.posts.choosing import stands, times_of


class Standing:
    """The characters' sheets at one moment, with every correction so far taken into account."""

    def __init__(self, board: Board, log: Sequence[Json], before: int | None = None) -> None:
        """As they were before the first play at or after the time `before`; or else now."""
        tokens = [*board.tokens.values()]
        later = [] if before is None else [c for c in log if max(times_of(c)) >= before]
        plays = [(at, c) for c in later if stands(c) for at in times_of(c) if at >= (before or 0)]
        if plays:
            at, card = min(plays, key=lambda play: play[0])
            since = min(at, *(c.get("corrects", {}).get("since", at) for c in later))
            added_up = [c for c in log if max(times_of(c)) >= since]
            # A damaged card leaves the sheets as they are now.
            with suppress(RulesError):
                ledger = Ledger(board, added_up, read_logged(card), at)
                tokens = [*map(ledger.before(ledger.first, corrected=True).token, tokens)]
        setting = board.setting.model_copy(update={"tokens": (*tokens,)})
        self._world = QuietWorld(Board(board.game, setting))

    def lines(self) -> list[replies.Standing]:
        """A line for each character, by name. It is empty in a game that has no such lines."""
        world = self._world
        rules = (world.game.base, *world.rulebook.rules)
        queries = [rule.queries["standing"] for rule in rules if "standing" in rule.queries]
        found: list[replies.Standing] = [
            each
            for ask in queries
            for each in ask(world, {})["characters"]  # type: ignore[attr-defined]
        ]
        return sorted(found, key=lambda each: each["name"])

    def health(self, tokens: Iterable[str]) -> dict[str, Json]:
        """For each of these characters, the values from which its being up or down follows."""
        sheets = {token: self._world.creature(token).sheet for token in tokens}
        return {t: s.model_dump(mode="json", include=vitals()) for t, s in sheets.items()}

    def add(self, card: Json, play: int, tokens: Collection[str]) -> None:
        """Apply one play's results to these characters, as a reader of the post would."""
        with suppress(RulesError):
            for token, results in read_logged(card).plays[play].results_by_token().items():
                if token in tokens:
                    self._world.add(self._world.creature(str(token)), results)
