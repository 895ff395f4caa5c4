"""What users may ask of the referee, and who may ask what.

Each command is worked out afresh from the replies so far. It ends in `effects` to write and `cards`
to store, or else in a `request`, a refusal or a `notice`.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field

from pyrules.cards.format import MAX_PROSE, Card, Change, Native, StoredOffer, StoredPlay, read_card
from pyrules.cards.recording import Reply, offers_of, record, with_replies
from pyrules.cards.revising import Interrupted, Revision, Rework
from pyrules.cards.state import ON_THE_SHEET
from pyrules.cards.upgrading import in_the_rules_terms, natives_in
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
_FALLEN = "fallen "
_FALLEN_NAMED = 10


class User(Viewer):
    """Whoever gives a command, as the host knows them."""

    id: Id


@dataclass
class Occasion:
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

    def run(self, occasion: Occasion) -> CommandResult:
        """Work the command out. May raise `Interrupted`."""
        raise NotImplementedError

    def _played(self, intent: Intent, viewer: Viewer, occasion: Occasion) -> Attempt:
        attempt = Attempt(intent, World(occasion.board, viewer))
        if refused := attempt.refused(force=self._is_forced(occasion)):
            raise Interrupted({"refused": refused})
        outcome = attempt.play(*with_replies({}, occasion.replies))
        if outcome.request and not outcome.paused:
            raise Interrupted({"request": outcome.request, "params": attempt.params})
        declined = outcome.request and outcome.request["kind"] == "choice" and outcome.steps
        if outcome.paused and not (outcome.rolled or declined):
            raise Interrupted({"cancelled": True})
        return attempt

    def _is_forced(self, occasion: Occasion) -> bool:
        return occasion.allowed or (self.force and occasion.user.gm)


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

    def run(self, occasion: Occasion) -> CommandResult:
        """A play with no steps leaves no card."""
        if not all(map(self._is_on_own_sheet, self.prior)):
            return _NOT_ALLOWED
        intent = Intent(action=self.action, actor=self.actor, params=self.params)
        attempt = self._played(intent, occasion.user, occasion)
        told = attempt.to_json()
        if not (told["steps"] or attempt.outcome.paused or occasion.every_play):
            return _done(told["effects"], [])
        as_read = [dict(change) for change in self.prior]
        prior = [Change.parse(in_the_rules_terms(change)) for change in as_read]
        combat = attempt.world.combat or occasion.board.setting.combat
        card = Card(
            format=2,
            id=occasion.new_id,
            title=told["title"],
            actor=told["actor"],
            round=told["round"],
            fight=combat.id if combat else None,
            veiled=self.veiled or told["veiled"],
            undone=False,
            edited=False,
            editable=_is_editable(attempt),
            plays=[record(attempt, prior, user=occasion.user.id, at=occasion.at)],
            offers=offers_of(attempt),
            natives=[*map(Native.parse, natives_in(as_read))],
        )
        return _done(told["effects"], [card])

    def _is_on_own_sheet(self, change: Change) -> bool:
        """Whether the actor's owner could have made the change by hand."""
        by_hand = change.kind in {*ON_THE_SHEET, "status"} and change.patch is None
        return by_hand and self.actor is not None and change.token == self.actor


class _OnCard(Command):
    card: Id

    def _card(self, occasion: Occasion, *, undone_too: bool = False) -> Card:
        found = (e for e in occasion.cards if isinstance(e, dict) and e.get("id") == self.card)
        card = next(map(read_card, found), None)
        if not card or (card.undone and not undone_too):
            raise Interrupted(_GONE)
        return card

    def _gms_card(self, occasion: Occasion, *, undone_too: bool = False) -> Card:
        card = self._card(occasion, undone_too=undone_too)
        if not occasion.user.gm:
            raise Interrupted(_NOT_ALLOWED)
        return card


