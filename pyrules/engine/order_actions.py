"""What a GM does to the turn order by hand."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from pyrules.engine.actions import Action, SceneAction
from pyrules.engine.events import After
from pyrules.engine.requests import Play
from pyrules.engine.turns import give_turn, keeps_turns, ranked, set_initiative, take_out_of_order
from pyrules.grid.limits import MAX_TOKENS
from pyrules.model import HIDDEN, Id, Number


class SetInitiative(Action):
    """Give a creature in the fight a total that was rolled elsewhere."""

    id = "core.set_initiative"
    place = "event"
    gm_only = True

    total: Number = Field(ge=-1000, le=1000)

    def play(self) -> Play:
        """Move the creature to its new place. No card is left unless another turn begins."""
        world, combat, totals = self.world, self.world.combat, {self.actor.id: self.total}
        if not (combat and combat.turn_of(self.actor.id)):
            return
        if keeps_turns(world) and combat.round:
            yield from set_initiative(world, totals)
        else:
            combat.order = ranked(world, combat.order, totals)


class GiveTurn(Action):
    """Hand the turn to this creature, out of order."""

    id = "core.give_turn"
    section = "core.section.gm"
    gm_only = True

    def listed(self) -> bool:
        """Offered for each living creature in the fight, except the one that has the turn."""
        combat = self.world.combat
        if not (combat and combat.round and keeps_turns(self.world)):
            return False
        is_in_the_fight = combat.turn_of(self.actor.id) and "dead" not in self.actor.statuses
        return bool(is_in_the_fight) and combat.current != self.actor.id

    def play(self) -> Play:
        """Hand the turn over. There is no card, unless a rule adds a step."""
        return give_turn(self.actor)


@dataclass
class Deleted(After):
    """A creature's token is being deleted. A listener can keep things only with the scene."""

    creature: Any


class Deleting(SceneAction):
    """The table is about to delete these tokens."""

    id = "core.deleting"
    place = "event"

    tokens: Annotated[list[Id], HIDDEN] = Field(default_factory=list, max_length=MAX_TOKENS)
    pass_turn: Annotated[bool, HIDDEN] = False
    """Whether to begin the next turn, if a deleted token had the turn."""

    def play(self) -> Play:
        """Tell the rules, and take the tokens out of the order."""
        world = self.world
        for token in self.tokens:
            if (creature := world.creature(token, "tokens")).has_sheet:
                yield from world.after(Deleted(creature))
        yield from take_out_of_order(world, self.tokens, passing_the_turn=self.pass_turn)
        if world.combat and not world.combat.order:
            world.end_fight()
