"""Who is grappling whom, and what ends it."""

from collections.abc import Iterator

from pydantic import Field

from pyrules.engine import Badge, Derive, Link, Mark, Memory, say
from pyrules.model import Id, Model
from pyrules.nwod.base.character import Character, Grappling, NwodWorld
from pyrules.nwod.base.defense import BeforeDefense
from pyrules.nwod.base.health import BlowLanded
from pyrules.nwod.rules.grapple.switch import rule


class Control(Model):
    """A weapon that has been brought into a grapple."""

    by: Id
    owner: Id
    item: Id


class Grapple(Model):
    victim: Id
    grabbers: list[Id] = Field(min_length=1)
    """In the order in which they took hold."""
    held: list[Id] = Field(default_factory=list)
    pinned: list[Id] = Field(default_factory=list)
    """Immobilised by a lock, which ends with the grapple."""
    control: Control | None = None
    limp: bool = False
    """The victim was already down when it was grabbed."""

    @property
    def members(self) -> list[str]:
        return [self.victim, *self.grabbers]

    def opponent_of(self, who: Character) -> Character:
        return who.world.creature(self.grabbers[0] if who.id == self.victim else self.victim)

    def side_of(self, who: Character) -> list[Character]:
        side = [self.victim] if who.id == self.victim else self.grabbers
        return [who.world.creature(each) for each in side]


class _Grapples(Memory):
    key = "grapples"

    going_on: list[Grapple] = Field(default_factory=list)


def grapples(world: NwodWorld) -> list[Grapple]:
    """The grapples with both sides on the map. The rest stay on record: a card sees only a part."""
    going_on = world.recall(_Grapples).going_on
    on_map = world.scene.tokens.keys()
    return [g for g in going_on if g.victim in on_map and not on_map.isdisjoint(g.grabbers)]


def grapple_of(who: Character) -> Grapple | None:
    grapple = next((each for each in grapples(who.world) if who.id in each.members), None)
    if grapple:
        grapple.grabbers = [each for each in grapple.grabbers if who.world.find(each)]
        for member in grapple.members:
            who.world.creature(member).involved = True
    return grapple


def begin_grapple(victim: Character, grabbers: list[Character]) -> Grapple:
    grapple = Grapple(
        victim=victim.id, grabbers=[each.id for each in grabbers], limp=victim.is_down
    )
    record, members = victim.world.recall(_Grapples), set(grapple.members)
    record.going_on = [*(g for g in record.going_on if members.isdisjoint(g.members)), grapple]
    return grapple


def leave_grapple(who: Character) -> None:
    """Take someone out. A grapple goes on without one of several grabbers, and otherwise ends."""
    if not (grapple := grapple_of(who)):
        return
    goes_on = who.id != grapple.victim and len(grapple.grabbers) > 1
    for each in map(who.world.creature, [who.id] if goes_on else grapple.members):
        if each.id in grapple.pinned:
            each.statuses.discard("immobilised")
    if not goes_on:
        who.world.recall(_Grapples).going_on.remove(grapple)
        return
    for among in (grapple.grabbers, grapple.held, grapple.pinned):
        among[:] = [each for each in among if each != who.id]
    if grapple.control and who.id in {grapple.control.by, grapple.control.owner}:
        grapple.control = None


def resists(who: Character, grapple: Grapple) -> bool:
    """Whether it wrestles back, as the unconscious, the torpid and the staked do not."""
    bound = who.id in grapple.pinned or who.sheet.tied
    staked = "immobilised" in who.statuses and not bound and who.sheet.vampire
    return not who.is_down and not staked


@rule.on(Grappling)
def say_with_whom(asked: Grappling) -> None:
    who = asked.character
    if grapple := grapple_of(who):
        members = [grapple.opponent_of(who), *map(who.world.creature, grapple.members)]
        others = [each for each in dict.fromkeys(members) if each is not who]
        can_struggle = who.hindrances == ["immobilised"] and resists(who, grapple)
        asked.join(others, can_struggle=can_struggle)


@rule.on(BeforeDefense)
def nobody_in_a_hold_has_defense(defense: BeforeDefense) -> None:
    if (grapple := grapple_of(defense.defender)) and grapple.held:
        defense.deny(say("nwod.defense.why.held"))


@rule.on(BlowLanded, order=-10)
def a_stake_ends_it(landed: BlowLanded) -> None:
    if landed.blow.staked:
        leave_grapple(landed.victim)
        landed.victim.sheet.tied = False


@rule.on(Derive)
def whoever_falls_lets_go(change: Derive) -> None:
    who: Character = change.creature
    if "immobilised" not in who.statuses:
        who.sheet.tied = False
    if not (grapple := grapple_of(who)):
        return
    if "immobilised" not in who.statuses and who.id in grapple.pinned:
        grapple.pinned.remove(who.id)
    if who.id != grapple.victim:
        if not resists(who, grapple):
            leave_grapple(who)
    elif not who.is_down:
        grapple.limp = False
    elif not grapple.limp:
        leave_grapple(who)


@rule.marks
def links(world: NwodWorld) -> Iterator[Mark]:
    for grapple in grapples(world):
        label = say("nwod.mark.held" if grapple.held else "nwod.mark.grappling")
        victim, *grabbers = filter(None, map(world.find, grapple.members))
        yield from (Badge(label, who, "∞") for who in (victim, *grabbers))
        yield from (Link(label, who, victim, "solid") for who in grabbers)
