"""Undo, Edit and Continue. Each adds up the ledger again, shows what will change, and logs it."""

import json
from typing import Literal
from zlib import crc32

from pydantic import Field

from pyrules.cards.adding_up import Instead, Sum
from pyrules.cards.commands import Context, OnCard, Stopped, done, stop
from pyrules.cards.editing import Replay
from pyrules.cards.format import Card, Change, Corrects, How, LoggedPlay, StoredPlay
from pyrules.cards.history import unseen
from pyrules.cards.host_records import host_effects
from pyrules.cards.ledger import Ledger
from pyrules.cards.listing import Listing, heading
from pyrules.cards.recording import Working
from pyrules.cards.review import Review
from pyrules.cards.stamps import claimed, stamp_of, stamping
from pyrules.cards.upgrading import read_card
from pyrules.engine import Json, Option, Step, say
from pyrules.engine.text import plain
from pyrules.model import Whole
from pyrules.replies import CommandResult, ReviewRequest

_MOST_NAMED = 10


class Undo(OnCard):
    """Take a card back; or with `play`, only one of the offers taken on it."""

    type: Literal["undo"]
    play: Whole = Field(default=0, ge=0)

    def run(self, context: Context) -> Working[CommandResult]:
        """A player may undo only their own doing, and only if nothing has touched it since."""
        card = self.opened(context, "undo")
        ledger = _ledger_from(context, card, self.play)
        correction = _Correction(context, ledger, card, {ledger.first: None}, "undone")
        is_untouched = correction.review.is_plain and not correction.review.sum.touched
        if not (context.user.gm or is_untouched):
            stop("changed_since")
        return (yield from correction.agreed())


class Edit(OnCard):
    """Play a card again with other params or choices, and the dice that it has."""

    type: Literal["edit"]
    params: Json

    def run(self, context: Context) -> Working[CommandResult]:
        card = self.opened(context)
        if not card.editable:
            stop("gone")
        ledger, card.edited = _ledger_from(context, card, 0), True
        replay = Replay(ledger, card, self.params, force=self.is_forced(context))
        yield from replay.run()
        correction = _Correction(context, ledger, replay.draft, replay.instead, "edited")
        return (yield from correction.agreed())


class Resume(OnCard):
    """Go on with a play whose prompt was closed, in the scene as it then was."""

    type: Literal["resume"]
    play: Whole = Field(default=0, ge=0)

    def run(self, context: Context) -> Working[CommandResult]:
        card = self.opened(context, f"resume {self.play}")
        ledger = _ledger_from(context, card, self.play)
        if not card.plays[self.play].paused:
            stop("gone")
        replay = Replay(ledger, card, None, force=True)
        yield from replay.run()
        correction = _Correction(context, ledger, replay.draft, replay.instead, "resumed")
        return (yield from correction.agreed())


def _ledger_from(context: Context, card: Card, play: int) -> Ledger:
    if play >= len(card.plays):
        stop("gone")
    return Ledger(context.board, context.cards, card, card.plays[play].at)


