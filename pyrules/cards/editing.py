"""Plays one card again, with its own dice, on the scene that it read."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NoReturn

from pyrules.cards.adding_up import Instead, Sum
from pyrules.cards.basis import Basis
from pyrules.cards.commands import Stopped
from pyrules.cards.format import Card, Change, StoredOffer, StoredPlay
from pyrules.cards.history import Entry
from pyrules.cards.ledger import Ledger
from pyrules.cards.recording import Recording, Working, strings_in
from pyrules.engine import Answer, Json, Step
from pyrules.engine.board import Board
from pyrules.engine.slots import FIGHTS, Effect, snapshot_after
from pyrules.engine.snapshot import Viewer
from pyrules.engine.tally import is_health
from pyrules.errors import RulesError
from pyrules.host.actions import Intent

_COMPARED = {"sheet", "status", "place"}


def board_then(ledger: Ledger, entry: Entry, play: StoredPlay, params: Json) -> Board:
    """The scene as a play first found it, with any other tokens that these params name."""
    play, then = play.original or play, ledger.before(entry, corrected=False)
    for change in play.changes:
        if change.how == "system" and change.patch is None:
            then[change.slot] = change.after
    named = [play.actor, play.params, params, [change.slot.token for change in play.changes]]
    return (play.basis or Basis()).board(ledger.board, then, {*strings_in(named)})


def corrections(board: Board, ledger: Ledger, entry: Entry, instead: Instead) -> list[Effect]:
    """What has been corrected in a play's scene, of everyone's health and the card's own values."""

    def corrected() -> list[Effect]:
        total = Sum(ledger, instead, until=entry)
        changes = (each for each in (*entry.written, *entry.play.changes) if each.is_change)
        # A fight that the play now begins must get the id that later cards know it by.
        own = {*total.own, *(each.slot for each in changes), FIGHTS}
        effects = ledger.before(entry, corrected=False).differences(total.revised)
        return [each for each in effects if each.slot in own or is_health(each.slot)]

    # The scene may show that a total was typed before the play, which ends a correction's reach.
    ledger.note_found(entry, [each.slot for each in corrected()], board)
    return [each for each in corrected() if each.slot.token in {None, *board.tokens}]


