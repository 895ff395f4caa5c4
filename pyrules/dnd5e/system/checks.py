"""The system's own ability checks and saving throws."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from pyrules.dnd5e.base.before import CheckRoll, D20Roll
from pyrules.dnd5e.base.character import Character, DndAction
from pyrules.dnd5e.base.first_aid import MEDICINE_DC, is_dying, treat
from pyrules.dnd5e.base.tool_check import trade_name
from pyrules.dnd5e.base.weapons import UNARMED_REACH
from pyrules.dnd5e.sheet import ABILITY_OF, Abilities
from pyrules.dnd5e.system.advice import Facts
from pyrules.engine import Json, Play, Text, say
from pyrules.engine.text import plain
from pyrules.model import Id, Whole


def d20_changes(rolls: Sequence[D20Roll]) -> Json:
    """The targets of one roll have the same modifiers by now, so the first speaks for all."""
    if not rolls:
        return {}
    edges = {edge: bool(rolls[0].of_kind(edge)) for edge in ("advantage", "disadvantage")}
    return {**edges, "bonus": rolls[0].bonus}


class CheckFacts(Facts):
    """A check or a save. `name` is as in `CheckRoll`, or `death` or `concentration`."""

    kind: Literal["ability", "skill", "save", "tool", "initiative"]
    name: Id
    targets: list[Id] = Field(default_factory=list, max_length=1000)

    def title(self, actor: Character) -> Text | str:
        is_named = self.name in ABILITY_OF or self.name in Abilities.model_fields
        return say(f"dnd5e.field.{self.name}") if is_named else trade_name(actor.world, self.name)

    def events(self, actor: Character) -> list[CheckRoll]:
        return [actor.world.before(CheckRoll(actor, self.kind, self.name))]

    def changes(self, actor: Character, events: Sequence[CheckRoll]) -> Json:
        offered = events[0].of_kind("purchase")
        purchases = [{**each.value, "heading": plain(each.label)} for each in offered]
        report = None
        if (self.kind, self.name) == ("skill", "medicine") and self.targets:
            report = {"action": Tended.id, "params": {"patient": self.targets[0]}}
        return {**d20_changes(events), "purchases": purchases, "report": report}


def give_first_aid(action: DndAction, patient: Character, total: int = MEDICINE_DC) -> Play:
    """Nothing happens to a target that is not dying, or is out of reach."""
    if is_dying(patient) and not any(action.out_of_reach(patient, UNARMED_REACH)):
        yield from treat(patient, total)


class Tended(DndAction):
    """The game system has rolled Medicine for this `total`, or has used a kit, on a target."""

    id = "dnd5e.tended"
    place = "event"

    patient: Character
    total: Annotated[Whole, Field(ge=-1000, le=1000)] | None = None

    def title(self) -> Text:
        return say("dnd5e.stabilise.name")

    def play(self) -> Play:
        return give_first_aid(self, self.patient, MEDICINE_DC if self.total is None else self.total)
