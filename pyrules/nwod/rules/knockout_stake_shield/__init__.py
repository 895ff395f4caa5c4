"""A knockout, a stake through the heart, and a human shield."""

from pyrules.nwod.rules.knockout_stake_shield import human_shield, knockout, stake
from pyrules.nwod.rules.knockout_stake_shield.switch import rule

__all__ = ["human_shield", "knockout", "rule", "stake"]
