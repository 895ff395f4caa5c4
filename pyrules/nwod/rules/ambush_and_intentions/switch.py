"""The rule that the other modules here add to, and its option: who makes the rolls."""

from typing import Literal

from pyrules.engine import Rule
from pyrules.model import Model
from pyrules.nwod.base.pools import WhoRolls


class RollOptions(Model):
    rolls: Literal["storyteller", "open"] = "storyteller"


rule = Rule("N5", options=RollOptions)


@rule.on(WhoRolls)
def behind_the_screen(asked: WhoRolls) -> None:
    if asked.world.options_of(RollOptions).rolls == "storyteller":
        asked.hide()
