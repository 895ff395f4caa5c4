"""What users may ask of the referee. `pyrules.cards.correcting` has Undo and Edit.

A command yields each request that it needs answered. It ends in `effects` to write and `cards` to
store, or is `Stopped` by a refusal or a notice.
"""

from functools import cached_property
from typing import Any, Literal, NoReturn

from pydantic import Field

from pyrules import replies
from pyrules.cards.format import CARD_FORMAT, MAX_PROSE, Card, Change, StoredPlay
from pyrules.cards.host_records import host_records_in, without_host_records
from pyrules.cards.recording import Recording, Working
from pyrules.cards.stamps import SET, UNSEEN, claimed, stamp_of, stamping
from pyrules.cards.upgrading import read_card
from pyrules.engine import Answer, Json
from pyrules.engine.board import Board
from pyrules.engine.rulebook import INSTALLED
from pyrules.engine.slots import Slot
from pyrules.engine.snapshot import Viewer
from pyrules.engine.text import plain
from pyrules.host.actions import Intent
from pyrules.host.open_board import Question
from pyrules.model import Id, Model, Name, Whole
from pyrules.packs.card_words import words_for
from pyrules.replies import CommandResult


class Stopped(Exception):  # noqa: N818 (it is no error)
    """A command ends with nothing done. `reply` says why."""

    def __init__(self, reply: CommandResult) -> None:
        self.reply = reply


def stop(notice: str) -> NoReturn:
    """End a command with a notice from the catalogue."""
    raise Stopped({"notice": f"ui.notice.{notice}"})


class User(Viewer):
    """Whoever gives a command, as the host knows them."""

    id: Id


class Reply(Model):
    """What came of one request. With no answer, its prompt was closed."""

    key: str
    answer: Answer | None = None


class Context(Question):
    """A command, with the occasion on which it is given."""

    command: Json
    user: User
    cards: list[Any] = Field(default_factory=list)
    """As stored, oldest first: the card concerned, and for a correction those of its ledger."""
    replies: list[Reply] = Field(default_factory=list, max_length=5000)
    """The replies so far, for a command that is being given again."""
    log: Id = "log"
    """The host's name for this scene's log."""
    at: Whole = 0
    new_id: Id = "card"
    allowed: bool = False
    """The GM has allowed what the rules refuse."""
    every_play: bool = False
    """Make a card even of a play with no steps."""

    @cached_property
    def board(self) -> Board:
        return self.world().board

    def stored(self, card: str) -> Json | None:
        return next((e for e in self.cards if isinstance(e, dict) and e.get("id") == card), None)

    def new_card(self, play: StoredPlay, **rest: Any) -> Card:
        fresh = {"undone": False, "edited": False, "editable": False, "offers": []}
        return Card(format=CARD_FORMAT, id=self.new_id, plays=[play], **fresh | rest)


class Command(Model):
    """`force` is the GM's "allow anyway"; `plead` is a player asking for it."""

    force: bool = False
    plead: bool = False

    def run(self, context: Context) -> Working[CommandResult] | CommandResult:
        """Work the command out."""
        raise NotImplementedError

    def is_forced(self, context: Context) -> bool:
        return context.allowed or (self.force and context.user.gm)


class Play(Command):
    """Start an action."""

    type: Literal["play"]
    action: Id
    actor: Id | None = None
    params: Json = Field(default_factory=dict)
    prior: list[replies.Change] = Field(default_factory=list, max_length=10_000)
    """What the game system has already done to the actor, for the card's Undo to take back."""
    veiled: bool = False
    """The action follows a private roll, so the card waits for the GM to release it."""

    def run(self, context: Context) -> Working[CommandResult]:
        """Play the action and make its card. A play with no steps leaves no card."""
        board, user = context.board, context.user
        if not all(self._could_be_by_hand(Slot.of(each), user) for each in self.prior):
            stop("not_allowed")
        intent = Intent(action=self.action, actor=self.actor, params=self.params)
        recording = Recording(intent, board, user)
        attempt, self.params = recording.attempt, recording.attempt.params
        yield from _played(recording, force=self.is_forced(context))
        prior = [without_host_records(each, {}) for each in self.prior]
        changes = [each._replace(how="system", stamp=stamp_of(board, each.slot)) for each in prior]
        changes += recording.changes()
        is_logged = bool(attempt.outcome.steps or attempt.outcome.paused)
        effects = _effects(recording, changes, context, is_logged=is_logged)
        if not (is_logged or context.every_play):
            return done(effects, [])
        # An edit could not redo the game system's own part.
        editable = recording.is_editable and not prior
        basis = recording.basis() if editable or attempt.outcome.paused else None
        actor = getattr(attempt.action, "actor", None)
        combat = attempt.world.combat or board.setting.combat
        card = context.new_card(
            recording.stored(changes, basis=basis, user=user.id, at=context.at),
            title=attempt.title,
            actor=plain(actor),
            round=attempt.round or attempt.world.round,
            fight=combat and combat.id,
            hidden=bool(actor and board.tokens[actor.id].hidden),
            veiled=self.veiled or attempt.veiled,
            editable=editable,
            offers=recording.offers(),
            natives=host_records_in(self.prior),
        )
        return done(effects, [card])

    def _could_be_by_hand(self, slot: Slot, user: User) -> bool:
        """Whether a change is on the actor's own sheet, or the GM's to a scene's memory."""
        if slot.token is None:
            return user.gm and slot.kind == "memory"
        return slot.kind in {"sheet", "item", "gear", "status"} and slot.token == self.actor


