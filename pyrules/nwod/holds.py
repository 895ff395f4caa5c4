"""N15: who is grappling whom."""

from typing import TYPE_CHECKING

from pydantic import Field

from pyrules.engine import Memory
from pyrules.model import Id, Model

if TYPE_CHECKING:
    from pyrules.nwod.character import Character, Night


class Control(Model):
    """A weapon that has been brought into a grapple."""

    by: Id
    owner: Id
    item: Id


class Grapple(Model):
    victim: Id
    grabbers: list[Id] = Field(min_length=1)
    """The first one first."""
    held: list[Id] = Field(default_factory=list)
    pinned: list[Id] = Field(default_factory=list)
    """Immobilised by a lock, which ends with the grapple."""
    control: Control | None = None

    @property
    def members(self) -> list[str]:
        return [self.victim, *self.grabbers]

    def opponent_of(self, who: "Character") -> "Character":
        return who.world.creature(self.grabbers[0] if who.id == self.victim else self.victim)

    def side_of(self, who: "Character") -> list["Character"]:
        side = [self.victim] if who.id == self.victim else self.grabbers
        return [who.world.creature(each) for each in side]


class _Grapples(Memory):
    key = "grapples"

    going_on: list[Grapple] = Field(default_factory=list)


class Shielded(Memory):
    """It has taken cover behind its opponent."""

    key = "human_shield"
    lasts = "round"

    behind: Id | None = None


def grapples(world: "Night") -> list[Grapple]:
    """Those with both sides on the map. The rest stay on record: a card sees only part of it."""
    going_on = world.recall(_Grapples).going_on if world.plays("N15") else []
    on_map = world.scene.tokens.keys()
    return [g for g in going_on if g.victim in on_map and not on_map.isdisjoint(g.grabbers)]


def grapple_of(who: "Character") -> Grapple | None:
    grapple = next((each for each in grapples(who.world) if who.id in each.members), None)
    if grapple:
        grapple.grabbers = [each for each in grapple.grabbers if who.world.find(each)]
        for member in grapple.members:
            who.world.creature(member).involved = True
    return grapple


def begin_grapple(victim: "Character", grabbers: list["Character"]) -> Grapple:
    grapple = Grapple(victim=victim.id, grabbers=[each.id for each in grabbers])
    record, members = victim.world.recall(_Grapples), set(grapple.members)
    record.going_on = [*(g for g in record.going_on if members.isdisjoint(g.members)), grapple]
    return grapple


def leave_grapple(who: "Character") -> None:
    """It goes on without one of several grabbers, and ends without anyone else."""
    if not (grapple := grapple_of(who)):
        return
    goes_on = who.id != grapple.victim and len(grapple.grabbers) > 1
    for each in map(who.world.creature, [who.id] if goes_on else grapple.members):
        each.forget(Shielded)
        if each.id in grapple.pinned:
            each.statuses.discard("immobilised")
    if not goes_on:
        who.world.recall(_Grapples).going_on.remove(grapple)
        return
    for among in (grapple.grabbers, grapple.held, grapple.pinned):
        among[:] = [each for each in among if each != who.id]
    if grapple.control and who.id in {grapple.control.by, grapple.control.owner}:
        grapple.control = None
