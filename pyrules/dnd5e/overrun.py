"""D5, overrun: push through an enemy's space."""

from pyrules.dnd5e.checks import Check
from pyrules.dnd5e.tumble import Tumble


class Overrun(Tumble):
    """As a tumble, with Athletics against Athletics, and size counts."""

    id = "dnd5e.overrun"
    rule = "D5"

    def checks(self) -> tuple[Check, Check]:
        mine = Check.skill(self.actor, "athletics").sized_against(self.enemy)
        return self.adjusted(mine), Check.skill(self.enemy, "athletics")
