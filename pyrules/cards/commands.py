"""What users may ask of the referee, and who may ask what.

Each command is worked out afresh from the replies so far. It ends in `effects` to write and `cards`
to store, or else in a `request`, a refusal or a `notice`.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field

from pyrules.cards.format import (
    MAX_PROSE,
    Card,
    Change,
    HostRecord,
    StoredOffer,
    StoredPlay,
    read_card,
)
from pyrules.cards.recording import Reply, offers_of, record, with_replies
from pyrules.cards.revising import Interrupted, Replacement, Revision
from pyrules.cards.state import ON_THE_SHEET
from pyrules.cards.upgrading import host_records_in, without_host_records
from pyrules.engine import Json, Option, World, say
from pyrules.engine.board import Board
from pyrules.engine.snapshot import Viewer
from pyrules.engine.text import plain
from pyrules.errors import RulesError
from pyrules.host.actions import Attempt, Intent
from pyrules.model import Id, Model, Name, Whole
from pyrules.replies import CommandResult, Effect, Step, UndoTooRequest

_GONE: CommandResult = {"notice": "ui.notice.gone"}
_NOT_ALLOWED: CommandResult = {"notice": "ui.notice.not_allowed"}
_UNDO_TOO = "undo_too "
_MOST_NAMED = 10


class User(Viewer):
    """Whoever gives a command, as the host knows them."""

    id: Id


@dataclass
class Context:
    """Everything about a command but the command itself."""

    board: Board
    user: User
    cards: Sequence[object]
    """As stored, oldest first: the card concerned, and for a revision all played since."""
    replies: Sequence[Reply]
    at: int
    new_id: str
    allowed: bool = False
    """The GM has allowed what the rules refuse."""
    every_play: bool = False
    """Make a card even of a play with no steps."""


class Command(Model):
    """`force` is the GM's "allow anyway"; `plead` is a player asking for it."""

    force: bool = False
    plead: bool = False

    def run(self, context: Context) -> CommandResult:
        """Work the command out. May raise `Interrupted`."""
        raise NotImplementedError

    def _played(self, intent: Intent, viewer: Viewer, context: Context) -> Attempt:
        attempt = Attempt(intent, World(context.board, viewer))
        if refused := attempt.refused(force=self._is_forced(context)):
            raise Interrupted({"refused": refused})
        outcome = attempt.play(*with_replies({}, context.replies))
        if outcome.request and not outcome.paused:
            raise Interrupted({"request": outcome.request, "params": attempt.params})
        declined = outcome.request and outcome.request["kind"] == "choice" and outcome.steps
        if outcome.paused and not (outcome.rolled or declined):
            raise Interrupted({"cancelled": True})
        return attempt

    def _is_forced(self, context: Context) -> bool:
        return context.allowed or (self.force and context.user.gm)


class Play(Command):
    """Start an action."""

    type: Literal["play"]
    action: Id
    actor: Id | None = None
    params: Json = Field(default_factory=dict)
    prior: list[Change] = Field(default_factory=list, max_length=10_000)
    """What the game system has already done to the actor, for the card's Undo to take back."""
    veiled: bool = False
    """It follows a private roll, so the card waits for the GM to release it."""

    def run(self, context: Context) -> CommandResult:
        """Play it and make its card. A play with no steps leaves none."""
        if not all(map(self._is_on_own_sheet, self.prior)):
            return _NOT_ALLOWED
        intent = Intent(action=self.action, actor=self.actor, params=self.params)
        attempt = self._played(intent, context.user, context)
        told = attempt.to_json()
        if not (told["steps"] or attempt.outcome.paused or context.every_play):
            return _done(told["effects"], [])
        as_read = [dict(change) for change in self.prior]
        prior = [Change.parse(without_host_records(change)) for change in as_read]
        combat = attempt.world.combat or context.board.setting.combat
        card = Card(
            format=2,
            id=context.new_id,
            title=told["title"],
            actor=told["actor"],
            round=told["round"],
            fight=combat.id if combat else None,
            veiled=self.veiled or told["veiled"],
            undone=False,
            edited=False,
            editable=_is_editable(attempt),
            plays=[record(attempt, prior, user=context.user.id, at=context.at)],
            offers=offers_of(attempt),
            natives=[*map(HostRecord.parse, host_records_in(as_read))],
        )
        return _done(told["effects"], [card])

    def _is_on_own_sheet(self, change: Change) -> bool:
        """Whether the actor's owner could have made the change by hand."""
        by_hand = change.kind in {*ON_THE_SHEET, "status"} and change.patch is None
        return by_hand and self.actor is not None and change.token == self.actor


