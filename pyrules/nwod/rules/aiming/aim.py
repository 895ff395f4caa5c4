"""Each round of aiming gives a die, and Celerity adds its dots to the aim."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from pyrules.nwod.rules.aiming.dots import active_dots, dots_after_drawing
from pyrules.nwod.rules.aiming.switch import rule
from pyrules.packs import (
    PLAIN,
    Ask,
    Badge,
    Derive,
    Fields,
    Id,
    Link,
    Mark,
    Memory,
    Play,
    Step,
    Text,
    Whole,
    say,
)
from pyrules.packs.nwod import (
    Attack,
    AttackSettled,
    BeforeAction,
    BeforeAttack,
    BeforeDefense,
    Character,
    FightAction,
    Gear,
    Intending,
    NwodAction,
    NwodWorld,
    Paid,
    RoundMemory,
    SceneEnded,
    at_hand,
    draw,
    spend,
    weapon_option,
    wielded,
)

MAX_AIM = 3
_ENDED_BY = {"unconscious", "dying", "torpor", "dead", "immobilised", "stunned"}


class Aim(Memory):
    key = "aim"

    at: Id | None = None
    """The id of the target."""
    banked: Annotated[Whole, PLAIN] = Field(default=0, ge=0, le=MAX_AIM)
    """The dice that earlier rounds of aiming have earned."""
    promised: Annotated[Whole, PLAIN] = Field(default=0, ge=0, le=MAX_AIM)
    """The dice that a declared aim will have earned if the round passes without a shot."""
    promised_in: Annotated[Whole, PLAIN] = 0
    """The round in which the aim was declared."""
    unguarded: bool = False
    """The aimer has given up Defense to keep the aim."""


class ThisRound(RoundMemory):
    key = "aim_this_round"

    aimed: bool = False
    """The character has spent this round aiming, so Celerity adds nothing to Defense."""
    aim_spoiled: bool = False
    """The character has used Defense against higher Initiative, and cannot aim this round."""


def guns_of(who: Character) -> list[Gear]:
    return [item for item in at_hand(who) if item.shoots]


def aim_bonus(banked: int, dots: int, *, rests: bool) -> int:
    """The dice from earlier rounds and from Celerity. An aimer who `rests` from firing adds one."""
    return min(MAX_AIM, banked + dots + (1 if rests else 0))


def aiming_at(who: Character) -> Character | None:
    return who.world.find(who.recall(Aim).at)


def _banked_at(who: Character, target: Character) -> int:
    aim = who.recall(Aim)
    if aim.at != target.id:
        return 0
    return aim.banked if aim.promised_in == who.world.round else max(aim.banked, aim.promised)


def take_aim(who: Character, target: Character) -> Aim:
    """Point the aim at a target. A new target starts the bonus from nothing."""
    aim = who.recall(Aim)
    aim.at, aim.banked = target.id, _banked_at(who, target)
    aim.promised = aim.promised_in = 0
    return aim


def about_to_lose(who: Character) -> Iterator[Text]:
    """The warning on a form whose action would end an aim."""
    if target := aiming_at(who):
        aim = who.recall(Aim)
        yield say("nwod.aim.will_end", target=target, bonus=max(aim.banked, aim.promised))


@rule.on(BeforeAction)
def warn_before_an_action_ends_the_aim(coming: BeforeAction) -> None:
    action = coming.action
    is_shot = isinstance(action, Attack) and action.style == "shoot"
    target = getattr(action, "target", None) if is_shot or isinstance(action, TakeAim) else None
    if action.takes_action() and target is not aiming_at(coming.creature):
        for warning in about_to_lose(coming.creature):
            coming.note(warning)


def aim_step(who: Character, target: Character, bonus: int) -> Step:
    secret = who if who.token.hidden else False
    return Step(rule, "nwod.aim.held", secret=secret, who=who, target=target, bonus=bonus)


@rule.on(Intending)
def go_for_the_target_aimed_at(asked: Intending) -> None:
    if target := asked.creature.recall(Aim).at:
        asked.against(target)
        asked.shooting()


@rule.fields(Attack)
class QuickAim(Fields):
    quick_aim: bool = False

    def ask_quick_aim(self) -> Ask:
        who = self.action.actor
        dots = dots_after_drawing(who, self.action.arms)
        possible = (
            self.action.style == "shoot" and dots > 0 and not who.recall(ThisRound).aim_spoiled
        )
        return Ask(shown=possible, default=possible)


@rule.on(BeforeAttack)
def add_dice(attack: BeforeAttack) -> None:
    if attack.style == "shoot" and attack.first:
        who = attack.attacker
        dots = dots_after_drawing(who, attack.weapon) if QuickAim.of(who.world).quick_aim else 0
        bonus = aim_bonus(_banked_at(who, attack.target), dots, rests=False)
        attack.add_dice(bonus, say("nwod.modifier.aim"))
        if who.recall(ThisRound).aim_spoiled and dots_after_drawing(who, attack.weapon):
            attack.note(say("nwod.aim.too_late"))


@rule.on(Paid)
def end_with_any_action(paid: Paid) -> None:
    if paid.cost == "action":
        paid.creature.forget(Aim)
        if QuickAim.of(paid.world).quick_aim:
            paid.creature.recall(ThisRound).aimed = True


@rule.on(AttackSettled)
def end_when_grabbed(settled: AttackSettled) -> None:
    if settled.attack.style == "grapple" and settled.result.successes:
        settled.attack.target.forget(Aim)


@rule.on(Derive)
def end_when_helpless(change: Derive) -> None:
    if not change.creature.statuses.isdisjoint(_ENDED_BY):
        change.creature.forget(Aim)


@rule.on(SceneEnded)
def end_with_the_scene(ended: SceneEnded) -> None:
    for who in ended.world.remembering(Aim):
        who.forget(Aim)


@rule.on(BeforeDefense)
def defend(defense: BeforeDefense) -> None:
    """An aimer may have given up Defense. Anyone else adds active Celerity to Defense."""
    who = defense.defender
    if aiming_at(who):
        if who.recall(Aim).unguarded:
            defense.deny(say("nwod.defense.why.aiming"))
    elif not who.recall(ThisRound).aimed and (dots := active_dots(who)):
        defense.add_against_all(dots, say("nwod.modifier.celerity"))


@rule.action
class TakeAim(FightAction):
    """A round of aiming without firing."""

    id = "nwod.aim"
    button = "nwod.aim.name"

    target: Character
    weapon: Id

    def listed(self) -> bool:
        return bool(guns_of(self.actor))

    def ask_target(self) -> Ask:
        nobody = say("nwod.refusal.nobody")
        return Ask(among=self.is_other, default=self.likely_target(), empty=nobody)

    def ask_weapon(self) -> Ask:
        guns = [weapon_option(self.actor, gun) for gun in guns_of(self.actor)]
        return Ask(guns, shown=len(guns) > 1)

    def _bonus(self) -> int:
        dots = dots_after_drawing(self.actor, wielded(self.actor, self.weapon))
        return aim_bonus(_banked_at(self.actor, self.target), dots, rests=True)

    def refusals(self) -> Iterator[Text]:
        yield from self.not_free_to_act()
        yield from self.cannot_pay()
        if self.actor.recall(ThisRound).aim_spoiled:
            yield say("nwod.aim.too_late")

    def takes_action(self) -> bool:
        return True

    def preview(self) -> Iterator[Step]:
        yield from self.warnings()
        yield aim_step(self.actor, self.target, self._bonus())

    def play(self) -> Play:
        who, bonus, unguarded = self.actor, self._bonus(), self.actor.recall(Aim).unguarded
        yield from self.pay()
        yield from draw(who, wielded(who, self.weapon))
        yield from spend(who, "action")
        aim = take_aim(who, self.target)
        aim.banked, aim.unguarded, who.recall(ThisRound).aimed = bonus, unguarded, True
        yield aim_step(who, self.target, bonus)


@rule.action
class StopAiming(NwodAction):
    id = "nwod.stop_aiming"

    def listed(self) -> bool:
        return aiming_at(self.actor) is not None

    def play(self) -> Play:
        self.actor.forget(Aim)
        yield Step(rule, "nwod.stop_aiming.done", who=self.actor)


@rule.marks
def lines_of_aim(world: NwodWorld) -> Iterator[Mark]:
    for who in world.remembering(Aim):
        if target := aiming_at(who):
            aim = who.recall(Aim)
            label = say("nwod.mark.aiming", bonus=max(aim.banked, aim.promised))
            yield Badge(label, who, "◎")
            yield Link(label, who, target, "dotted")
