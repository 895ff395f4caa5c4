"""Brings back what a card removed from the host's own record of it, where the card has one.

In Foundry an item, a spell's effect or a combatant is far more than the rules see of it.
"""

from collections.abc import Iterator, Sequence

from pyrules import replies
from pyrules.cards.format import Card
from pyrules.cards.state import by_field
from pyrules.engine.effects import Effect


def host_effects(effects: list[Effect], cards: Sequence[Card]) -> list[replies.Effect]:
    """A revision's effects as a host writes them. `cards` are as they were before it."""
    return [each.to_json() for effect in effects for each in _restoring(effect, cards)]


def _restoring(effect: Effect, cards: Sequence[Card]) -> Iterator[Effect]:
    slot, was, value = effect
    kept = [(card, each.data) for card in cards for each in card.host_records if each.slot == slot]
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
            yield from by_field([Effect(slot, then, {key: value.get(key) for key in then})])
    else:
        yield from by_field([effect])
