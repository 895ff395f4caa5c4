"""Carries a change that no rule can play again, such as one made by hand, into another past."""

from collections.abc import Collection
from typing import Any

from pyrules.cards.excerpt import surroundings
from pyrules.cards.format import StoredPlay
from pyrules.cards.merging import merge_slot, takes_what_is_missing
from pyrules.cards.state import ON_THE_SHEET, State
from pyrules.engine import Json, World
from pyrules.engine.common_actions import EditSheet
from pyrules.engine.deriving import derive, derive_changed
from pyrules.engine.effects import Slot, effects_of
from pyrules.engine.snapshot import Viewer
from pyrules.host.menu import AnyWorld


def carry_over(before: State, after: State, other: State) -> State:
    """What `other` becomes if it undergoes the change that turned `before` into `after`.

    A state that only followed from the change, such as death at 0 HP, is derived afresh.
    """
    apart = {e.slot.token for e in before.differences(other) if _feeds_states(e.slot)}
    made = before.differences(after)
    changes = [e for e in made if _feeds_states(e.slot) and e.slot.token in apart]
    if changes:
        tokens = {str(change.slot.token) for change in changes}
        edits = [change for change in changes if change.slot.kind in ON_THE_SHEET]
        theirs = before.setting((slot, value) for slot, _, value in edits)
        merged = (
            (slot, _merged(slot, was, value, other[slot], after)) for slot, was, value in edits
        )
        ours = other.setting(merged, clamp=True)
        before, other = derived(theirs, before, tokens), derived(ours, other, tokens)
        made = before.differences(after)
    merged_state = merge_states(before, after, other)
    may_end = before.turn != after.turn or any(e.slot.kind == "status" for e in made)
    return _with_durations_ended(merged_state, after) if may_end else merged_state


def _with_durations_ended(state: State, happened: State) -> State:
    """Ends what a passed turn or a removed status would have, had `state` been so at the time."""
    slots = (effect.slot for effect in happened.differences(state))
    tokens = {slot.token for slot in slots if slot.kind == "memory" and slot.token}
    return derived(state, state, tokens) if tokens else state


def merge_states(before: State, after: State, other: State) -> State:
    """As `carry_over`, with nothing derived."""
    apart = before.differences(other)
    values = ((slot, _merged(slot, was, after[slot], value, after)) for slot, was, value in apart)
    return after.setting(values, clamp=True) if apart else after


def can_carry_over(before: State, after: State, other: State) -> bool:
    """Whether `other` still has everything that the change took or used."""
    for slot, was, value in before.differences(after):
        if slot.kind == "item" and was and not other[slot]:
            return False
        if slot.kind == "memory" and takes_what_is_missing(was, value, other[slot]):
            return False
    return True


def derived(state: State, earlier: State, tokens: Collection[str]) -> State:
    """A state in which these tokens, whose sheets were as in `earlier`, have their due states."""
    world: AnyWorld = World(surroundings(state, sorted(tokens)), Viewer())
    for token in sorted(tokens):
        if token in world.board.tokens and world.creature(token).has_sheet:
            list(derive(world.creature(token), state.sheet_model.parse(earlier.sheet(token))))
    list(derive_changed(world))
    return state.setting((slot, value) for slot, _, value in effects_of(world))


def rebased_params(play: StoredPlay, params: Json, was: State, now: State) -> Json:
    """A play's params, with the sheet values among them moved from the state `was` to `now`."""
    if play.actor is None or not (play.prior or play.action == EditSheet.id):
        return params
    old, new = was.sheet(play.actor), now.sheet(play.actor)
    if play.action != EditSheet.id:
        keys = {change.key for change in play.changes[: play.prior] if change.kind == "sheet"}

        def rebased(values: Json) -> Json:
            return {k: new[k] if k in keys and old.get(k) == v else v for k, v in values.items()}

        replaced = params.get("was")
        return rebased(params) | ({"was": rebased(replaced)} if isinstance(replaced, dict) else {})
    typed = was.checked({**old, **params.get("changes", {})})
    slots = {key: Slot("sheet", play.actor, key=key) for key in typed}
    merged = {key: _merged(at, old[key], typed[key], new[key], now) for key, at in slots.items()}
    sheet = now.clamped(merged)
    return {**params, "changes": {key: sheet[key] for key in params.get("changes", {})}}


def _merged(slot: Slot, base: Any, changed: Any, onto: Any, state: State) -> Any:
    """Merge a slot. A sum stops at its maximum, as `hp` at `max_hp`, unless it was past that."""
    value = merge_slot(slot, base, changed, onto)
    most: Any = state[slot._replace(key=f"max_{slot.key}")] if slot.kind == "sheet" else None
    if all(isinstance(each, int) for each in (most, changed, onto)) and max(changed, onto) <= most:
        return min(value, most)
    return value


def _feeds_states(slot: Slot) -> bool:
    return slot.kind in ON_THE_SHEET or slot.kind == "status"
