"""Aiming: a die for each round of it, and what an attack from higher Initiative does to it."""

from collections.abc import Iterator

from pydantic import Field

from pyrules.engine import (
    Ask,
    Badge,
    Derive,
    Fields,
    Link,
    Mark,
    Memory,
    Option,
    Play,
    Step,
    Text,
    choose,
    say,
)
from pyrules.model import Id, Whole
from pyrules.nwod.base.actions import (
    ActionSpent,
    FightAction,
    Intending,
    NwodAction,
    likely_target,
    spend_action,
)
from pyrules.nwod.base.attack import AttackRolled, BeforeAttack, Targeted
from pyrules.nwod.base.character import HELPLESS, Character, NwodWorld
from pyrules.nwod.base.defense import BeforeDefense
from pyrules.nwod.base.pools import reason
from pyrules.nwod.base.rounds import Declared, FightEnded, Planning
from pyrules.nwod.base.weapon_attack import WeaponAttack
from pyrules.nwod.base.weapons import draw, guns_of, is_slow_to_draw, option_for, wielded
from pyrules.nwod.rules.aiming.celerity import Quickened, active_dots, dots_after_drawing
from pyrules.nwod.rules.aiming.switch import rule

MAX_AIM = 3


class Aim(Memory):
    key = "aim"

    at: Id | None = None
    banked: Whole = Field(default=0, ge=0, le=MAX_AIM)
    promised: Whole = Field(default=0, ge=0, le=MAX_AIM)
    """What a declared aim comes to once its round has passed without a shot."""
    promised_in: Whole = 0
    """That round."""
    unguarded: bool = False
    """It has given up Defense to keep the aim."""


def aim_bonus(banked: int, dots: int, *, rests: bool) -> int:
    """The dice from earlier rounds and from Celerity, and one more if the round has no shot."""
    return min(MAX_AIM, banked + dots + (1 if rests else 0))


def _aiming_at(who: Character) -> Character | None:
    if target := who.world.find(who.recall(Aim).at):
        target.involved = True
    return target


def _banked_at(who: Character, target: Character) -> int:
    aim = who.recall(Aim)
    if aim.at != target.id:
        return 0
    return aim.banked if aim.promised_in == who.world.round else max(aim.banked, aim.promised)


def _take_aim(who: Character, target: Character) -> Aim:
    """Point the aim at a target. A new one starts it again."""
    aim = who.recall(Aim)
    aim.at, aim.banked = target.id, _banked_at(who, target)
    aim.promised = aim.promised_in = 0
    return aim


@rule.on(Planning)
def allow_declaring_it(planning: Planning) -> None:
    who = planning.character
    if not guns_of(who):
        planning.allow("aim", say("nwod.declare.no_gun"))
    else:
        planning.allow("aim", say("nwod.aim.too_late") if who.turn.aim_spoiled else None)


def _promise(who: Character, target: Character) -> Play:
    """Count this round as aimed, unless it would all go on drawing the gun."""
    aim = _take_aim(who, target)
    aim.promised_in = who.world.round
    gun = next(iter(guns_of(who)), None)
    if gun and not is_slow_to_draw(who, gun):
        yield from draw(who, gun)
        aim.promised = aim_bonus(aim.banked, dots_after_drawing(who, gun), rests=True)
        yield _held(who, target, aim.promised)


def _held(who: Character, target: Character, bonus: int) -> Step:
    secret = who if who.token.hidden else False
    return Step(rule, "nwod.aim.held", secret=secret, who=who, target=target, bonus=bonus)


@rule.on(Declared)
def aim_from_the_intention(declared: Declared) -> Play:
    who, target = declared.character, declared.target
    if declared.plan == "aim" and target:
        yield from _promise(who, target)
    elif declared.plan == "attack" and target and target is _aiming_at(who):
        _take_aim(who, target)
    else:
        who.forget(Aim)


@rule.on(Quickened)
def hasten_a_declared_aim(quickened: Quickened) -> None:
    who, aim = quickened.character, quickened.character.recall(Aim)
    if aim.promised and aim.promised_in == who.world.round:
        aim.promised = aim_bonus(aim.banked, active_dots(who), rests=True)


@rule.on(Intending)
def go_for_the_target_aimed_at(asked: Intending) -> None:
    if target := asked.character.recall(Aim).at:
        asked.against(target)
        asked.shooting()


@rule.fields(WeaponAttack, order=4)
class QuickAim(Fields):
    quick_aim: bool = False

    def ask_quick_aim(self) -> Ask:
        who = self.action.actor
        dots = dots_after_drawing(who, self.action.arms)
        possible = self.action.style == "shoot" and dots > 0 and not who.turn.aim_spoiled
        return Ask(shown=possible, default=possible)


@rule.on(BeforeAttack, order=-5)
def add_dice(attack: BeforeAttack) -> None:
    if attack.style == "shoot" and attack.first:
        who = attack.attacker
        dots = dots_after_drawing(who, attack.weapon) if QuickAim.of(who.world).quick_aim else 0
        bonus = aim_bonus(_banked_at(who, attack.target), dots, rests=False)
        attack.add_dice(bonus, reason("aim"))
        if who.turn.aim_spoiled and dots_after_drawing(who, attack.weapon):
            attack.note(say("nwod.aim.too_late"))


