"""Dying: failed death saves, massive damage and the last level of Exhaustion."""

from collections.abc import Iterator

from pyrules.dnd5e.base.character import Character
from pyrules.dnd5e.base.check import Check
from pyrules.dnd5e.base.events import DeathSaveFailed, Died, Fell
from pyrules.dnd5e.base.events.timings import audience
from pyrules.dnd5e.sheet import MAX_EXHAUSTION
from pyrules.engine import Derive, Edited, Play, Step, Text, derive, say
from pyrules.engine.results import note_set

SAVES_TO_SETTLE = 3
DEATH_SAVE_DC = 10
MASSIVE_DAMAGE, DAMAGE_AT_ZERO = "massive_damage", "damage_at_zero"
"""The parts of the book that kill outright, and that fail a death save for damage."""
FATAL_EXHAUSTION = "fatal_exhaustion"
"""The part of the book that kills at the sixth level of Exhaustion."""
FATAL_LEVEL = 6


def most_exhaustion(creature: Character) -> int:
    """The highest level of Exhaustion that a creature can reach."""
    return FATAL_LEVEL if creature.world.plays(FATAL_EXHAUSTION) else MAX_EXHAUSTION


def death_save(creature: Character) -> Check:
    """A creature's death save, with whatever the rules add."""
    return Check(creature, "save", "death", say("dnd5e.death_save.name"), 0).announced(
        DEATH_SAVE_DC
    )


def tally_seen_by(creature: Character) -> Character | bool:
    """Who may see a creature's tally of death saves. It is as secret as the saves are."""
    return audience(death_save(creature).planned.secret, creature)


def kill(creature: Character, rule: str | None = None) -> Play:
    """Kill a creature outright, whatever its hit points."""
    if "dead" not in creature.statuses:
        was_standing, creature.sheet.hp = creature.is_standing, 0
        note_set(creature, "hp")
        yield from die(creature, "saves", rule)
        yield from derive(creature)
        if was_standing:
            yield from creature.world.after(Fell(creature))


def die(creature: Character, cause: str, rule: str | None = None) -> Iterator[Step]:
    creature.statuses -= {"unconscious", "stable"}
    creature.statuses |= {"dead"}
    yield Step(rule, f"dnd5e.death.{cause}", tone="bad", who=creature)


def tally(creature: Character) -> Text:
    """A creature's death saves so far."""
    saves = creature.sheet.death_saves
    return say("dnd5e.death_save.tally", successes=saves.success, failures=saves.failure)


def fail_death_saves(creature: Character, count: int = 1, rule: str | None = None) -> Play:
    """Add failures to a creature's death saves. The third failure kills."""
    saves = creature.sheet.death_saves
    saves.failure = min(SAVES_TO_SETTLE, saves.failure + count)
    yield Step(
        rule,
        "dnd5e.death_save.failed",
        secret=tally_seen_by(creature),
        tone="bad",
        who=creature,
        count=count,
        tally=tally(creature),
    )
    yield from creature.world.after(DeathSaveFailed(creature, count))
    if creature.sheet.death_saves.failure >= SAVES_TO_SETTLE:
        yield from die(creature, "saves")


def take_damage_at_zero(
    creature: Character, points: int, *, was_standing: bool, critical: bool
) -> Play:
    """Kill a creature if the points past 0 HP reach its maximum, or else fail a death save.

    A creature that has only just fallen fails no death save.
    """
    if not creature.suffers_at_zero or "dead" in creature.statuses or not creature.sheet.max_hp:
        return
    if creature.regrows or (was_standing and not creature.sheet.character):
        return
    if points >= creature.max_hp and creature.world.plays(MASSIVE_DAMAGE):
        yield from die(creature, "massive_damage")
    elif not was_standing and creature.world.plays(DAMAGE_AT_ZERO):
        yield from fail_death_saves(creature, 2 if critical else 1)


def announce_a_death(event: Derive) -> Play:
    """Announce `Died`. Every change leads to `Derive`, so this catches death from any cause."""
    creature = event.creature
    sheet, statuses = creature.last_derived
    if "dead" in creature.statuses and "dead" not in statuses:
        # A listener may cause another `Derive`, which must not announce the death again.
        creature.last_derived = sheet, statuses | {"dead"}
        yield from creature.world.after(Died(creature))


def announce_a_reported_death(event: Edited) -> Play:
    """Announce a death that the host has already written, and that `Derive` therefore misses."""
    if "dead" in event.gained and "dead" in event.creature.token.statuses:
        yield from event.world.after(Died(event.creature))
