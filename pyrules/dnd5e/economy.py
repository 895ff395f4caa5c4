"""A creature's action and bonus action, counted in a fight."""

from collections.abc import Iterator
from typing import Literal

from pyrules.dnd5e.character import Character, DndAction
from pyrules.dnd5e.sheet import Count
from pyrules.engine import Memory, Play, Text, say

Cost = Literal["action", "bonus_action", "attack"]
"""An `attack` is one of those that the Attack action gives."""

RULE = "turn"


class Spent(Memory):
    key = "spent"
    lasts = "own_turn"

    action: bool = False
    bonus_action: bool = False
    attacks: Count = 0


def _counted(who: Character, cost: Cost) -> bool:
    combat = who.world.combat
    if not (combat and combat.round and who.world.plays(RULE)):
        return False
    # An attack out of turn is a reaction.
    return combat.current == who.id if cost == "attack" else combat.place_of(who.id) is not None


def already_spent(who: Character, cost: Cost) -> Iterator[Text]:
    if not _counted(who, cost):
        return
    spent = who.recall(Spent)
    if cost == "attack" and spent.attacks:
        if spent.attacks >= (who.sheet.attacks or spent.attacks + 1):
            yield say("dnd5e.spent.attacks")
    elif spent.bonus_action if cost == "bonus_action" else spent.action:
        yield say("dnd5e.spent.bonus_action" if cost == "bonus_action" else "dnd5e.spent.action")


def spend(who: Character, cost: Cost) -> None:
    if _counted(who, cost):
        spent = who.recall(Spent)
        spent.bonus_action |= cost == "bonus_action"
        spent.action |= cost != "bonus_action"
        spent.attacks += cost == "attack"


def left_this_turn(who: Character) -> Iterator[Text]:
    if _counted(who, "action"):
        spent = who.recall(Spent)
        action, bonus = (
            say("dnd5e.spent.yes" if used else "dnd5e.spent.no")
            for used in (spent.action, spent.bonus_action)
        )
        yield say("dnd5e.spent.summary", action=action, bonus=bonus)


class Acted(DndAction):
    """The game system has used one of the creature's own activities."""

    id = "dnd5e.acted"
    rule = RULE
    place = "event"

    cost: Cost

    def refusals(self) -> Iterator[Text]:
        return already_spent(self.actor, self.cost)

    def play(self) -> Play:
        spend(self.actor, self.cost)
        yield from ()
