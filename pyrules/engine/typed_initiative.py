"""An initiative total that was rolled elsewhere and typed into the tracker."""

from pydantic import Field

from pyrules.engine.actions import Action
from pyrules.engine.requests import Play
from pyrules.model import Number


class SetInitiative(Action):
    """Give a creature in the fight another total. Whose turn it is does not change."""

    id = "core.set_initiative"
    place = "event"
    gm_only = True

    total: Number = Field(ge=-1000, le=1000)

    def play(self) -> Play:
        """Set the total and sort the order, leaving no card."""
        order = self.world.combat.order if self.world.combat else []
        for place in order:
            if place.token == self.actor.id:
                place.initiative = self.total
        order.sort(key=lambda each: (each.initiative is None, -(each.initiative or 0)))
        yield from ()
