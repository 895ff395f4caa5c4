"""The system's own use of activities, items and skills."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from pyrules.dnd5e.base.after import ItemUsed, Paid
from pyrules.dnd5e.base.before import Cost, Paying
from pyrules.dnd5e.base.character import Character, DndAction
from pyrules.dnd5e.base.first_aid import MEDICINE_DC, is_dying, treat
from pyrules.dnd5e.base.weapons import UNARMED_REACH
from pyrules.dnd5e.sheet import Gear
from pyrules.engine import Play, Text, say
from pyrules.model import HIDDEN, Whole


class Acted(DndAction):
    """The game system has used one of the creature's own activities."""

    id = "dnd5e.acted"
    place = "event"

    cost: Cost

    def refusals(self) -> Sequence[Text]:
        return self.world.before(Paying(self.actor, self.cost, by_system=True)).refusals

    def play(self) -> Play:
        return self.world.after(Paid(self.actor, self.cost, by_system=True))


class UsedItem(DndAction):
    """The game system has used up a consumable."""

    id = "dnd5e.used_item"
    place = "event"

    item: Annotated[Gear, HIDDEN]
    target: Character | None = None

    def title(self) -> Text:
        return say("dnd5e.use_item.name")

    def play(self) -> Play:
        return self.world.after(ItemUsed(self.actor, self.item, (self.target or self.actor).token))


class Tended(DndAction):
    """The game system has rolled Medicine for this `total`, or has used a kit, on a target."""

    id = "dnd5e.tended"
    place = "event"

    patient: Character
    total: Annotated[Whole, Field(ge=-1000, le=1000)] | None = None

    def title(self) -> Text:
        return say("dnd5e.stabilise.name")

    def play(self) -> Play:
        if is_dying(self.patient) and not any(self.out_of_reach(self.patient, UNARMED_REACH)):
            yield from treat(self.patient, MEDICINE_DC if self.total is None else self.total)
