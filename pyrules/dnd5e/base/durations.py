"""How long statuses last.

Each time that a status is given is an *application*, with its own end. The status stays until
its last application has ended.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, Literal

from pydantic import Field, model_validator

from pyrules.dnd5e.base.character import Character, DndWorld
from pyrules.dnd5e.base.checks import Check, Difficulty, make
from pyrules.dnd5e.base.deadlines import ROUNDS_IN_A_MINUTE, Deadline
from pyrules.dnd5e.base.events import Source
from pyrules.dnd5e.base.statuses import is_immune, status_name
from pyrules.dnd5e.terms import Ability
from pyrules.engine import Asking, Derive, Joined, Memory, Play, Step, Text, say
from pyrules.engine.moments import StatusLost
from pyrules.engine.order_actions import Deleted
from pyrules.engine.turns import FightEnded, TurnBegun, TurnEnded
from pyrules.model import Id, Model

Until = Literal["its_turn_ends", "its_turn_begins", "this_turn_ends"]


class SaveEnds(Model):
    """A saving throw at the end of each of the creature's turns."""

    ability: Ability
    dc: Difficulty
    magical: bool = False


class Application(Model):
    """Statuses that were given together. They end as soon as any one of the ends below is met."""

    statuses: list[Id] = Field(default_factory=list)
    deadline: Deadline | None = None
    save: SaveEnds | None = None
    caster: Id | None = None
    """The creature on whose concentration the statuses depend."""
    holder: Id | None = None
    """The creature on whose grapple the statuses depend."""

    @property
    def has_an_end(self) -> bool:
        return bool(self.deadline or self.save or self.caster or self.holder)

    def in_words(self, world: DndWorld) -> Text | Joined:
        ends = [self.deadline.in_words(world)] if self.deadline else []
        if self.save:
            ability = say(f"dnd5e.field.{self.save.ability}")
            ends.append(say("dnd5e.duration.save", ability=ability, dc=self.save.dc))
        for key, token in (("concentration", self.caster), ("grapple", self.holder)):
            if who := world.find(token):
                ends.append(say(f"dnd5e.lasting.{key}", who=who))
        if len(ends) > 1:
            return Joined(ends, "; ")
        return ends[0] if ends else say("dnd5e.lasting.until_removed")


class Durations(Memory):
    key = "durations"

    applied: list[Application] = Field(default_factory=list)

    def keep_to(self, statuses: Collection[str]) -> None:
        for each in self.applied:
            each.statuses = [status for status in each.statuses if status in statuses]
        self.applied = [each for each in self.applied if each.statuses]

    def distinct(self) -> list[Application]:
        return [each for n, each in enumerate(self.applied) if each not in self.applied[:n]]

    @model_validator(mode="before")
    @classmethod
    def _from_format_2(cls, data: Any) -> Any:
        """Formats 1 and 2 kept one end for each status, under `of`."""
        if not (isinstance(data, dict) and isinstance(data.get("of"), dict)):
            return data
        older = [
            {
                "statuses": [status],
                "save" if isinstance(end, dict) and "dc" in end else "deadline": end,
            }
            for status, end in data["of"].items()
        ]
        return {"applied": [*older, *data.get("applied", ())]}


def give_status(
    creature: Character,
    status: str,
    rule: str | None = None,
    *,
    until: Until | None = None,
    rounds: int | None = None,
    save: tuple[Ability, int] | None = None,
) -> Asking[bool]:
    """Give a status, such as `"poisoned"`, and return True; or False if the creature is immune.

    The status lasts `until` `"its_turn_ends"`, `"its_turn_begins"` or `"this_turn_ends"`, or for so
    many `rounds`. With a `save` such as `("wisdom", 13)`, the creature also rolls at the end of
    each of its turns to end the status. With none of these, the status stays until taken off.
    """
    deadline = None if rounds is None else Deadline.after_rounds(creature.world, rounds)
    if until == "this_turn_ends":
        deadline = Deadline.end_of_this_turn(creature.world)
    elif until in {"its_turn_ends", "its_turn_begins"}:
        deadline = Deadline.next_turn_of(creature, at_its_end=until == "its_turn_ends")
    elif until is not None:
        raise ValueError(
            f"until is 'its_turn_ends', 'its_turn_begins' or 'this_turn_ends', not {until!r}"
        )
    repeated = SaveEnds(ability=save[0], dc=save[1]) if save else None
    application = Application(statuses=[status], deadline=deadline, save=repeated)
    return bool((yield from apply(creature, application, rule)))


def apply(creature: Character, wanted: Application, rule: str | None = None) -> Asking[list[str]]:
    """Give an application's statuses, and return those that the creature is not immune to."""
    world, taken = creature.world, []
    for status in wanted.statuses:
        name = status_name(world, status)
        if is_immune(creature, status):
            yield Step(rule, "dnd5e.conditions.immune", who=creature, status=name)
        else:
            taken.append(status)
            yield Step(rule, "dnd5e.conditions.given", tone="result", who=creature, status=name)
    if taken:
        add(creature, wanted.model_copy(update={"statuses": taken}))
        if wanted.has_an_end:
            yield Step(rule, "dnd5e.duration.step", until=wanted.in_words(world))
    if {"unconscious", "sleeping"}.intersection(taken) and not is_immune(creature, "prone"):
        add(creature, Application(statuses=["prone"]))
    return taken


