"""An untrained Skill costs dice, and a specialty adds one."""

from pydantic import Field

from pyrules.engine import Ask, Fields, Option
from pyrules.model import Name
from pyrules.nwod.base.pools import BeforeRoll, reason
from pyrules.nwod.base.rolling import Effort, Rolling
from pyrules.nwod.base.sheet import MENTAL_SKILLS, Skills
from pyrules.nwod.base.traits import dots_of
from pyrules.nwod.rules.dice.switch import rule

_UNTRAINED_MENTAL, _UNTRAINED = -3, -1


@rule.on(BeforeRoll)
def untrained(roll: BeforeRoll) -> None:
    for skill in roll.traits:
        if skill in Skills.model_fields and not dots_of(roll.character.sheet, skill):
            dice = _UNTRAINED_MENTAL if skill in MENTAL_SKILLS else _UNTRAINED
            roll.add_dice(dice, reason("untrained"))


@rule.fields(Rolling, order=1)
class Specialties(Fields):
    specialties: list[Name] = Field(default=[])

    def ask_specialties(self) -> Ask:
        rolled = self.action.traits()
        names = [each.name for each in self.action.actor.sheet.specialties if each.skill in rolled]
        options = [Option(name, name) for name in dict.fromkeys(names) if name.strip()]
        return Ask(options, shown=bool(options))


@rule.on(Effort)
def specialties(effort: Effort) -> None:
    if effort.is_actors:
        for name in dict.fromkeys(Specialties.of(effort.world).specialties):
            effort.add_dice(1, reason("specialty", name=name))
