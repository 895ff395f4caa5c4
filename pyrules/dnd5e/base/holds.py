"""Who is grappling whom, which 5e sheets do not record."""

from collections.abc import Iterator

from pydantic import Field

from pyrules.dnd5e.base.character import Character, DndAction, DndWorld
from pyrules.dnd5e.base.statuses import is_immune
from pyrules.dnd5e.base.weapons import melee_reach
from pyrules.engine import Ask, Derive, Link, Memory, Play, Step, Text, say
from pyrules.model import Id


class Holds(Memory):
    key = "holds"

    held: list[Id] = Field(default_factory=list)


def held_by(holder: Character) -> list[Character]:
    found = map(holder.world.find, holder.recall(Holds).held)
    return [each for each in found if each and "grappled" in each.statuses]


def let_go(holder: Character) -> Play:
    held = held_by(holder)
    holder.forget(Holds)
    for each in held:
        if not any(each in held_by(other) for other in holder.world.remembering(Holds)):
            each.statuses.discard("grappled")
        yield Step(None, "dnd5e.let_go.done", who=holder, held=each)


def derive_holds(event: Derive) -> Play:
    """End the holds of one who can no longer act."""
    if not event.creature.can_act and event.creature.recall(Holds).held:
        yield from let_go(event.creature)


def hold_marks(world: DndWorld) -> Iterator[Link]:
    for holder in world.remembering(Holds):
        for held in held_by(holder) if holder.can_act else ():
            yield Link(say("dnd5e.hold.done", who=holder, held=held), holder, held, "solid")


class Hold(DndAction):
    """Record a grapple. Winning it is the game's own business, so players need the status set."""

    id = "dnd5e.hold"
    button = "core.button.apply"

    target: Character

    def ask_target(self) -> Ask:
        return self.any_foe()

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from self.out_of_reach(self.target, melee_reach(self.actor))
        if not self.actor.shares_plane_with(self.target):
            yield say("dnd5e.refusal.ethereal", who=self.target)
        if is_immune(self.target, "grappled"):
            yield say(
                "dnd5e.conditions.immune", who=self.target, status=say("dnd5e.value.grappled")
            )
        if not self.world.viewer.gm and "grappled" not in self.target.statuses:
            yield say("dnd5e.hold.not_grappled", who=self.target)

    def play(self) -> Play:
        self.target.statuses.add("grappled")
        self.actor.recall(Holds).held = sorted(
            {self.target.id, *(c.id for c in held_by(self.actor))}
        )
        yield Step(None, "dnd5e.hold.done", who=self.actor, held=self.target)


class LetGo(DndAction):
    id = "dnd5e.let_go"

    def listed(self) -> bool:
        return bool(held_by(self.actor))

    def suggested(self) -> bool:
        return True

    def play(self) -> Play:
        return let_go(self.actor)