class TakeOffer(_OnCard):
    """Take or decline an offer. `seen` is the card's version when it was pressed."""

    type: Literal["take", "decline"]
    offer: Whole
    seen: str

    def run(self, occasion: Occasion) -> CommandResult:
        """Its play joins the card."""
        card, user = self._card(occasion), occasion.user
        offer = self._offer(card, occasion)
        if not (user.gm or (not card.veiled and offer.to in user.owns)):
            return _NOT_ALLOWED
        card.settle(offer, applied=self.type == "take")
        if self.type == "decline":
            return _done([], [card])
        intent = Intent(action=offer.action, actor=offer.actor, params=offer.params, vouched=True)
        # The card has already decided whom this concerns, seen or not.
        attempt = self._played(intent, Viewer(gm=user.gm, owns=user.owns), occasion)
        play = record(attempt, [], user=user.id, at=occasion.at, lit=offer.lit)
        card.add(play, offers_of(attempt))
        return _done(plain(attempt.effects), [card])

    def _offer(self, card: Card, occasion: Occasion) -> StoredOffer:
        stored: Any = next(
            e for e in occasion.cards if isinstance(e, dict) and e.get("id") == card.id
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

    def run(self, occasion: Occasion) -> CommandResult:
        """For the GM alone."""
        card = self._gms_card(occasion)
        card.veiled = False
        return _done([], [card])


class Annotate(_OnCard):
    """Label a card, or put prose before it."""

    type: Literal["annotate"]
    label: Name | None = None
    prose: str | None = Field(default=None, max_length=MAX_PROSE)

    def run(self, occasion: Occasion) -> CommandResult:
        """What is left out stays as it is."""
        card = self._gms_card(occasion, undone_too=True)
        card.label = (card.label if self.label is None else self.label).strip()
        card.prose = (card.prose if self.prose is None else self.prose).strip()
        return _done([], [card])


class _Revising(_OnCard):
    def _revised(
        self, occasion: Occasion, card: Card, index: int, rework: Rework | None
    ) -> Revision:
        """The finished revision, once the GM has agreed to lose the cards that cannot stand."""
        revision = revision_of(occasion.board, occasion.cards, card, index)
        try:
            revision.run(rework, occasion.replies)
        except Interrupted:
            self._ask_about_the_fallen(revision.fallen, occasion)
            raise
        self._ask_about_the_fallen(revision.fallen, occasion)
        return revision

    def _ask_about_the_fallen(self, fallen: list[Card], occasion: Occasion) -> None:
        replies = [each for each in occasion.replies if each.key.startswith(_FALLEN)]
        if not all(each.answer and each.answer.choice == "undo" for each in replies):
            raise Interrupted({"cancelled": True})
        agreed = {card for reply in replies for card in reply.key.split()[1:]}
        if all(agreed.issuperset(card.id.split()) for card in fallen):
            return
        words = "card.fallen.undo" if isinstance(self, Undo) else "card.fallen.edit"
        agree = say(f"{words}_{'one' if len(fallen) == 1 else 'all'}")
        request: UndoTooRequest = {
            "kind": "choice",
            "key": _FALLEN + " ".join(card.id for card in fallen),
            "who": None,
            "by_gm": True,
            "label": plain(say(words, count=len(fallen))),
            "options": plain([Option("undo", agree), Option("cancel", say("ui.cancel"))]),
            "steps": [_heading(card) for card in fallen[:_FALLEN_NAMED]],
            "cards": [card.id for card in fallen],
        }
        raise Interrupted({"request": request})


class Undo(_Revising):
    """Take a card back; or with `play`, only one of the offers taken on it."""

    type: Literal["undo"]
    play: Whole = Field(default=0, ge=0)

    def run(self, occasion: Occasion) -> CommandResult:
        """A player may take back only what is wholly their own doing, and nothing has built on."""
        card, user = self._card(occasion), occasion.user
        if self.play >= len(card.plays):
            return _GONE
        if not user.gm and (card.veiled or any(play.user != user.id for play in card.plays)):
            return _NOT_ALLOWED
        try:
            revision = self._revised(occasion, card, self.play, None)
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

    def run(self, occasion: Occasion) -> CommandResult:
        """For the GM alone."""
        card = self._gms_card(occasion)
        if not card.editable:
            return _GONE
        revision = self._revised(occasion, card, 0, Rework(self.params, self._is_forced(occasion)))
        cards = revision.cards()
        for each in cards:
            each.edited |= each.id == card.id
        return _done(revision.effects(), cards)


class Resume(_Revising):
    """Go on with a play whose prompt was closed."""

    type: Literal["resume"]
    play: Whole = Field(default=0, ge=0)

    def run(self, occasion: Occasion) -> CommandResult:
        """It goes on in the scene as it then was."""
        card = self._card(occasion)
        play = dict(enumerate(card.plays)).get(self.play)
        if not (play and play.paused):
            return _GONE
        if not _may_resume(occasion.user, card, play):
            return _NOT_ALLOWED
        revision = self._revised(occasion, card, self.play, Rework(play.params, force=True))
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
