"""The saving throw that a dying creature makes on each of its turns."""

from collections.abc import Iterator

from pyrules.dnd5e.base.character import Character, DndAction, ThisTurn
from pyrules.dnd5e.base.checks import make, odds
from pyrules.dnd5e.base.death import (
    DEATH_SAVE_DC,
    SAVES_TO_SETTLE,
    death_save,
    fail_death_saves,
    tally,
    tally_seen_by,
)
from pyrules.dnd5e.base.events import Source, in_secret
from pyrules.dnd5e.base.hit_points import heal
from pyrules.dnd5e.base.results import note_dying
from pyrules.dnd5e.base.swing import D20
from pyrules.engine import Offer, Play, Step, Text, say
from pyrules.engine.turns import TurnBegun

DEATH_SAVES = "death_saves"
"""The part of the book that has a dying creature roll on each of its turns."""


class DeathSave(DndAction):
    """A d20 against DC 10. A 1 fails twice, and a 20 gives back a hit point."""

    id = "dnd5e.death_save"
    table_only = True
    section = "dnd5e.section.health"

    def listed(self) -> bool:
        return self.actor.is_dying and self.world.plays(DEATH_SAVES)

    def suggested(self) -> bool:
        return self.actor.has_the_turn or not self.world.round

    def refusals(self) -> Iterator[Text]:
        if not self.actor.is_dying:
            yield say("dnd5e.death_save.not_dying", who=self.actor)
        elif self.actor.recall(ThisTurn).saved_against_death:
            yield say("dnd5e.death_save.already")
        yield from death_save(self.actor).refusals

    def preview(self) -> list[Step]:
        save = death_save(self.actor)
        for face, by_the_book in ((1, save.planned.fail_on), (D20, save.planned.succeed_on)):
            if save.planned.decided_by(face) is None:
                by_the_book(face)
        return odds(None, save.chance(DEATH_SAVE_DC), save)

    def play(self) -> Play:
        me = self.actor
        if self.world.round:
            me.recall(ThisTurn).saved_against_death = True
        note_dying(me)
        result = yield from make(death_save(me), None)
        natural = result.outcome.natural
        if natural == D20 and result.outcome.decided is not False:
            yield from heal(me, 1, None, Source("death_save"))
        elif result and (natural != 1 or result.outcome.decided):
            note_dying(me, successes=1)
            yield from _succeed(me, result.secret)
        else:
            count = 2 if natural == 1 else 1
            note_dying(me, failures=count)
            failures = fail_death_saves(me, count)
            yield from in_secret(
                failures, lambda: result.secret if "dead" not in me.statuses else False
            )


def _succeed(creature: Character, secret: Character | bool) -> Iterator[Step]:
    """Count a success. The third makes the creature stable, but does not count as first aid."""
    creature.sheet.death_saves.success += 1
    yield Step(None, "dnd5e.death_save.passed", tone="good", secret=secret, tally=tally(creature))
    if creature.sheet.death_saves.success >= SAVES_TO_SETTLE:
        creature.statuses |= {"stable"}
        yield Step(None, "dnd5e.stabilise.stable", tone="good", secret=secret, who=creature)


def offer_a_death_save(event: TurnBegun) -> Play:
    who = event.creature
    if who.is_dying:
        yield Step(
            None,
            "dnd5e.death_save.due",
            tone="bad",
            secret=tally_seen_by(who),
            who=who,
            tally=tally(who),
        )
        yield Offer(say("dnd5e.death_save.name"), DeathSave, who, to=who)


def _may_see_the_tally(creature: Character) -> bool:
    seen_by, viewer = tally_seen_by(creature), creature.world.viewer
    return viewer.gm or not seen_by or (seen_by is creature and creature.id in viewer.owns)


def death_saves_summary(creature: Character) -> Iterator[Text]:
    if creature.is_dying and _may_see_the_tally(creature):
        yield say("dnd5e.death_save.summary", tally=tally(creature))