def add(creature: Character, application: Application) -> None:
    """Give an application's statuses, with no step on the card."""
    creature.recall(Durations).keep_to(creature.statuses)
    applied = creature.recall(Durations).applied
    unrecorded = creature.statuses - {status for each in applied for status in each.statuses}
    if application.has_an_end:
        applied += [Application(statuses=[s]) for s in application.statuses if s in unrecorded]
    # Even an endless or a repeated one is recorded, since the card of any other may be undone.
    applied.append(application)
    for status in application.statuses:
        creature.statuses.add(status)


def end(creature: Character, is_over: Callable[[Application], bool]) -> Iterator[Step]:
    """End some of a creature's applications. A status stays if another application gives it."""
    durations = creature.recall(Durations)
    over = [each for each in durations.applied if is_over(each)]
    if not over:
        return
    durations.applied = [each for each in durations.applied if each not in over]
    kept = {status for each in durations.applied for status in each.statuses}
    if creature.is_down:
        kept |= {"unconscious", "prone"}
    for status in dict.fromkeys(status for each in over for status in each.statuses):
        name = status_name(creature.world, status)
        if status in kept:
            yield Step(None, "dnd5e.lasting.another", who=creature, status=name)
        elif status in creature.statuses:
            creature.statuses.remove(status)
            # Dodging always ends at the next turn, so its end needs no line.
            if status != "dodging":
                yield Step(None, "dnd5e.conditions.ended", tone="good", who=creature, status=name)


def _end_what_has_run_out(creature: Character) -> Iterator[Step]:
    creature.recall(Durations).keep_to(creature.statuses)
    is_free = "grappled" not in creature.statuses

    def has_run_out(each: Application) -> bool:
        return bool(each.deadline and each.deadline.has_passed(creature.world)) or (
            is_free and bool(each.holder)
        )

    return end(creature, has_run_out)


def _with_durations(world: DndWorld) -> list[Character]:
    """The creatures that have an application, including one given during this action."""
    known = dict.fromkeys([*world.remembering(Durations), *world.met.values()])
    return [each for each in known if each.recall(Durations).applied]


def derive_durations(event: Derive) -> Iterator[Step] | None:
    """End what has run out, and drop the duration of a status that has been taken off."""
    who = event.creature
    return _end_what_has_run_out(who) if who.memories.has(Durations) else None


def run_out(event: TurnBegun) -> Iterator[Step]:
    for creature in _with_durations(event.world):
        yield from _end_what_has_run_out(creature)


def roll_to_end(event: TurnEnded) -> Play:
    creature = event.creature
    for each in creature.recall(Durations).distinct():
        if not (each.save and each.statuses) or "dead" in creature.statuses:
            continue
        source = Source(magical=each.save.magical, status=each.statuses[0])
        save = Check.save(creature, each.save.ability, each.save.dc, source)
        if (yield from make(save, None, name=each.statuses[0])):
            yield from end(creature, each.__eq__)
        else:
            names = [status_name(creature.world, status) for status in each.statuses]
            yield Step(None, "dnd5e.conditions.stays", tone="bad", status=names, dc=each.save.dc)


def upheld_by(caster: Character) -> Sequence[Character]:
    """The creatures that have a status which depends on the caster's concentration."""
    timed = _with_durations(caster.world)
    return [
        c for c in timed if any(each.caster == caster.id for each in c.recall(Durations).applied)
    ]


def end_spell_of(caster: Character) -> Iterator[Step]:
    """End every status that depends on a creature's concentration."""
    for creature in upheld_by(caster):
        yield from end(creature, lambda each: each.caster == caster.id)


def derive_concentration(event: Derive) -> Iterator[Step]:
    """End the concentration of a creature that cannot act."""
    who = event.creature
    if "concentrating" in who.statuses and not who.can_act:
        who.statuses.remove("concentrating")
        yield Step(None, "dnd5e.concentration.broken", tone="bad", who=who)


def end_with_concentration(event: StatusLost | Deleted) -> Iterator[Step]:
    if isinstance(event, Deleted) or event.status == "concentrating":
        yield from end_spell_of(event.creature)


def let_time_pass(creature: Character, rounds: int) -> Iterator[Step]:
    """Let a minute or more pass outside a fight. A status that a save can end is ended."""

    def is_over(each: Application) -> bool:
        return bool(each.save or (each.deadline and each.deadline.round - rounds <= 1))

    yield from end(creature, is_over)
    for each in creature.recall(Durations).applied:
        if each.deadline:
            each.deadline = Deadline(round=each.deadline.round - rounds)


def end_with_the_fight(event: FightEnded) -> Iterator[Step]:
    """End the statuses with a minute or less left. Longer ones go on in the next fight."""
    for creature in _with_durations(event.world):
        yield from let_time_pass(creature, event.world.round + ROUNDS_IN_A_MINUTE - 1)


def durations_summary(creature: Character) -> Iterator[Text]:
    """How long each status lasts, if any of its applications has an end."""
    world, applied = creature.world, creature.recall(Durations).distinct()
    timed = creature.statuses & {s for each in applied if each.has_an_end for s in each.statuses}
    for each in applied:
        if names := [status_name(world, status) for status in each.statuses if status in timed]:
            yield say("dnd5e.duration.summary", status=names, until=each.in_words(world))
