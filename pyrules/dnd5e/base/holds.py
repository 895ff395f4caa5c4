"""Who is grappling whom, which 5e sheets do not record."""

from collections.abc import Iterator

from pydantic import Field

from pyrules.dnd5e.base import durations
from pyrules.dnd5e.base.character import Character, DndAction, DndWorld
from pyrules.dnd5e.base.checks import Difficulty
from pyrules.dnd5e.base.statuses import is_immune
from pyrules.dnd5e.base.weapons import melee_reach
from pyrules.engine import Ask, Derive, Link, Memory, Play, Step, Text, say
from pyrules.engine.moments import StatusLost
from pyrules.engine.order_actions import Deleted
from pyrules.model import Id, Model, Name


class Grip(Model):
    """A monster's grapple, which has a DC to escape and is made with one of its attacks."""

    escape_dc: Difficulty
    attack: Name = ""


class Holds(Memory):
    key = "holds"

    held: list[Id] = Field(default_factory=list)
    """A creature is here once for each time that it was seized, since any one may be undone."""
    grips: dict[Id, Grip] = Field(default_factory=dict)
    """The grips, by the id of the creature that is held."""


def held_by(holder: Character) -> list[Character]:
    """The creatures that this creature is grappling."""
    found = map(holder.world.find, sorted({*holder.recall(Holds).held}))
    return [each for each in found if each and "grappled" in each.statuses]


def holders_of(held: Character) -> list[Character]:
    """The creatures that are grappling this creature."""
    known = dict.fromkeys([*held.world.remembering(Holds), *held.world.met.values()])
    return [each for each in known if held.id in each.recall(Holds).held]


def take_hold(holder: Character, held: Character, grip: Grip | None = None) -> None:
    holds = holder.recall(Holds)
    held.statuses.add("grappled")
    still_held = {each.id for each in held_by(holder)}
    holds.held = [*(each for each in holds.held if each in still_held), held.id]
    if grip:
        holds.grips[held.id] = grip


def hold(
    holder: Character, victim: Character, rule: str | None = None, *, escape_dc: int | None = None
) -> Play:
    """Have one creature grapple another, unless the victim is immune.

    Without an `escape_dc`, escaping is a contest.
    """
    if is_immune(victim, "grappled"):
        yield Step(rule, "dnd5e.conditions.immune", who=victim, status=say("dnd5e.value.grappled"))
    else:
        take_hold(holder, victim, None if escape_dc is None else Grip(escape_dc=escape_dc))
        yield Step(rule, "dnd5e.hold.done", who=holder, held=victim)


def release(holder: Character, held: Character) -> Play:
    """End one grapple, and the statuses that came with it. Other grapples on the creature stay."""
    _forget(holder, held)
    if not holders_of(held):
        held.statuses.discard("grappled")
    yield from durations.end(held, lambda each: each.holder == holder.id)


def _forget(holder: Character, held: Character) -> None:
    holds = holder.recall(Holds)
    holds.held = [each for each in holds.held if each != held.id]
    holds.grips.pop(held.id, None)


def let_go(holder: Character) -> Play:
    """Have a creature release everyone whom it is grappling."""
    for each in held_by(holder):
        yield Step(None, "dnd5e.let_go.done", who=holder, held=each)
        yield from release(holder, each)
    holder.forget(Holds)


def derive_holds(event: Derive) -> Play:
    """End the holds of a creature that can no longer act."""
    if not event.creature.can_act and event.creature.recall(Holds).held:
        yield from let_go(event.creature)


def let_go_when_deleted(event: Deleted) -> Play:
    return let_go(event.creature)


def forget_a_hold_taken_off(lost: StatusLost) -> None:
    if lost.status == "grappled":
        for holder in holders_of(lost.creature):
            _forget(holder, lost.creature)


def hold_marks(world: DndWorld) -> Iterator[Link]:
    for holder in world.remembering(Holds):
        for held in held_by(holder) if holder.can_act else ():
            yield Link(say("dnd5e.hold.done", who=holder, held=held), holder, held, "solid")


class Hold(DndAction):
    """Record a grapple that has been won. For a player, the target must already be Grappled."""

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
        if not self.world.viewer.gm and "grappled" not in self.target.statuses:
            yield say("dnd5e.hold.not_grappled", who=self.target)
        # Last, since a player's form stops at the first reason that depends on a secret.
        if is_immune(self.target, "grappled"):
            yield say(
                "dnd5e.conditions.immune", who=self.target, status=say("dnd5e.value.grappled")
            )

    def play(self) -> Play:
        take_hold(self.actor, self.target)
        yield Step(None, "dnd5e.hold.done", who=self.actor, held=self.target)


class LetGo(DndAction):
    id = "dnd5e.let_go"

    def listed(self) -> bool:
        return bool(held_by(self.actor))

    def suggested(self) -> bool:
        return True

    def play(self) -> Play:
        return let_go(self.actor)
