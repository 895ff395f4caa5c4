"""A round: actions come down the order, after any intentions have gone up it."""

from dataclasses import dataclass
from typing import Literal

from pyrules.engine import After, Before, Combat, Play, Step, Text, Tracker, common_actions, say
from pyrules.nwod.base.actions import NwodGmAction
from pyrules.nwod.base.character import Character, NwodWorld, takes_turns
from pyrules.nwod.base.order import Phase, phase_of, queue_of
from pyrules.nwod.base.pools import storyteller_rolls

Plan = Literal["attack", "dodge", "aim", "all_out", "grapple", "something_else"]


class BeforeRound(Before):
    """Does a round begin with everyone's intentions?"""

    def begin_with_intentions(self) -> None:
        self.modify("intentions")


@dataclass
class Planning(Before):
    """What may this character declare, besides an attack or something in its own words?"""

    character: Character

    def allow(self, plan: Plan, refusal: Text | None = None) -> None:
        self.modify("plan", (plan, refusal))


@dataclass
class Declared(After):
    """A character has said what it will do this round, perhaps for the second time."""

    character: Character
    plan: Plan
    target: Character | None


@dataclass
class TrackerRow(Before):
    """What should the tracker say beside this character?"""

    character: Character

    def write(self, note: Text) -> None:
        self.modify("note", label=note)


@dataclass
class OrderSet(After):
    """A round has begun, or some have rolled Initiative in the middle of one."""

    rolled: list[Character]


@dataclass
class TurnBegun(After):
    """A character's turn to act has come, whether or not it is able to."""

    character: Character
    """Whose turn it is."""


class FightEnded(After):
    """The fight is over."""


def _has_intentions(world: NwodWorld) -> bool:
    return bool(world.before(BeforeRound()).of_kind("intentions"))


def is_declaring(world: NwodWorld) -> bool:
    return bool(world.round) and world.recall(Phase).declaring and _has_intentions(world)


def begin_round(world: NwodWorld, combat: Combat) -> Play:
    yield from world.after(OrderSet([]))
    yield from begin_phase(world, combat, declaring=_has_intentions(world))


def begin_phase(world: NwodWorld, combat: Combat, *, declaring: bool) -> Play:
    phase = world.recall(Phase)
    phase.declaring, phase.done = declaring, []
    queue = queue_of(phase, combat)
    phase.at = combat.current = queue[0] if queue else None
    yield from _to_next_turn(world, combat, phase)


def pass_turn(world: NwodWorld, combat: Combat) -> Play:
    phase = phase_of(world, combat)
    phase.done += [combat.current] if combat.current else []
    yield from _to_next_turn(world, combat, phase)
    if combat.current and combat.current not in phase.done:
        return
    if phase.declaring:
        yield from begin_phase(world, combat, declaring=False)
    else:
        combat.round += 1
        yield from begin_round(world, combat)


def _to_next_turn(world: NwodWorld, combat: Combat, phase: Phase) -> Play:
    """Pass over everyone who cannot act. With nobody left, the turn stays where it is."""
    for token in queue_of(phase, combat):
        if token in phase.done or not (who := world.find(token)):
            continue
        who.involved = True
        if who.has_sheet and not phase.declaring:
            yield from world.after(TurnBegun(who))
        if takes_turns(who):
            phase.at = combat.current = token
            return
        phase.done.append(token)
        if not phase.declaring and "stunned" in who.statuses:
            who.statuses.discard("stunned")
            yield Step(None, "nwod.next.stunned", who=who)


class Advancing(NwodGmAction):
    """A button of the tracker. It leaves a card only if something happens as a turn begins."""

    place = "tracker"

    def title(self) -> Text:
        return say("nwod.next.title")

    def veiled(self) -> bool:
        return storyteller_rolls(self.world)


class Next(Advancing):
    """Pass the turn on, or begin the first round."""

    id = "nwod.next"
    gm_only = False
    menu_order = -2

    def listed(self) -> bool:
        """The Storyteller has this button, and so does the player whose turn it is."""
        combat, viewer = self.world.combat, self.world.viewer
        if not (combat and combat.order):
            return False
        return viewer.gm or (bool(combat.round) and combat.current in viewer.owns)

    def play(self) -> Play:
        if (combat := self.world.combat) and combat.round:
            yield from pass_turn(self.world, combat)
        elif combat:
            combat.round = 1
            yield from begin_round(self.world, combat)


class NextRound(Advancing):
    """Skip what is left of this round."""

    id = "nwod.next_round"

    def listed(self) -> bool:
        return bool(self.world.round)

    def play(self) -> Play:
        if combat := self.world.combat:
            combat.round += 1
            yield from begin_round(self.world, combat)


class EndFight(common_actions.EndFight):
    id = common_actions.EndFight.id
    menu_order = 2

    def play(self) -> Play:
        yield from self.world.after(FightEnded())
        yield from super().play()


def tracker(world: NwodWorld) -> Tracker:
    if not (world.combat and world.round and _has_intentions(world)):
        return Tracker(say("core.round", round=world.round))
    notes = {}
    for who in filter(None, (world.find(each.token) for each in world.combat.order)):
        states = [say(f"nwod.status.{state}") for state in who.hindrances]
        written = [each.label for each in world.before(TrackerRow(who)).of_kind("note")]
        if states or written:
            notes[who.id] = [*states, *written][0]
    phase = "declaring" if is_declaring(world) else "resolving"
    return Tracker(say(f"nwod.next.{phase}", round=world.round), notes)
