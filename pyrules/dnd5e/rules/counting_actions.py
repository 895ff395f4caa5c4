"""Counting actions: each creature's action and bonus action, in a fight."""

from collections.abc import Iterator

from pyrules.dnd5e.base.after import ExtraAction, Paid
from pyrules.dnd5e.base.before import Cost, Paying
from pyrules.dnd5e.base.character import Character
from pyrules.dnd5e.sheet import Count
from pyrules.engine import Memory, Rule, Text, say
from pyrules.model import Model


class CountingOptions(Model):
    enforce_actions: bool = False
    """Whether the game system's own activities are refused too, and not only counted."""


class Spent(Memory):
    key = "spent"
    lasts = "own_turn"

    action: bool = False
    bonus_action: bool = False
    attacks: Count = 0
    uncounted: bool = False
    """After a Multiattack or the like, there is no telling how much more it may do."""


rule = Rule("turn", options=CountingOptions)


def _counts(who: Character, cost: Cost, *, by_system: bool = False) -> bool:
    """An attack out of turn is a reaction, as is anything that a game system uses then."""
    combat = who.world.combat
    if not (combat and combat.round):
        return False
    only_on_its_turn = by_system or cost == "attack"
    return who.has_the_turn if only_on_its_turn else combat.place_of(who.id) is not None


@rule.on(Paying)
def refuse_a_second(paying: Paying) -> None:
    who, cost = paying.creature, paying.cost
    only_counted = paying.by_system and not who.world.options_of(CountingOptions).enforce_actions
    if only_counted or not _counts(who, cost, by_system=paying.by_system):
        return
    spent = who.recall(Spent)
    if cost == "bonus_action":
        if spent.bonus_action:
            paying.refuse(say("dnd5e.spent.bonus_action"))
    elif spent.uncounted:
        return
    elif cost == "attack" and spent.attacks:
        if who.sheet.attacks and spent.attacks >= who.sheet.attacks:
            paying.refuse(say("dnd5e.spent.attacks"))
    elif spent.action:
        paying.refuse(say("dnd5e.spent.action"))


@rule.on(Paid)
def count(paid: Paid) -> None:
    if _counts(paid.creature, paid.cost, by_system=paid.by_system):
        spent = paid.creature.recall(Spent)
        spent.bonus_action |= paid.cost == "bonus_action"
        spent.action |= paid.cost != "bonus_action"
        spent.attacks += paid.cost == "attack"


@rule.on(ExtraAction)
def allow_another(extra: ExtraAction) -> None:
    if not extra.creature.has_the_turn:
        return
    spent = extra.creature.recall(Spent)
    if extra.counted:
        spent.action, spent.attacks = False, 0
    else:
        spent.uncounted = True


@rule.summary
def left_this_turn(who: Character) -> Iterator[Text]:
    if _counts(who, "action"):
        spent = who.recall(Spent)
        action, bonus = (
            say("dnd5e.spent.yes" if used else "dnd5e.spent.no")
            for used in (spent.action, spent.bonus_action)
        )
        yield say("dnd5e.spent.summary", action=action, bonus=bonus)
