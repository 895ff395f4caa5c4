"""Dice: untrained Skills, specialties, and every common kind of roll."""

from pyrules.nwod.rules.dice import checks, extended, free, skills
from pyrules.nwod.rules.dice.switch import rule

__all__ = ["checks", "extended", "free", "rule", "skills"]