class Replay:
    """A card played again from one of its plays on. The `draft` is the card as it then becomes.

    An edit gives `params`, and asks each choice again. Without them, a paused play goes on.
    """

    def __init__(self, ledger: Ledger, card: Card, params: Json | None, *, force: bool) -> None:
        self._ledger, self._card, self._params, self._force = ledger, card, params, force
        self._is_edit = params is not None
        self.draft = card.model_copy(update={"plays": [], "offers": []})
        self.instead: dict[Entry, Entry | None] = {}

    def run(self) -> Working[None]:
        """Play again the ledger's first entry, and each play that was taken from its offers."""
        card, first = self._card, self._ledger.first
        entries = {each.play.at: each for each in self._ledger.entries if each.card == card.id}
        for n, play in enumerate(card.plays):
            if play.at == first.play.at:
                params = play.params if self._params is None else self._params
                yield from self._again(first, play, params)
            elif not any(each.play.at == play.parent for each in self.instead):
                self.draft.add(play, [each for each in card.offers if each.play == n])
            elif offer := self._offer_like(play):
                self.draft.settle(offer, play.at, applied=True)
                yield from self._again(entries[play.at], play, offer.params)
            else:
                self.instead[entries[play.at]] = None

    def _again(self, entry: Entry, play: StoredPlay, params: Json) -> Working[None]:
        original, answers = play.original or play, play.answers
        unchanged = self._checked(entry, original) if self._is_edit else None
        if unchanged and play.upgraded:
            # Format 1 did not mark its answers with their dice. Playing it again has done so.
            answers = answers | unchanged.outcome.answers
        board = board_then(self._ledger, entry, play, params)
        corrected = corrections(board, self._ledger, entry, self.instead)
        viewer = Viewer() if self._is_edit else (original.basis or Basis()).viewer
        scene = Board(board.game, snapshot_after(board, corrected))
        recording = _recording(play, params, scene, viewer)
        self._check_refusals(recording, play, unchanged or recording)
        yield from self._answered(recording, answers)

        changes = [Change(slot, value, value) for slot, _, value in corrected]
        changes += [each for each in play.changes if each.how == "system"] + recording.changes()
        used = dict.fromkeys([*(each.slot for each in changes), *recording.watched()])
        self._ledger.note_found(entry, used, board)
        kept = {"user": play.user, "at": play.at, "parent": play.parent, "original": original}
        new = recording.stored(changes, written=entry.written, **kept)
        # Dice that it has no use for now are kept, in case it is edited back.
        new.answers = {key: each for key, each in answers.items() if each.of} | new.answers
        new.steps = new.steps or [dict(Step(None, "card.nothing_follows").to_json())]
        if not self.draft.plays:
            self.draft.title = {**recording.attempt.title}
        self.draft.add(new, recording.offers())
        self.instead[entry] = Entry(entry.card, new, entry.time)

    def _check_refusals(self, new: Recording, play: StoredPlay, unchanged: Recording) -> None:
        """Stop for a refusal of the card's first play, if the edit itself has brought it about."""
        known = [each.get("key") for each in play.overruled]
        known += [each.key for each in unchanged.attempt.refusals]
        is_new = not self.instead and any(each.key not in known for each in new.attempt.refusals)
        if refused := new.attempt.refused(force=self._force or not is_new):
            raise Stopped({"refused": refused})

    def _checked(self, entry: Entry, play: StoredPlay) -> Recording:
        """Play a stored play again unchanged. The edit stops unless that gives the same card."""
        try:
            board = board_then(self._ledger, entry, play, {})
            again = _recording(play, play.params, board, (play.basis or Basis()).viewer)
            again.attempt.refused(force=True)
            request = next(again.play(play.answers, [play.paused.key] if play.paused else ()), None)
        except RulesError as error:
            _cannot_edit("rule_gone" if error.field == "action" else "scene_changed")
        steps = again.attempt.to_json()["steps"]
        if play.upgraded:
            # The wording may have changed since the release that made it.
            changed = {e.slot for e in again.attempt.effects if e.slot.kind in _COMPARED}
            kept = {e.slot for e in play.changes if e.slot.kind in _COMPARED and not e.how}
            is_same = changed == kept and [*_faces(steps)] == [*_faces(play.steps)]
        else:
            is_same = (steps or play.steps[:1]) == play.steps
        if request or not is_same:
            _cannot_edit("differs")
        return again

    def _answered(self, recording: Recording, earlier: Mapping[str, Answer]) -> Working[None]:
        """Play the action. Closing a prompt cancels an edit, or a Continue that has got nowhere."""
        is_edit = self._is_edit
        asking = recording.play({k: a for k, a in earlier.items() if not (is_edit and a.choice)})
        answer, has_answered = None, False
        with suppress(StopIteration):
            while True:
                request = asking.send(answer)
                if is_edit and request["kind"] == "choice":
                    request["by_gm"] = True
                    request["earlier"] = earlier.get(request["key"], Answer()).choice
                answer = yield request
                if answer is None and (is_edit or not has_answered):
                    raise Stopped({"cancelled": True})
                has_answered = True

    def _offer_like(self, play: StoredPlay) -> StoredOffer | None:
        """The offer now waiting that is most like the one which a play was taken from."""
        if not (old := self._card.offer_of(play.at)):
            return None
        alike = [
            offer
            for offer in self.draft.offers
            if offer.state == "waiting" and self.draft.plays[offer.play].at == play.parent
            if (offer.action, offer.actor, offer.lit) == (old.action, old.actor, old.lit)
        ]
        alike.sort(key=lambda each: each.label.get("key") != old.label.get("key"))
        return min(alike, key=lambda each: each.params != play.params, default=None)


def _recording(play: StoredPlay, params: Json, board: Board, viewer: Viewer) -> Recording:
    intent = Intent(action=play.action, actor=play.actor, params=params, vouched=True)
    return Recording(intent, board, viewer)


def _faces(steps: list[Json]) -> Iterator[int]:
    return (die["face"] for step in steps for die in step.get("dice", ()))


def _cannot_edit(reason: str) -> NoReturn:
    raise Stopped({"notice": f"card.not_edited.{reason}"})
