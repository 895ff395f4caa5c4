"""The action engine, which knows no rule of either game."""

from pyrules.engine.actions import Action, Ask, Offer, SceneAction, Secret, Spot
from pyrules.engine.creature import Creature
from pyrules.engine.game import Game, Tracker
from pyrules.engine.marks import Badge, Caption, Link, Mark, Pin, Track
from pyrules.engine.memory import Memory
from pyrules.engine.requests import Answer, Asking, Dice, Option, Play, choose, look_up, roll
from pyrules.engine.sheet import MAX_ITEMS, Item, Sheet
from pyrules.engine.snapshot import Combat, Combatant
from pyrules.engine.text import Chart, Die, Joined, Json, Step, Text, say, signed
from pyrules.engine.world import World

__all__ = [
    "MAX_ITEMS",
    "Action",
    "Answer",
    "Ask",
    "Asking",
    "Badge",
    "Caption",
    "Chart",
    "Combat",
    "Combatant",
    "Creature",
    "Dice",
    "Die",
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
    "look_up",
    "roll",
    "say",
    "signed",
]
