"""Brings up to date the states that follow from others, such as being down at 0 HP."""

from typing import Any

from pyrules.engine.creature import Creature
from pyrules.engine.events import Derive
from pyrules.engine.requests import Play
from pyrules.engine.sheet import Sheet
from pyrules.engine.world import World


def derive(creature: Creature[Any], before: Sheet | None = None) -> Play:
    """Derive one creature's states now. `before` is for a change that the host has made."""
    yield from creature.world.after(Derive(creature, before or creature.last_derived[0]))
    creature.last_derived = creature.sheet.model_copy(deep=True), frozenset(creature.statuses)


def derive_changed(world: World[Any, Any]) -> Play:
    """Derive the states of every creature that has changed, and of those that this changes."""
    done: set[str] = set()
    while changed := [c for c in world.met.values() if c.id not in done and _has_changed(c)]:
        for creature in changed:
            done.add(creature.id)
            yield from derive(creature)


def _has_changed(creature: Creature[Any]) -> bool:
    untouched = "sheet" not in vars(creature) and creature.statuses == set(creature.token.statuses)
    if untouched or not creature.has_sheet:
        return False
    return (creature.sheet, frozenset(creature.statuses)) != creature.last_derived