class _OnCard(Command):
    card: Id

    def _card(self, context: Context, *, undone_too: bool = False) -> Card:
        found = (e for e in context.cards if isinstance(e, dict) and e.get("id") == self.card)
        card = next(map(read_card, found), None)
        if not card or (card.undone and not undone_too):
            raise Interrupted(_GONE)
        return card

    def _gms_card(self, context: Context, *, undone_too: bool = False) -> Card:
        card = self._card(context, undone_too=undone_too)
        if not context.user.gm:
            raise Interrupted(_NOT_ALLOWED)
        return card


class TakeOffer(_OnCard):
    """Take or decline an offer. `seen` is the card's version when it was pressed."""

    type: Literal["take", "decline"]
    offer: Whole
    seen: str

    def run(self, context: Context) -> CommandResult:
        """Settle the offer. If it is taken, its play joins the card."""
        card, user = self._card(context), context.user
        offer = self._offer(card, context)
        if not (user.gm or (not card.veiled and offer.to in user.owns)):
            return _NOT_ALLOWED
        card.settle(offer, applied=self.type == "take")
        if self.type == "decline":
            return _done([], [card])
        intent = Intent(action=offer.action, actor=offer.actor, params=offer.params, vouched=True)
        # The card has already decided whom this concerns, seen or not.
        attempt = self._played(intent, Viewer(gm=user.gm, owns=user.owns), context)
        play = record(attempt, [], user=user.id, at=context.at, lit=offer.lit)
        card.add(play, offers_of(attempt))
        return _done(plain(attempt.effects), [card])

    def _offer(self, card: Card, context: Context) -> StoredOffer:
        stored: Any = next(
            e for e in context.cards if isinstance(e, dict) and e.get("id") == card.id
        )
        # Upgrading a card puts the offers that it had applied before those that it shows.
        shown = card.offers[len(card.offers) - len(stored["offers"]) :]
        offer = dict(enumerate(shown)).get(self.offer)
        if not offer or offer.state != "waiting" or self.seen != card.version:
            raise Interrupted(_GONE)
        return offer


class Release(_OnCard):
    """Show the players a veiled card."""

    type: Literal["release"]

    def run(self, context: Context) -> CommandResult:
        """Unveil the card. Only the GM may."""
        card = self._gms_card(context)
        card.veiled = False
        return _done([], [card])


class Annotate(_OnCard):
    """Label a card, or put prose before it."""

    type: Literal["annotate"]
    label: Name | None = None
    prose: str | None = Field(default=None, max_length=MAX_PROSE)

    def run(self, context: Context) -> CommandResult:
        """Set the label and the prose. One that is left out stays as it is."""
        card = self._gms_card(context, undone_too=True)
        card.label = (card.label if self.label is None else self.label).strip()
        card.prose = (card.prose if self.prose is None else self.prose).strip()
        return _done([], [card])


class _Revising(_OnCard):
    def _revised(
        self, context: Context, card: Card, index: int, replacement: Replacement | None
    ) -> Revision:
        """The finished revision, once the GM has agreed to lose the cards that cannot stand."""
        revision = revision_of(context.board, context.cards, card, index)
        try:
            revision.run(replacement, context.replies)
        except Interrupted:
            self._ask_to_undo_too(revision.dependent, context)
            raise
        self._ask_to_undo_too(revision.dependent, context)
        return revision

    def _ask_to_undo_too(self, dependent: list[Card], context: Context) -> None:
        replies = [each for each in context.replies if each.key.startswith(_UNDO_TOO)]
        if not all(each.answer and each.answer.choice == "undo" for each in replies):
            raise Interrupted({"cancelled": True})
        agreed = {card for reply in replies for card in reply.key.split()[1:]}
        if all(agreed.issuperset(card.id.split()) for card in dependent):
            return
        words = "card.undo_too.undo" if isinstance(self, Undo) else "card.undo_too.edit"
        agree = say(f"{words}_{'one' if len(dependent) == 1 else 'all'}")
        request: UndoTooRequest = {
            "kind": "choice",
            "key": _UNDO_TOO + " ".join(card.id for card in dependent),
            "who": None,
            "by_gm": True,
            "label": plain(say(words, count=len(dependent))),
            "options": plain([Option("undo", agree), Option("cancel", say("ui.cancel"))]),
            "steps": [_heading(card) for card in dependent[:_MOST_NAMED]],
            "cards": [card.id for card in dependent],
        }
        raise Interrupted({"request": request})


