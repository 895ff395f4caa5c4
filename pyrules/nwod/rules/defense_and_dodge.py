"""Defense wears down with each attacker, and a dodge is rolled on top of it."""

from collections.abc import Iterator
from typing import NamedTuple

from pyrules.engine import Ask, Badge, Caption, Fields, Mark, Play, Rule, Step, Text, say
from pyrules.nwod.base.actions import NwodAction, spend_action
from pyrules.nwod.base.attack import Attacking, AttackRolled, BeforeAttack
from pyrules.nwod.base.character import Character, NwodWorld
from pyrules.nwod.base.defense import BeforeDefense, defense_in_words, defense_of
from pyrules.nwod.base.pools import BeforeRoll, Modifier, Pool, modifier, roll_pool
from pyrules.nwod.base.rounds import Declared, Planning
from pyrules.nwod.base.turn import Turn

rule = Rule("N7")


class Guard(NamedTuple):
    defense: int
    dodge_pool: int


def worn_down(defense: int, athletics: int, earlier_attackers: int) -> Guard:
    """What is left after so many attackers. The dodge's pool shrinks only once Defense is 0."""
    left = defense - earlier_attackers
    return Guard(max(0, left), max(0, defense + athletics + min(0, left)))


def _earlier_attackers(who: Character, attacker: Character | None) -> int:
    attackers = who.turn.attackers
    return attackers.index(attacker.id) if attacker and attacker.id in attackers else len(attackers)


def _dodge_pool(who: Character, attacker: Character | None) -> Pool:
    defense, skill = who.defense, who.sheet.dodge_skill
    dots = who.sheet.dots(skill)
    traits = [
        Modifier(say("nwod.value.defense"), defense),
        Modifier(say(f"nwod.value.{skill}"), dots),
    ]
    left = worn_down(defense, dots, _earlier_attackers(who, attacker)).dodge_pool
    added = who.world.before(BeforeRoll(who, (), is_dodge=True)).dice
    return Pool(who, traits).plus(modifier("worn", left - defense - dots), *added)


@rule.on(BeforeDefense)
def wear_down(asked: BeforeDefense) -> None:
    asked.lower(_earlier_attackers(asked.defender, asked.attacker))


@rule.fields(Attacking, order=30)
class Dodging(Fields):
    dodging: bool = False

    def ask_dodging(self) -> Ask:
        return Ask(default=self.action.target.turn.dodging, folded=True)


@rule.on(BeforeAttack)
def ready_the_dodge(attack: BeforeAttack) -> None:
    dodging = Dodging.of(attack.world).dodging if attack.first else attack.target.turn.dodging
    if dodging and attack.meets_defense:
        attack.modify("dodge", _dodge_pool(attack.target, attack.defense.attacker))


@rule.on(AttackRolled)
def dodge(rolled: AttackRolled) -> Play:
    """Roll the dodge. Each of its successes cancels one of the attack's."""
    if rolled.successes and (pool := rolled.attack.dodge):
        hits = rolled.successes
        dodged = (yield from roll_pool(pool, "dodge", say("nwod.dodge.name"), rule.id)).successes
        rolled.successes = max(0, hits - dodged)
        yield Step(rule, "nwod.dodge.left", hits=hits, dodged=dodged, left=rolled.successes)


@rule.on(AttackRolled)
def count_the_attacker(rolled: AttackRolled) -> None:
    attack = rolled.attack
    attacker, attackers = attack.defense.attacker, attack.target.turn.attackers
    if attack.meets_defense and attacker and attacker.id not in attackers:
        attackers.append(attacker.id)


def _start_dodging(who: Character) -> Play:
    who.turn.dodging = True
    return spend_action(who)


@rule.on(Planning)
def plan_a_dodge(planning: Planning) -> None:
    planning.allow("dodge")


@rule.on(Declared)
def dodge_from_now(declared: Declared) -> Play:
    turn = declared.character.turn
    if declared.plan == "dodge":
        yield from _start_dodging(declared.character)
    elif turn.dodging:
        turn.dodging = turn.acted = False


@rule.action
class Dodge(NwodAction):
    id = "nwod.dodge"

    def listed(self) -> bool:
        return not self.actor.turn.dodging

    def suggested(self) -> bool:
        return True

    def refusals(self) -> Iterator[Text]:
        yield from self.no_fight()
        yield from self.not_free_to_act()
        if self.actor.turn.all_out:
            yield say("nwod.defense.gone", who=self.actor, why=say("nwod.defense.why.all_out"))

    def play(self) -> Play:
        yield Step(rule, "nwod.dodge.begun", who=self.actor)
        yield from _start_dodging(self.actor)


def _guard_in_words(who: Character) -> Text:
    defense = defense_of(who)
    if defense.denied or not who.turn.dodging:
        return defense_in_words(who)
    pool = max(0, _dodge_pool(who, None).size)
    return say("nwod.summary.dodging", defense=defense.total, pool=pool)


@rule.marks
def what_the_next_attacker_meets(world: NwodWorld) -> Iterator[Mark]:
    for who in world.remembering(Turn):
        if who.turn.dodging:
            yield Badge(say("nwod.value.dodge"), who, "↺")
        if (who.turn.dodging or who.turn.attackers) and not who.is_down:
            yield Caption(_guard_in_words(who), who)
