"""Resolve: a counter that courage raises, that adds to XP, and that can be spent."""

from pyrules.dnd5e.rules.resolve import spending
from pyrules.dnd5e.rules.resolve.counter import rule

__all__ = ["rule", "spending"]
