"""What a D&D rule pack may import, besides `pyrules.packs`."""

from pyrules.dnd5e.character import Character, DndAction
from pyrules.dnd5e.checks import Check, Rolled, contest, make, odds
from pyrules.dnd5e.economy import already_spent, spend

__all__ = [
    "Character",
    "Check",
    "DndAction",
    "Rolled",
    "already_spent",
    "contest",
    "make",
    "odds",
    "spend",
]
