"""Ambushes, intentions declared up the order, and rolls behind the Storyteller's screen."""

from pyrules.nwod.rules.ambush_and_intentions import ambush, intentions
from pyrules.nwod.rules.ambush_and_intentions.switch import rule

__all__ = ["ambush", "intentions", "rule"]