class OnCard(Command):
    """A command about a card in the log."""

    card: Id

    def opened(self, context: Context, button: str = "", *, undone_too: bool = False) -> Card:
        """The card, if the user may press this button. With no button named, only the GM may."""
        stored, user = context.stored(self.card), context.user
        card = read_card(stored) if stored else None
        if not card or card.corrects or (card.undone and not undone_too):
            stop("gone")
        if not (user.gm or {user.id, *user.owns}.intersection(card.open_to.get(button, ()))):
            stop("not_allowed")
        return card


class TakeOffer(OnCard):
    """Take or decline an offer. `seen` is the card's version when it was pressed."""

    type: Literal["take", "decline"]
    offer: Whole = Field(ge=0)
    seen: str

    def run(self, context: Context) -> Working[CommandResult]:
        """Settle the offer. If it is taken, its play joins the card."""
        stored, user = context.stored(self.card) or stop("gone"), context.user
        card = read_card(stored)
        # Upgrading a card puts the offers that it had applied before those that it shows.
        index = self.offer + len(card.offers) - len(stored["offers"])
        offer = dict(enumerate(card.offers)).get(index)
        if not offer or offer.state != "waiting" or self.seen != card.version:
            stop("gone")
        self.opened(context, f"offer {index}")
        at = max(context.at, card.plays[-1].at + 1)
        card.settle(offer, at, applied=self.type == "take")
        if self.type == "decline":
            return done([], [card])
        intent = Intent(action=offer.action, actor=offer.actor, params=offer.params, vouched=True)
        # The card has already decided whom this concerns, seen or not.
        recording = Recording(intent, context.board, Viewer(gm=user.gm, owns=user.owns))
        yield from _played(recording, force=self.is_forced(context))
        changes, parent = recording.changes(), card.plays[offer.play].at
        basis = recording.basis() if card.editable or recording.outcome.paused else None
        play = recording.stored(changes, basis=basis, user=user.id, at=at, parent=parent)
        card.add(play, recording.offers())
        return done(_effects(recording, changes, context, is_logged=True), [card])


class Release(OnCard):
    """Show the players a veiled card."""

    type: Literal["release"]

    def run(self, context: Context) -> CommandResult:
        card = self.opened(context)
        card.veiled = False
        return done([], [card])


class Annotate(OnCard):
    """Give a card a label, or prose to stand before it. What is left out stays as it is."""

    type: Literal["annotate"]
    label: Name | None = None
    prose: str | None = Field(default=None, max_length=MAX_PROSE)
    private: bool | None = None

    def run(self, context: Context) -> CommandResult:
        card = self.opened(context, undone_too=True)
        card.label = (card.label if self.label is None else self.label).strip()
        card.prose = (card.prose if self.prose is None else self.prose).strip()
        card.private = card.private if self.private is None else self.private
        return done([], [card])


def done(effects: list[replies.Effect], cards: list[Card]) -> CommandResult:
    """The end of a command. Storing the first of the cards completes it."""
    for card in cards if INSTALLED else ():
        card.words = words_for([*INSTALLED.values()], card.model_dump(mode="json"), card.words)
    return {"effects": effects, "cards": [card.to_json() for card in cards]}


def _played(recording: Recording, *, force: bool) -> Working[None]:
    """Play an action, unless it is refused. A prompt closed before any roll calls it off."""
    if refused := recording.attempt.refused(force=force):
        raise Stopped({"refused": refused})
    yield from recording.play({})
    outcome = recording.outcome
    declined = outcome.request and outcome.request["kind"] == "choice" and outcome.steps
    if outcome.paused and not (outcome.rolled or declined):
        raise Stopped({"cancelled": True})


def _effects(
    recording: Recording, changes: list[Change], context: Context, *, is_logged: bool
) -> list[replies.Effect]:
    """What the host must write for a play: its changes, and their stamps."""
    board, at = context.board, context.at
    stamps = {
        each.slot: claimed(board, each.slot, context.log, at)
        if is_logged
        else (at, SET if each.how == "set" else UNSEEN)
        for each in changes
        if each.is_change or recording.has_worked_on(each.slot)
    }
    return [each.to_json() for each in (*stamping(board, stamps), *recording.attempt.effects)]
