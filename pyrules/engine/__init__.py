"""The action engine, which knows no rule of either game."""

from pyrules.engine.actions import Action, Ask, Fields, Offer, SceneAction, Secret, Spot
from pyrules.engine.creature import Creature
from pyrules.engine.deriving import derive
from pyrules.engine.events import After, Before, Derive, Edited
from pyrules.engine.game import Game, Tracker
from pyrules.engine.marks import Badge, Caption, Link, Mark, Pin, Track
from pyrules.engine.memory import Memory
from pyrules.engine.requests import Answer, Asking, Dice, Option, Play, choose, look_up, roll
from pyrules.engine.rule import Rule
from pyrules.engine.sheet import MAX_ITEMS, Item, Sheet
from pyrules.engine.snapshot import Combat, Combatant
from pyrules.engine.text import Chart, Die, Joined, Json, Step, Text, say, signed
from pyrules.engine.world import World

__all__ = [
    "MAX_ITEMS",
    "Action",
    "After",
    "Answer",
    "Ask",
    "Asking",
    "Badge",
    "Before",
    "Caption",
    "Chart",
    "Combat",
    "Combatant",
    "Creature",
    "Derive",
    "Dice",
    "Die",
    "Edited",
    "Fields",
    "Game",
    "Item",
    "Joined",
    "Json",
    "Link",
    "Mark",
    "Memory",
    "Offer",
    "Option",
    "Pin",
    "Play",
    "Rule",
    "SceneAction",
    "Secret",
    "Sheet",
    "Spot",
    "Step",
    "Text",
    "Track",
    "Tracker",
    "World",
    "choose",
    "derive",
    "look_up",
    "roll",
    "say",
    "signed",
]