class Undo(_Revising):
    """Take a card back; or with `play`, only one of the offers taken on it."""

    type: Literal["undo"]
    play: Whole = Field(default=0, ge=0)

    def run(self, context: Context) -> CommandResult:
        """Undo it. A player may undo only their own doing, and only if nothing has built on it."""
        card, user = self._card(context), context.user
        if self.play >= len(card.plays):
            return _GONE
        if not user.gm and (card.veiled or any(play.user != user.id for play in card.plays)):
            return _NOT_ALLOWED
        try:
            revision = self._revised(context, card, self.play, None)
        except Interrupted:
            if user.gm:
                raise
            return {"notice": "ui.notice.changed_since"}
        if not (user.gm or revision.is_plain):
            return {"notice": "ui.notice.changed_since"}
        return _done(revision.effects(), revision.cards())


class Edit(_Revising):
    """Play a card again with other params, and the dice that it has."""

    type: Literal["edit"]
    params: Json

    def run(self, context: Context) -> CommandResult:
        """Replay the card, and the later ones. Only the GM may."""
        card = self._gms_card(context)
        if not card.editable:
            return _GONE
        revision = self._revised(
            context, card, 0, Replacement(self.params, self._is_forced(context))
        )
        cards = revision.cards()
        for each in cards:
            each.edited |= each.id == card.id
        return _done(revision.effects(), cards)


class Resume(_Revising):
    """Go on with a play whose prompt was closed."""

    type: Literal["resume"]
    play: Whole = Field(default=0, ge=0)

    def run(self, context: Context) -> CommandResult:
        """Finish the play, in the scene as it then was."""
        card = self._card(context)
        play = dict(enumerate(card.plays)).get(self.play)
        if not (play and play.paused):
            return _GONE
        if not _may_resume(context.user, card, play):
            return _NOT_ALLOWED
        revision = self._revised(context, card, self.play, Replacement(play.params, force=True))
        return _done(revision.effects(), revision.cards())


COMMANDS: dict[str, type[Command]] = {
    "play": Play,
    "take": TakeOffer,
    "decline": TakeOffer,
    "release": Release,
    "annotate": Annotate,
    "undo": Undo,
    "edit": Edit,
    "resume": Resume,
}


def revision_of(board: Board, stored: Sequence[object], card: Card, index: int) -> Revision:
    """A revision of one play. What a damaged card did counts as done by hand."""
    cards: dict[str, Card] = {}
    for each in stored:
        with suppress(RulesError):
            read = card if isinstance(each, dict) and each.get("id") == card.id else read_card(each)
            cards.setdefault(read.id, read)
    return Revision(board, [*cards.values()], card, index)


def _done(effects: list[Effect], cards: list[Card]) -> CommandResult:
    return {"effects": effects, "cards": [card.to_json() for card in cards]}


def _is_editable(attempt: Attempt) -> bool:
    """Whether its form has anything to change, other than whom it is about."""
    if attempt.action.place == "event":
        return False
    return attempt.outcome.rolled or attempt.params.keys() > attempt.form.creatures.keys()


def _may_resume(user: User, card: Card, play: StoredPlay) -> bool:
    theirs = play.user == user.id or bool(play.paused and play.paused.who in user.owns)
    return user.gm or (theirs and not card.veiled)


def _heading(card: Card) -> Step:
    key = "card.heading" if card.actor else "card.heading_alone"
    text = say(key, who=card.actor, title=card.label or card.title)
    return {"rule": None, "text": text.to_json()}
