"""First aid: stabilising a dying creature with Medicine or a healer's kit."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from pyrules.dnd5e.base.character import Character
from pyrules.dnd5e.base.checks import Check, Rolled, make, odds
from pyrules.dnd5e.base.economy import already_spent, spend
from pyrules.dnd5e.base.events import Cost, Healing, ItemUse, Stabilised, UseFinished
from pyrules.dnd5e.base.results import note_dying
from pyrules.dnd5e.base.weapons import UNARMED_REACH
from pyrules.dnd5e.sheet import DeathSaves, Gear
from pyrules.engine import Ask, Option, Play, Step, Text, say

MEDICINE_DC = 10


def stabilise(patient: Character, rule: str | None = None) -> Play:
    """Make a dying creature stable, as first aid does."""
    note_dying(patient)
    patient.statuses |= {"stable"}
    patient.sheet.death_saves = DeathSaves()
    yield Step(rule, "dnd5e.stabilise.stable", tone="good", who=patient)
    yield from patient.world.after(Stabilised(patient))


def treat(patient: Character, *, succeeded: bool, dc: int | None = MEDICINE_DC) -> Play:
    """Apply a Medicine check that has been rolled."""
    if succeeded:
        yield from stabilise(patient)
    else:
        note_dying(patient)
        yield Step(None, "dnd5e.stabilise.failed", tone="bad", who=patient, dc=dc)


class Stabilise(Rolled):
    """Stabilise a dying creature, with one use of a healer's kit or with a Medicine check."""

    id = "dnd5e.stabilise"
    section = "dnd5e.section.health"
    button = "dnd5e.stabilise.name"

    patient: Character
    means: Literal["kit", "medicine"]

    def ask_patient(self) -> Ask:
        return Ask(among=lambda other: other.is_dying, empty=say("dnd5e.stabilise.nobody"))

    def ask_means(self) -> Ask:
        no_kit = None if self.kit else say("dnd5e.stabilise.no_kit")
        medicine = Option("medicine", say("dnd5e.field.medicine"))
        return Ask(
            options=[Option("kit", say("dnd5e.value.healers_kit"), refusal=no_kit), medicine]
        )

    @property
    def kit(self) -> Gear | None:
        kits = (item for item in self.actor.sheet.items if item.kind == "healers_kit")
        return next((kit for kit in kits if kit.uses and kit.quantity), None)

    @cached_property
    def use(self) -> ItemUse | None:
        kit = self.kit if self.means == "kit" else None
        return self.world.before(ItemUse(self.actor, kit, targets=[self.patient])) if kit else None

    @property
    def _cost(self) -> Cost | None:
        return self.use.cost if self.use else "action"

    def check(self) -> Check:
        return self.adjusted(Check.skill(self.actor, "medicine", MEDICINE_DC))

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from already_spent(self.actor, self._cost)
        yield from self.out_of_reach(self.patient, UNARMED_REACH)
        if self.means == "medicine":
            yield from self.check().refusals
        elif self.use:
            yield from self.use.refusals

    def suggested(self) -> bool:
        return True

    def preview(self) -> Iterator[Step]:
        yield from self.world.before(Healing(self.patient)).mentions()
        if self.means == "kit":
            yield Step(None, "dnd5e.stabilise.no_roll", tone="result")
        else:
            yield from odds(None, self.check().chance(MEDICINE_DC), self.check())

    def play(self) -> Play:
        spend(self.actor, self._cost)
        if self.means == "medicine":
            result = yield from make(self.check(), None)
            yield from treat(self.patient, succeeded=bool(result), dc=result.outcome.dc)
            return
        if kit := self.kit:
            kit.uses -= 1
            yield Step(None, "dnd5e.stabilise.kit", item=kit.name, left=kit.uses)
        yield from self.use.steps() if self.use else ()
        yield from stabilise(self.patient)
        yield from self.world.after(UseFinished(self.use)) if self.use else ()
