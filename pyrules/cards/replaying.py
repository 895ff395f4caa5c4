"""Plays one stored play again, and compares what comes of it with its card."""

from contextlib import suppress

from pyrules.cards.format import StoredPlay
from pyrules.cards.merging import merge_slot
from pyrules.cards.recording import text_fields
from pyrules.cards.state import State
from pyrules.cards.timeline import Moment
from pyrules.engine import Answer, Json, World
from pyrules.engine.effects import Effect
from pyrules.engine.snapshot import Viewer
from pyrules.errors import RulesError
from pyrules.host.actions import Attempt, Intent


class CannotStand(Exception):  # noqa: N818 (it is no error)
    """A later play is impossible in the past that would have been."""


def attempt_in(moment: Moment, state: State, params: Json) -> Attempt:
    """A stored play's action with these params, ready to be played in a state."""
    play = moment.play
    intent = Intent(action=play.action, actor=play.actor, params=params, vouched=True)
    return Attempt(intent, World(moment.board(state, params), Viewer()))


def original_attempt(moment: Moment) -> Attempt | None:
    """The play tried again in the past that happened. None if the rules no longer take it."""
    play = moment.play
    with suppress(RulesError):
        attempt = attempt_in(moment, moment.ready, play.params)
        attempt.refused(force=True)
        attempt.play(play.answers, {play.paused.key} if play.paused else ())
        return attempt
    return None


def matches_card(attempt: Attempt, moment: Moment) -> bool:
    """Whether an attempt does what the card says, but for what rules remember."""
    if attempt.outcome.request and not attempt.outcome.paused:
        return False
    again = moment.ready.setting((slot, value) for slot, _, value in attempt.effects)
    return all(effect.slot.kind == "memory" for effect in again.differences(moment.end))


def with_the_same_choices(moment: Moment, state: State, params: Json, original: Attempt) -> Attempt:
    """An attempt with the weapon and so on that the play had, even where they were defaults."""
    chosen = {k: v for k, v in text_fields(original).items() if k not in params}
    try:
        attempt = attempt_in(moment, state, params)
        if not chosen.items() <= text_fields(attempt).items():
            attempt = attempt_in(moment, state, params | chosen)
    except RulesError:
        raise CannotStand from None
    unlisted = original.listed and not attempt.listed
    if attempt.form.missing or unlisted or new_refusals(attempt, original):
        raise CannotStand
    return attempt


def new_refusals(attempt: Attempt, original: Attempt | None) -> set[str]:
    """The kinds of refusal that the GM has not already overruled."""
    old = original.refusals if original else []
    return {each.key for each in attempt.refusals} - {each.key for each in old}


def marked_answers(play: StoredPlay, original: Attempt | None) -> dict[str, Answer]:
    """A play's answers, each marked with its die. Format 1 learns those from playing it again."""
    marked = original.outcome.answers if original else {}
    return {k: a for k, a in (play.answers | marked).items() if a.of or not a.faces}


def remembered_as_before(
    attempt: Attempt, original: Attempt, moment: Moment, state: State
) -> list[Effect]:
    """An attempt's effects, with each memory that it changes as before changed as its card says.

    An earlier version may have remembered the same thing otherwise, such as a dropped weapon under
    another id, and its later cards know it by that.
    """
    originally = {slot: value for slot, _, value in original.effects}
    effects = []
    for slot, was, value in attempt.effects:
        before, on_card = moment.ready[slot], moment.end[slot]
        has_new_form = slot.kind == "memory" and originally.get(slot, on_card) != on_card
        if has_new_form and (value == originally[slot] or state[slot] != before):
            effects.append(Effect(slot, was, merge_slot(slot, before, on_card, state[slot])))
        else:
            effects.append(Effect(slot, was, value))
    return [effect for effect in effects if effect.value != effect.was]