class _Correction:
    def __init__(
        self, context: Context, ledger: Ledger, card: Card, instead: Instead, how: How
    ) -> None:
        self._context, self._ledger, self._card = context, ledger, card
        self._instead, self._how = instead, how
        self.review = Review(ledger, Sum(ledger, instead), is_undo=how == "undone")

    def agreed(self) -> Working[CommandResult]:
        """The correction, once the GM has seen any change that is not simply the card's own."""
        review, other = self.review, self._carried()
        is_routine = review.is_plain or (self._how == "resumed" and not review.sum.dependents)
        if is_routine and not other:
            return self._written(review)
        answer = yield self._question(other)
        if chosen := answer and {"undo": review, "change": other}.get(str(answer.choice)):
            return self._written(chosen)
        raise Stopped({"cancelled": True})

    def _carried(self) -> Review | None:
        """What the GM may choose instead: to carry the difference to values changed unseen."""
        if not self.review.sum.redoing.is_unsure:
            return None
        total = Sum(self._ledger, self._instead, carry=True)
        other = Review(self._ledger, total, is_undo=self._how == "undone")
        is_other = other.effects != self.review.effects and total.undone == self.review.sum.undone
        return other if is_other else None

    def _whole(self, card: str) -> Card:
        stored = self._context.stored(card) or {}
        if "plays" not in stored:
            raise Stopped({"needs_whole_cards": True})
        return self._card if card == self._card.id else read_card(stored)

    def _question(self, other: Review | None) -> ReviewRequest:
        dependents = self.review.sum.dependents
        cards = [*dict.fromkeys(each.card for each in dependents)]
        lines = Listing(self.review, self._card).steps(other)
        for entry in dependents[:_MOST_NAMED]:
            name = heading(self._whole(entry.card), entry.play.at)
            lines.append(Step(None, "card.review.cannot_stand", tone="bad", card=name))
        for line in lines:
            # Only the GM is asked, and a secret step is drawn faintly.
            line.secret = False
        words, name = f"card.review.{self._how}", heading(self._card, self._ledger.first.play.at)
        question = "unsure" if other else "with_others" if cards else "plain"
        label = say(f"{words}.{'leave' if other else question}", count=len(cards))
        options = [Option("undo", label), Option("cancel", say("card.review.cancel"))]
        if other:
            options.insert(1, Option("change", say(f"{words}.change")))
        return {
            "kind": "choice",
            # If the scene changes while this is open, the GM is asked afresh.
            "key": f"review {crc32(json.dumps(plain(lines)).encode()):x}",
            "who": None,
            "by_gm": True,
            "label": say(f"card.review.{question}", card=name).to_json(),
            "options": plain(options),
            "steps": plain(lines),
            "cards": cards,
        }

    def _written(self, review: Review) -> CommandResult:
        context, board, undone = self._context, self._context.board, review.sum.undone
        stamps = {e.slot: claimed(board, e.slot, context.log, context.at) for e in review.effects}
        stamps |= review.sum.stamps() if self._how == "undone" else {}
        effects = host_effects([*stamping(board, stamps), *review.effects], self._ledger.cards)
        ids = dict.fromkeys([self._card.id, *(card for card, _ in undone)])
        cards = [*map(self._whole, ids)]
        for card in cards:
            card.take_back({at for each, at in undone if each == card.id})
        return done(effects, [self._own_card(review, [*ids][1:]), *cards])

    def _own_card(self, review: Review, also: list[str]) -> Card:
        """The correction's card, with all that the next correction has to know of this one."""
        context, card, board = self._context, self._card, self._context.board
        combat, result = board.setting.combat, self._ledger.present.copy()
        result.write(review.effects)
        # What the sum does not explain stands from now on, such as a place that was moved aside.
        # Statuses and creatures' memories follow from the rest, and are derived afresh each time.
        added = self.review.sum.revised.differences(result)
        added = [e for e in added if not (e.slot.token and e.slot.kind in {"status", "memory"})]
        written = [Change(*each, stamp=stamp_of(board, each.slot)) for each in review.effects]
        play = StoredPlay(
            action="core.correction",
            actor=None,
            user=context.user.id,
            at=context.at,
            overruled=[],
            steps=plain(Listing(review, card).steps()),
            changes=unseen(added),
            written=[*map(Change.kept_small, written)],
            undid=[
                (
                    each.card,
                    LoggedPlay(at=each.play.at, changes=[], written=self._ledger.written(each)),
                )
                for each in review.sum.undone.values()
            ],
        )
        return context.new_card(
            play,
            **{name: getattr(card, name) for name in ("actor", "veiled", "hidden")},
            title=say(f"card.corrected.{self._how}", title=card.title).to_json(),
            round=combat.round if combat else 0,
            fight=combat and combat.id,
            corrects=Corrects(card=card.id, how=self._how, also=also, since=self._ledger.since),
        )