@rule.on(ActionSpent)
def end_with_any_action(spent: ActionSpent) -> None:
    spent.character.forget(Aim)
    if QuickAim.of(spent.world).quick_aim:
        spent.character.turn.aimed = True


@rule.on(AttackRolled, order=20)
def end_when_grabbed(rolled: AttackRolled) -> None:
    if rolled.attack.style == "grapple" and rolled.successes:
        rolled.attack.target.forget(Aim)


@rule.on(Derive)
def end_when_helpless(change: Derive) -> None:
    if not change.creature.statuses.isdisjoint({*HELPLESS, "stunned"}):
        change.creature.forget(Aim)


@rule.on(FightEnded)
def end_with_the_fight(ended: FightEnded) -> None:
    for who in ended.world.remembering(Aim):
        who.forget(Aim)


@rule.on(BeforeDefense)
def defend(defense: BeforeDefense) -> None:
    """Deny Defense to one who gave it up, and add Celerity's dots for one who is not aiming."""
    who = defense.defender
    if _aiming_at(who):
        if who.recall(Aim).unguarded:
            defense.deny(say("nwod.defense.why.aiming"))
    elif not who.turn.aimed and (dots := active_dots(who)):
        defense.add_against_all(dots, reason("celerity"))


def _outpaces(who: Character, other: Character) -> bool:
    """Whether both are in the fight, and the first has the higher Initiative."""
    if not (combat := who.world.combat):
        return False
    mine, theirs = combat.place_of(who.id), combat.place_of(other.id)
    return mine is not None and theirs is not None and mine < theirs


def _may_yet_aim_and_fire(who: Character) -> bool:
    """Whether its Celerity would let it do both in the action that it has still to take."""
    turn = who.turn
    if not active_dots(who) or turn.acted or turn.all_out or turn.aim_spoiled:
        return False
    guns = [gun for gun in guns_of(who) if gun.is_loaded and dots_after_drawing(who, gun)]
    return bool(guns) and not who.hindrances and not who.grappling_with


@rule.on(Targeted)
def spoil(targeted: Targeted) -> Play:
    """Ask an aimer who is attacked from higher Initiative to give up the aim or Defense."""
    attacker, aimer = targeted.attacker, targeted.target
    at_stake = _aiming_at(aimer) or _may_yet_aim_and_fire(aimer)
    if not at_stake or aimer.recall(Aim).unguarded or not _outpaces(attacker, aimer):
        return
    options = [
        Option(kept, say(f"nwod.aim.{kept}"), say(f"nwod.aim.{kept}_note"))
        for kept in ("keep_aim", "keep_defense")
    ]
    question = say("nwod.aim.question", who=aimer, attacker=attacker)
    if (yield from choose(aimer, "aim", question, options)) == "keep_aim":
        if not _aiming_at(aimer):
            _take_aim(aimer, aimer.world.before(Intending(aimer)).target or attacker)
        aimer.recall(Aim).unguarded = True
        yield Step(rule, "nwod.aim.kept", who=aimer)
    else:
        aimer.forget(Aim)
        aimer.turn.aim_spoiled = True
        yield Step(rule, "nwod.aim.spoiled", who=aimer)


@rule.on(AttackRolled)
def spoil_an_aim_yet_to_begin(rolled: AttackRolled) -> None:
    """Bar aiming for this round to whoever has used Defense against higher Initiative."""
    attack = rolled.attack
    if attack.meets_defense and _outpaces(attack.attacker, attack.target):
        attack.target.turn.aim_spoiled = True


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
        return Ask(among=self.is_other, default=likely_target(self), empty=nobody)

    def ask_weapon(self) -> Ask:
        guns = [option_for(self.actor, gun) for gun in guns_of(self.actor)]
        return Ask(guns, shown=len(guns) > 1)

    def _bonus(self) -> int:
        dots = dots_after_drawing(self.actor, wielded(self.actor, self.weapon))
        return aim_bonus(_banked_at(self.actor, self.target), dots, rests=True)

    def refusals(self) -> Iterator[Text]:
        yield from self.not_free_to_act()
        yield from self.cannot_pay()
        if self.actor.turn.aim_spoiled:
            yield say("nwod.aim.too_late")

    def preview(self) -> Iterator[Step]:
        yield _held(self.actor, self.target, self._bonus())

    def play(self) -> Play:
        who, bonus, unguarded = self.actor, self._bonus(), self.actor.recall(Aim).unguarded
        yield from self.pay()
        yield from draw(who, wielded(who, self.weapon))
        yield from spend_action(who)
        aim = _take_aim(who, self.target)
        aim.banked, aim.unguarded, who.turn.aimed = bonus, unguarded, True
        yield _held(who, self.target, bonus)


@rule.action
class StopAiming(NwodAction):
    id = "nwod.stop_aiming"

    def listed(self) -> bool:
        return _aiming_at(self.actor) is not None

    def play(self) -> Play:
        self.actor.forget(Aim)
        yield Step(rule, "nwod.stop_aiming.done", who=self.actor)


@rule.marks
def lines_of_aim(world: NwodWorld) -> Iterator[Mark]:
    for who in world.remembering(Aim):
        if target := _aiming_at(who):
            aim = who.recall(Aim)
            label = say("nwod.mark.aiming", bonus=max(aim.banked, aim.promised))
            yield Badge(label, who, "◎")
            yield Link(label, who, target, "dotted")
