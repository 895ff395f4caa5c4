"""Counting actions: each creature's action and bonus action, in a fight."""

from collections.abc import Iterator

from pyrules.packs import Memory, Model, Rule, Text, say
from pyrules.packs.dnd5e import (
    Character,
    Cost,
    Count,
    ExtraAction,
    ItemUse,
    Paid,
    Paying,
    next_in_multiattack,
)


class CountingOptions(Model):
    enforce_actions: bool = False
    """Whether the game system's own activities are refused too, and not only counted."""


class Spent(Memory):
    key = "spent"
    lasts = "own_turn"
    records_the_turn = True

    action: bool = False
    bonus_action: bool = False
    attacks: Count = 0
    extra_actions: Count = 0
    """Actions that have been granted, as by Action Surge, and not yet taken."""
    uncounted: bool = False
    """Whether counting has stopped for this turn, as after a Multiattack of unknown length."""

    @property
    def has_an_action(self) -> bool:
        return not self.action or self.extra_actions > 0


rule = Rule("turn", options=CountingOptions, group="turns")


def _counts(who: Character, cost: Cost, *, by_system: bool = False) -> bool:
    """Whether a cost is counted. Out of turn, an attack or a system's activity is a reaction."""
    combat = who.world.combat
    if not (combat and combat.round) or cost == "reaction":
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
    elif spent.uncounted or _continues_the_attacks(who, cost) or spent.has_an_action:
        return
    elif cost == "attack" and spent.attacks:
        paying.refuse(say("dnd5e.spent.attacks"))
    else:
        paying.refuse(say("dnd5e.spent.action"))


@rule.on(ItemUse)
def keep_to_the_multiattack(use: ItemUse) -> None:
    """Refuse a weapon that the creature's Multiattack cannot use next."""
    who = use.creature
    if use.item.kind != "weapon" or not (who.has_the_turn and use.cost == "attack"):
        return
    due = next_in_multiattack(who) if _continues_the_attacks(who, "attack") else None
    if due is not None and use.item.id not in due and who.sheet.item(use.item.id):
        use.refuse(say("dnd5e.trait.not_in_multiattack", attack=use.item.name))


def _continues_the_attacks(who: Character, cost: Cost) -> bool:
    """Whether this is a further attack of an Attack action that has been paid for."""
    made, most = who.recall(Spent).attacks, who.sheet.attacks
    return cost == "attack" and made > 0 and (most is None or made < most)


@rule.on(Paid)
def count(paid: Paid) -> None:
    who, cost = paid.creature, paid.cost
    if not _counts(who, cost, by_system=paid.by_system):
        return
    spent = who.recall(Spent)
    if cost == "bonus_action":
        spent.bonus_action = True
        return
    if spent.action and spent.extra_actions and not _continues_the_attacks(who, cost):
        spent.extra_actions -= 1
        if cost == "attack":
            spent.attacks = 0
    else:
        spent.action = True
    if cost == "attack":
        spent.attacks += 1


@rule.on(ExtraAction)
def allow_another(extra: ExtraAction) -> None:
    if not extra.creature.has_the_turn:
        return
    spent = extra.creature.recall(Spent)
    if extra.counted:
        spent.extra_actions += 1
    else:
        spent.uncounted = True


@rule.summary
def left_this_turn(who: Character) -> Iterator[Text]:
    if not _counts(who, "action"):
        return
    spent = who.recall(Spent)
    action, bonus = _state(ready=spent.has_an_action), _state(ready=not spent.bonus_action)
    yield say("dnd5e.spent.summary", action=action, bonus=bonus)
    if who.has_the_turn and who.sheet.attacks and _continues_the_attacks(who, "attack"):
        yield say("dnd5e.spent.attacks_left", left=who.sheet.attacks - spent.attacks)


def _state(*, ready: bool) -> Text:
    return say("dnd5e.spent.no" if ready else "dnd5e.spent.yes")
