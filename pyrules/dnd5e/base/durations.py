"""Statuses that end by themselves: at a point in the turn order, or on a saving throw."""

from collections.abc import Iterator

from pydantic import Field

from pyrules.dnd5e.base.character import Character, DndWorld
from pyrules.dnd5e.base.checks import Check, Difficulty, make
from pyrules.dnd5e.base.statuses import status_name
from pyrules.dnd5e.sheet import Ability
from pyrules.engine import Derive, Memory, Play, Step, Text, say
from pyrules.engine.turns import FightEnded, TurnBegun, TurnEnded
from pyrules.model import Id, Model, Whole

ROUNDS_IN_A_MINUTE = 10


class Deadline(Model):
    """The start or the end of one turn. Outside a fight, it is a turn of the next fight."""

    round: Whole
    turn_of: Id | None = None
    """None for the first turn of the round."""
    at_its_end: bool = False

    @classmethod
    def after_rounds(cls, world: DndWorld, rounds: int) -> "Deadline":
        """The start of the present turn, that many rounds on."""
        current = world.combat.current if world.combat and world.round else None
        return cls(round=max(1, world.round) + rounds, turn_of=current)

    @classmethod
    def next_turn_of(cls, who: Character, *, at_its_end: bool) -> "Deadline":
        """The start or the end of a creature's next turn."""
        world = who.world
        current = world.combat.current if world.combat else None
        is_still_to_come = world.round and _place(world, who.id) > _place(world, current)
        when = world.round if is_still_to_come else world.round + 1
        return cls(round=when, turn_of=who.id, at_its_end=at_its_end)

    def has_passed(self, world: DndWorld) -> bool:
        if not (world.combat and world.round):
            return False
        now = world.round, _place(world, world.combat.current)
        then = self.round, _place(world, self.turn_of)
        return now > then if self.at_its_end else now >= then

    def in_words(self, world: DndWorld) -> Text:
        if not (who := world.find(self.turn_of)) or not world.round:
            if self.at_its_end:
                return say("dnd5e.duration.first_turn")
            return say("dnd5e.duration.rounds", rounds=self.round - max(1, world.round))
        key = "dnd5e.duration.turn_end" if self.at_its_end else "dnd5e.duration.turn_start"
        return say(key, who=who, round=self.round)


def _place(world: DndWorld, token: str | None) -> int:
    """How many act before it in a round. One that is not in the fight comes after them all."""
    if token is None or not world.combat:
        return 0
    place = world.combat.place_of(token)
    return len(world.combat.order) if place is None else place


class SaveEnds(Model):
    """A saving throw at the end of each of the creature's turns."""

    ability: Ability
    dc: Difficulty

    def in_words(self, _world: DndWorld) -> Text:
        return say("dnd5e.duration.save", ability=say(f"dnd5e.field.{self.ability}"), dc=self.dc)


Duration = Deadline | SaveEnds


class Durations(Memory):
    key = "durations"

    of: dict[Id, Duration] = Field(default_factory=dict)
    """By status."""


def _end(creature: Character, status: str) -> Iterator[Step]:
    del creature.recall(Durations).of[status]
    creature.statuses.discard(status)
    # Every dodge ends at the next turn, which is no news.
    if status != "dodging":
        name = status_name(creature.world, status)
        yield Step(None, "dnd5e.conditions.ended", tone="good", who=creature, status=name)


def _end_what_has_run_out(creature: Character) -> Iterator[Step]:
    durations = creature.recall(Durations).of
    for status, duration in [*durations.items()]:
        if status not in creature.statuses:
            del durations[status]
        elif isinstance(duration, Deadline) and duration.has_passed(creature.world):
            yield from _end(creature, status)


def derive_durations(event: Derive) -> Iterator[Step]:
    """End what has run out, and drop the duration of a status that has been taken off."""
    return _end_what_has_run_out(event.creature)


def run_out(event: TurnBegun) -> Iterator[Step]:
    for creature in [*event.world.remembering(Durations)]:
        creature.involved = True
        yield from _end_what_has_run_out(creature)


def roll_to_end(event: TurnEnded) -> Play:
    creature = event.creature
    for status, duration in [*creature.recall(Durations).of.items()]:
        if isinstance(duration, SaveEnds) and "dead" not in creature.statuses:
            save = Check.save(creature, duration.ability)
            if (yield from make(save, None, duration.dc, name=status)).total >= duration.dc:
                yield from _end(creature, status)
            else:
                name = status_name(creature.world, status)
                yield Step(None, "dnd5e.conditions.stays", tone="bad", status=name, dc=duration.dc)


def let_time_pass(creature: Character, rounds: int) -> Iterator[Step]:
    """Let a minute or more go by outside the turn order. That is time enough for any save."""
    for status, duration in [*creature.recall(Durations).of.items()]:
        if isinstance(duration, Deadline) and duration.round - rounds > 1:
            creature.recall(Durations).of[status] = Deadline(round=duration.round - rounds)
        else:
            yield from _end(creature, status)


def end_with_the_fight(event: FightEnded) -> Iterator[Step]:
    """End what had a minute or less to run. The rest counts from the next fight."""
    for creature in [*event.world.remembering(Durations)]:
        creature.involved = True
        yield from let_time_pass(creature, event.world.round + ROUNDS_IN_A_MINUTE - 1)


def durations_summary(creature: Character) -> Iterator[Text]:
    world = creature.world
    for status, duration in creature.recall(Durations).of.items():
        if status in creature.statuses:
            name, until = status_name(world, status), duration.in_words(world)
            yield say("dnd5e.duration.summary", status=name, until=until)
