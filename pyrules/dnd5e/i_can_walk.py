"""D10, "I can walk": a creature that has just been stabilised may spend a Hit Die."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from pyrules.dnd5e.character import Character, DndAction
from pyrules.dnd5e.checks import Check, Rolled, added, make, odds
from pyrules.dnd5e.economy import already_spent, spend
from pyrules.dnd5e.sheet import DeathSaves, Gear
from pyrules.dnd5e.weapons import UNARMED_REACH
from pyrules.engine import Ask, Die, Option, Play, Step, Text, choose, roll, say
from pyrules.model import Whole

RULE = "D10"
MEDICINE_DC = 10


def is_dying(creature: Character) -> bool:
    return not creature.sheet.hp and not creature.statuses & {"dead", "stable"}


def stabilise(patient: Character) -> Play:
    sheet = patient.sheet
    patient.statuses.add("stable")
    sheet.death_saves = DeathSaves()
    yield Step(RULE, "dnd5e.stabilise.stable", tone="good", who=patient)
    dice = [
        Option(die, say("dnd5e.stabilise.die", die=die, left=left))
        for die, left in sheet.hit_dice
        if left
    ]
    if not dice:
        yield Step(RULE, "dnd5e.stabilise.no_die", secret=patient)
        return
    options = [*reversed(dice), Option("none", say("dnd5e.stabilise.keep"))]
    die = yield from choose(patient, "hit_die", say("dnd5e.stabilise.ask", who=patient), options)
    if die != "none":
        yield from _spend_hit_die(patient, die)


def _spend_hit_die(patient: Character, die: str) -> Play:
    sheet = patient.sheet
    setattr(sheet.hit_dice, die, getattr(sheet.hit_dice, die) - 1)
    [face] = yield from roll(patient, die, say("dnd5e.stabilise.hit_die"), 1, int(die[1:]))
    bonus = sheet.abilities.constitution
    least = 1 if patient.world.system.get("edition") == "modern" else 0
    sheet.hp = min(sheet.max_hp, max(least, face + bonus))
    yield Step(
        RULE, "dnd5e.stabilise.rolled", dice=[Die(face)], die=die, face=face, bonus=added(bonus)
    )
    if sheet.hp:
        patient.statuses = patient.statuses - {"stable", "unconscious"} | {"prone"}
        yield Step(RULE, "dnd5e.stabilise.awake", tone="good", who=patient, hp=sheet.hp)


def _medicine(total: int, patient: Character) -> Play:
    if total >= MEDICINE_DC:
        yield from stabilise(patient)
    else:
        yield Step(RULE, "dnd5e.stabilise.failed", tone="bad", who=patient, dc=MEDICINE_DC)


class Stabilise(Rolled):
    """An action: one use of a healer's kit, or a Medicine check."""

    id = "dnd5e.stabilise"
    rule = RULE
    button = "dnd5e.stabilise.name"

    patient: Character
    means: Literal["kit", "medicine"]

    def ask_patient(self) -> Ask:
        return Ask(among=is_dying, empty=say("dnd5e.stabilise.nobody"))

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

    def check(self) -> Check:
        return self.adjusted(Check.skill(self.actor, "medicine"))

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from already_spent(self.actor, "action")
        yield from self.out_of_reach(self.patient, UNARMED_REACH)

    def preview(self) -> list[Step]:
        if self.means == "kit":
            return [Step(RULE, "dnd5e.stabilise.no_roll", tone="result")]
        return odds(RULE, self.check().chance(MEDICINE_DC), self.check())

    def play(self) -> Play:
        spend(self.actor, "action")
        if self.means == "medicine":
            result = yield from make(self.check(), RULE, MEDICINE_DC)
            yield from _medicine(result.total, self.patient)
            return
        if kit := self.kit:
            kit.uses -= 1
            yield Step(RULE, "dnd5e.stabilise.kit", item=kit.name, left=kit.uses)
        yield from stabilise(self.patient)


class Tended(DndAction):
    """The game system has rolled Medicine for this `total`, or has used a kit, on a target."""

    id = "dnd5e.tended"
    rule = RULE
    place = "event"

    patient: Character
    total: Annotated[Whole, Field(ge=-1000, le=1000)] | None = None

    def title(self) -> Text:
        return say("dnd5e.stabilise.name")

    def play(self) -> Play:
        if is_dying(self.patient) and not any(self.out_of_reach(self.patient, UNARMED_REACH)):
            yield from _medicine(MEDICINE_DC if self.total is None else self.total, self.patient)
