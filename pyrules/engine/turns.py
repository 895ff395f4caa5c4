"""Passing the turn on, at a table that keeps its own turn order."""

from dataclasses import dataclass
from typing import Any

from pyrules.engine.events import After
from pyrules.engine.requests import Play
from pyrules.engine.world import World


@dataclass
class TurnBegun(After):
    """A creature's turn has begun."""

    creature: Any
    """Whose turn it is: the game's own `Character`."""


@dataclass
class TurnEnded(After):
    """A creature's turn is over, and the next has yet to begin."""

    creature: Any
    """Whose turn it was: the game's own `Character`."""


class FightEnded(After):
    """The fight is over. Its turn order is still there to be read."""


def pass_turn(world: World[Any, Any]) -> Play:
    """End the present turn, and begin the next."""
    if not world.combat:
        return
    creature = world.find(world.combat.current)
    if creature and creature.has_sheet and world.round:
        yield from world.after(TurnEnded(creature))
    world.combat.advance()
    yield from begin_turn(world)


def begin_turn(world: World[Any, Any]) -> Play:
    """Announce the turn that the order has come to. The dead are passed over."""
    if not world.combat:
        return
    order = (world.find(place.token) for place in world.combat.order)
    living = {each.id: each for each in order if each and "dead" not in each.statuses}
    if not living:
        return
    while world.combat.current not in living:
        world.combat.advance()
    creature = living[world.combat.current]
    if creature.has_sheet:
        yield from world.after(TurnBegun(creature))
