"""Brings back what a card removed from the host's own record of it, where the card has one.

In Foundry an item, a spell's effect or a combatant is far more than the rules see of it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pyrules import replies
from pyrules.cards.format import Change, LoggedCard
from pyrules.engine import Json
from pyrules.engine.slots import Effect, Slot, between


def host_effects(effects: list[Effect], cards: Sequence[LoggedCard]) -> list[replies.Effect]:
    """A correction's effects as a host writes them."""
    holders = [card for card in cards if card.natives]
    return [each.to_json() for effect in effects for each in _restoring(effect, holders)]


def _restoring(effect: Effect, cards: Sequence[LoggedCard]) -> Iterator[Effect]:
    slot, was, value = effect
    kept = [(card, e["native"]) for card in cards for e in card.natives if Slot.of(e) == slot]
    if kept and slot.kind == "order" and isinstance(value, dict):
        sources = (data for _, data in kept if isinstance(data, dict))
        combatants = {token: source for each in sources for token, source in each.items()}
        yield Effect(slot, was, {**value, "native": combatants})
    elif kept and value and not was:
        card, data = kept[-1]
        yield Effect(slot, was, data)
        changes = (change for play in card.plays for change in play.changes)
        then = next((each.before for each in changes if each.slot == slot and each.before), None)
        if isinstance(value, dict) and isinstance(then, dict):
            yield from between(slot._replace(kind="gear"), then, {k: value.get(k) for k in then})
    else:
        yield effect


def host_records_in(changes: Iterable[replies.Change]) -> list[Json]:
    """The host's own records among changes whose values the host read."""
    found: Iterator[tuple[Slot, Any]] = ((Slot.of(each), each.get("before")) for each in changes)
    return [
        {**slot.to_json(), "native": before["native"] if slot.kind == "order" else before}
        for slot, before in found
        if _has_native(before) or (slot.kind == "status" and isinstance(before, list))
    ]


def without_host_records(change: replies.Change, items: Mapping[Any, Json]) -> Change:
    """A change as the rules read it. `items` has the rules' own items, by token and item id."""
    slot = Slot.of(change)

    def as_read(value: Any) -> Any:
        if slot.kind == "status":
            return bool(value)
        if not _has_native(value):
            return value
        if slot.kind == "item":
            return items.get((slot.token, slot.item), {"id": slot.item})
        return {key: each for key, each in value.items() if key != "native"}

    return Change(slot, as_read(change.get("before")), as_read(change.get("after")))


def _has_native(value: object) -> bool:
    return isinstance(value, dict) and "native" in value
