"""Hit Dice and rests."""

from collections.abc import Iterator

from pyrules.dnd5e.base.before import Rest
from pyrules.dnd5e.base.character import Character
from pyrules.dnd5e.base.checks import added
from pyrules.dnd5e.base.hit_points import heal
from pyrules.dnd5e.base.party import PartyAction
from pyrules.dnd5e.sheet import DndSheet, HitDice
from pyrules.engine import Die, Play, Step, Text, roll, say


def spend_hit_die(who: Character, die: str, rule: str | None) -> Play:
    """Roll one Hit Die, such as `"d10"`, and heal by it and Constitution."""
    sheet = who.sheet
    if not who.world.system:
        sheet.all_hit_dice = _all_hit_dice(sheet)
    setattr(sheet.hit_dice, die, getattr(sheet.hit_dice, die) - 1)
    [face] = yield from roll(who, die, say("dnd5e.stabilise.hit_die"), 1, int(die[1:]))
    bonus = sheet.abilities.constitution
    yield Step(
        rule, "dnd5e.stabilise.rolled", dice=[Die(face)], die=die, face=face, bonus=added(bonus)
    )
    least = 1 if who.world.system.get("edition") == "modern" else 0
    yield from heal(who, max(least, face + bonus), rule)


def _all_hit_dice(sheet: DndSheet) -> HitDice:
    """Where the sheet does not say, there is one a level, of the kinds that are left."""
    if any(dice for _, dice in sheet.all_hit_dice):
        return sheet.all_hit_dice
    left = {die: dice for die, dice in sheet.hit_dice if dice}
    if left:
        left[max(left, key=left.__getitem__)] += max(0, sheet.level - sum(left.values()))
    return HitDice(**left)


class LongRest(PartyAction):
    """Restores every hit point and half of the Hit Dice, and takes off a level of Exhaustion."""

    id = "dnd5e.long_rest"

    def listed(self) -> bool:
        return not self.world.system

    def preview(self) -> Iterator[Step]:
        yield Step(None, "dnd5e.long_rest.will")
        steps = (s for who in self.party for s in self.world.before(Rest(who, long=True)).preview())
        yield from {str(step.to_json()): step for step in steps}.values()

    def refusals(self) -> Iterator[Text]:
        for who in self.party:
            yield from self.world.before(Rest(who, long=True)).refusals

    def play(self) -> Play:
        for who in self.party:
            rest, sheet = self.world.before(Rest(who, long=True)), who.sheet
            dice = _regain_hit_dice(sheet, every=bool(rest.of_kind("all_hit_dice")))
            yield Step(None, "dnd5e.long_rest.done", who=who, dice_back=dice)
            yield from rest.steps()
            sheet.temp_hp, sheet.exhaustion = 0, max(0, sheet.exhaustion - 1)
            if sheet.hp < sheet.max_hp and not rest.of_kind("no_hit_points"):
                yield from heal(who, sheet.max_hp)


def _regain_hit_dice(sheet: DndSheet, *, every: bool) -> int:
    """The largest come back first. Gives how many did."""
    full = dict(_all_hit_dice(sheet))
    allowed = sum(full.values()) if every else max(1, sum(full.values()) // 2)
    regained = 0
    for die, left in reversed([*sheet.hit_dice]):
        more = max(0, min(full[die] - left, allowed - regained))
        setattr(sheet.hit_dice, die, left + more)
        regained += more
    return regained
