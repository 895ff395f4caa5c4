"""Undo and Edit: goes back to one play, and plays everything since then again.

Two pasts run side by side: the one that happened, and the one that would have. A later play is
first tried on the one that happened. If it does there what its card says, it is played on the other
with the same dice and choices. If not, as when its rule has been changed since, what it did is
carried over as a difference, like every change that no card made.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from pyrules.cards.differences import (
    can_carry_over,
    carry_over,
    derived,
    merge_states,
    rebased_params,
)
from pyrules.cards.excerpt import SceneExcerpt
from pyrules.cards.format import Card, Change, StoredOffer, StoredPlay
from pyrules.cards.host_records import host_effects
from pyrules.cards.merging import at_turn
from pyrules.cards.recording import (
    Reply,
    offers_of,
    record,
    with_replies,
)
from pyrules.cards.replaying import (
    CannotStand,
    attempt_in,
    marked_answers,
    matches_card,
    new_refusals,
    original_attempt,
    remembered_as_before,
    with_the_same_choices,
)
from pyrules.cards.state import State, by_field
from pyrules.cards.timeline import Moment, rewind
from pyrules.engine import Answer, Json, Step
from pyrules.engine.board import Board
from pyrules.engine.effects import Slot
from pyrules.host.actions import Attempt
from pyrules.replies import CommandResult
from pyrules.replies import Effect as HostEffect


class Interrupted(Exception):  # noqa: N818 (it is no error)
    """A command cannot go on yet. `reply` says what it is waiting for, or why it stops."""

    def __init__(self, reply: CommandResult) -> None:
        self.reply = reply


@dataclass
class Replacement:
    """How a play is to be played instead."""

    params: Json
    force: bool = False


class Revision:
    """One play undone, or with a `replacement` played otherwise, and all that follows from that."""

    def __init__(self, board: Board, cards: Sequence[Card], card: Card, index: int) -> None:
        self._present = self._state = State(board)
        self._moments = rewind(self._present, cards, card, index)
        self._replies: Sequence[Reply] = ()
        self._drafts: dict[str, Card] = {}
        self._changed_cards: set[str] = set()
        self.dependent: list[Card] = []
        """The later cards that cannot stand, and are undone too."""

    def board_then(self) -> Board:
        """The scene as the play found it."""
        first = self._moments[0]
        return first.board(first.ready)

    def run(self, replacement: Replacement | None, replies: Sequence[Reply]) -> None:
        """Work it all out. Raises `Interrupted` for dice or a choice that a play now lacks."""
        first, *later = self._moments
        self._replies, self._state = replies, first.start
        if replacement:
            self._replace(first, replacement)
        else:
            self._drop(first)
        happened = first.end
        for moment in later:
            self._state = carry_over(happened, moment.start, self._state)
            self._follow(moment)
            happened = moment.end
        self._state = carry_over(happened, self._present, self._state)

    @property
    def is_plain(self) -> bool:
        """Whether it only puts back what one card changed, which nothing has touched since."""
        own = [moment for moment in self._moments if moment.card is self._moments[0].card]
        left = {e.slot: e.value for each in own for e in each.start.differences(each.end)}
        untouched = all(self._present[slot] == value for slot, value in left.items())
        return untouched and not self.dependent and self._changed_cards <= {own[0].card.id}

    def effects(self) -> list[HostEffect]:
        """What the host must write."""
        old = [*{moment.card.id: moment.card for moment in self._moments}.values()]
        return host_effects(self._present.differences(self._state), old)

    def cards(self) -> list[Card]:
        """The cards that have changed, as they now are."""
        old = {moment.card.id: moment.card for moment in self._moments}
        return [draft for draft in self._drafts.values() if draft != old[draft.id]]

    def _draft(self, moment: Moment) -> Card:
        """The card as it is being written again, with its plays before this one."""
        card = moment.card
        if card.id not in self._drafts:
            draft = self._drafts[card.id] = card.model_copy(update={"plays": [], "offers": []})
            for n, play in enumerate(card.plays[: moment.index]):
                self._add(card, n, play, None, _offer_taken(card, n, draft))
        return self._drafts[card.id]

    def _add(
        self,
        card: Card,
        index: int,
        play: StoredPlay,
        offers: list[StoredOffer] | None,
        taken: StoredOffer | None,
    ) -> None:
        """Put a play on its card's draft with its offers, which are its old ones if None."""
        draft, old = self._drafts[card.id], [each for each in card.offers if each.play == index]
        if taken:
            draft.settle(taken, applied=True)
        ignored = {each.group for each in old if each.state == "ignored"}
        made = [
            each.model_copy(update={"state": "ignored" if each.group in ignored else "waiting"})
            for each in (old if offers is None else offers)
        ]
        draft.add(play, made)

    def _drop(self, moment: Moment) -> None:
        self._draft(moment)
        if moment.index == 0:
            bare = {"changes": [], "prior": 0, "excerpt": None, "paused": None, "answers": {}}
            plays = [play.model_copy(update=bare) for play in moment.card.plays]
            undone = {
                "undone": True,
                "editable": False,
                "plays": plays,
                "offers": [],
                "host_records": [],
            }
            self._drafts[moment.card.id] = moment.card.model_copy(update=undone)

    def _replace(self, moment: Moment, replacement: Replacement) -> None:
        draft, play = self._draft(moment), moment.play
        taken = _offer_taken(moment.card, moment.index, draft)
        original = original_attempt(moment)
        attempt = attempt_in(moment, moment.ready, replacement.params)
        overruled = bool(attempt.refusals) and not new_refusals(attempt, original)
        if refused := attempt.refused(force=replacement.force or overruled):
            raise Interrupted({"refused": refused})
        self._play(moment, attempt, marked_answers(play, original), set())
        if attempt.outcome.paused and not any(reply.answer for reply in self._replies):
            raise Interrupted({"cancelled": True})
        self._state = moment.ready
        if original:
            attempt.effects = remembered_as_before(attempt, original, moment, self._state)
        self._keep(moment, attempt, play.changes[: play.prior], taken, original)
        for offer in draft.offers:
            if offer.play == moment.index and offer.state == "ignored":
                offer.state = "waiting"

    def _follow(self, moment: Moment) -> None:
        """Play a later play again, in the past that would have been."""
        draft, before = self._draft(moment), self._state
        taken = _offer_taken(moment.card, moment.index, draft)
        if draft.undone or (moment.index and not taken):
            self._changed_cards.add(draft.id)
            return
        try:
            self._repeat(moment, taken)
        except CannotStand:
            self._state = before
            self._drop(moment)
            self._changed_cards.add(draft.id)
            self.dependent += [] if moment.index else [moment.card]

    def _repeat(self, moment: Moment, taken: StoredOffer | None) -> None:
        play, start = moment.play, _at_the_same_turn(self._state, moment.start)
        params = taken.params if taken else play.params
        same_params = all(play.params.get(name, value) == value for name, value in params.items())
        apart = moment.start.differences(start)
        if same_params and not any(moment.may_depend_on(effect.slot) for effect in apart):
            self._state = merge_states(moment.start, moment.end, start)
            self._add(moment.card, moment.index, play, None, taken)
            return
        self._state = merge_states(moment.start, moment.ready, start)
        prior = [*map(Change.of, by_field(start.differences(self._state)))] if play.prior else []
        original = original_attempt(moment)
        if original and matches_card(original, moment):
            params = rebased_params(play, params, moment.start, start)
            attempt = with_the_same_choices(moment, self._state, params, original)
            closed = {play.paused.key} if play.paused else set()
            self._play(moment, attempt, marked_answers(play, original), closed)
            attempt.effects = remembered_as_before(attempt, original, moment, self._state)
            self._keep(moment, attempt, prior, taken, original)
            self._derive_after(prior, start)
        elif same_params and can_carry_over(moment.ready, moment.end, self._state):
            self._carry(moment, prior, taken)
        else:
            raise CannotStand

    def _play(
        self, moment: Moment, attempt: Attempt, answers: dict[str, Answer], closed: set[str]
    ) -> None:
        prefix = f"{moment.card.id} {moment.index} "
        answers, just_closed = with_replies(answers, self._replies, prefix)
        outcome = attempt.play(answers, closed | just_closed)
        if outcome.request and not outcome.paused:
            request = outcome.request.copy()
            request["key"] = prefix + request["key"]
            raise Interrupted({"request": request})
        # Dice that it has no use for now are kept, in case it is edited back.
        outcome.answers = {k: a for k, a in answers.items() if a.faces} | outcome.answers

    def _keep(
        self,
        moment: Moment,
        attempt: Attempt,
        prior: list[Change],
        taken: StoredOffer | None,
        original: Attempt | None,
    ) -> None:
        """Apply an attempt, and put it on the card in place of the play."""
        old, draft = moment.play, self._drafts[moment.card.id]
        play = record(attempt, prior, user=old.user, at=old.at, lit=old.lit)
        if not play.steps and old.steps:
            play.steps = [dict(Step(None, "card.nothing_follows").to_json())]
        if moment.index == 0:
            draft.title = dict(attempt.title)
        if not original or play.steps != original.to_json()["steps"]:
            self._changed_cards.add(draft.id)
        self._state = self._state.setting((slot, value) for slot, _, value in attempt.effects)
        self._add(moment.card, moment.index, play, offers_of(attempt), taken)

    def _derive_after(self, prior: list[Change], start: State) -> None:
        if tokens := {change.token for change in prior if change.token}:
            self._state = derived(self._state, start, tokens)

    def _carry(self, moment: Moment, prior: list[Change], taken: StoredOffer | None) -> None:
        """Keep a play's working as it is, and what it did as a difference."""
        before, excerpt = self._state, moment.play.excerpt
        self._state = carry_over(moment.ready, moment.end, before)
        changes = [*prior, *map(Change.of, by_field(before.differences(self._state)))]
        if excerpt:
            named = {*excerpt.tokens, *excerpt.items, *(change.item or "" for change in changes)}
            excerpt = SceneExcerpt.of(moment.board(before), excerpt.actors, named, excerpt.recalled)
        update = {"changes": changes, "prior": len(prior), "excerpt": excerpt}
        play = moment.play.model_copy(update=update)
        self._add(moment.card, moment.index, play, None, taken)


def _offer_taken(card: Card, index: int, draft: Card) -> StoredOffer | None:
    """The offer now waiting that is most like the one which a play was taken from."""
    play = card.plays[index]

    def is_alike(offer: StoredOffer) -> bool:
        return (offer.action, offer.actor, offer.lit) == (play.action, play.actor, play.lit)

    applied = [each for each in card.offers if each.state == "applied" and is_alike(each)]

    def likeness(offer: StoredOffer) -> tuple[bool, bool]:
        same_words = any(each.label.get("key") == offer.label.get("key") for each in applied)
        return offer.params == play.params, same_words

    waiting = (each for each in draft.offers if each.state == "waiting" and is_alike(each))
    return max(waiting, key=likeness, default=None) if index else None


def _at_the_same_turn(state: State, happened: State) -> State:
    """A state at the turn that `happened` had reached, so that no turn is lost or repeated."""
    if not (state.combat and happened.combat) or state.combat == happened.combat:
        return state
    return state.setting([(Slot("order"), at_turn(state.combat, happened.combat))])
