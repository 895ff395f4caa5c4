"""Defense wears down with each attacker. A character who dodges also rolls against each attack."""

from collections.abc import Iterator
from typing import NamedTuple

from pyrules.packs import Ask, Caption, Fields, Play, Rule, Step, Text, say
from pyrules.packs.nwod import (
    Attacking,
    BeforeDeclaring,
    BeforeDefense,
    Character,
    Declared,
    Gear,
    InstantAction,
    Modifier,
    Pool,
    RoundMemory,
    badge,
    defense_of,
    spend,
)

rule = Rule("N7", group="attacks")


class Dodges(RoundMemory):
    key = "dodge"

    dodging: bool = False


class Guard(NamedTuple):
    defense: int
    dodge_pool: int


def worn_down(defense: int, athletics: int, earlier_attackers: int) -> Guard:
    """Defense and the dodge pool after so many attackers. The pool shrinks once Defense is 0."""
    left = defense - earlier_attackers
    return Guard(max(0, left), max(0, defense + athletics + min(0, left)))


def _earlier_attackers(who: Character, attacker: Character | None) -> int:
    attackers = [*dict.fromkeys(who.turn.attackers)]
    return attackers.index(attacker.id) if attacker and attacker.id in attackers else len(attackers)


def _is_dodging(who: Character) -> bool:
    return who.recall(Dodges).dodging


def _dodge_pool(who: Character, attacker: Character | None, weapon: Gear | None) -> Pool:
    defense, skill = who.defense, who.sheet.dodge_skill
    dots = who.dots(skill)
    traits = [
        Modifier(say("nwod.value.defense"), defense),
        Modifier(say(f"nwod.value.{skill}"), dots),
    ]
    left = worn_down(defense, dots, _earlier_attackers(who, attacker)).dodge_pool
    worn = Modifier(say("nwod.modifier.worn"), left - defense - dots)
    return Pool(who, traits, wounds=True, kind="dodge", opponent=attacker, weapon=weapon).plus(worn)


@rule.on(BeforeDefense, part="defense_wears_down")
def wear_down(defense: BeforeDefense) -> None:
    defense.lower(_earlier_attackers(defense.defender, defense.attacker))


@rule.fields(Attacking)
class Dodging(Fields):
    dodging: bool = False

    def ask_dodging(self) -> Ask:
        return Ask(default=_is_dodging(self.action.target), folded=True)


@rule.on(BeforeDefense, part="dodge_roll")
def roll_against_each_attack(defense: BeforeDefense) -> None:
    who, form = defense.defender, Dodging.of(defense.world)
    is_on_the_form = defense.style and form.action and form.action.target is who
    if form.dodging if is_on_the_form else _is_dodging(who):
        defense.dodge_with(_dodge_pool(who, defense.attacker, defense.weapon))


@rule.on(BeforeDeclaring)
def offer_the_plan(declaring: BeforeDeclaring) -> None:
    declaring.allow("dodge", label=say("nwod.value.dodge"), has_target=False)


@rule.on(Declared)
def dodge_from_now(declared: Declared) -> Play:
    who = declared.creature
    if declared.plan == "dodge":
        who.recall(Dodges).dodging = True
        yield from spend(who, "action")
    elif _is_dodging(who):
        who.recall(Dodges).dodging = who.turn.acted = False


@rule.action
class Dodge(InstantAction):
    id = "nwod.dodge"
    button = "nwod.dodge.name"

    def listed(self) -> bool:
        return not _is_dodging(self.actor)

    def suggested(self) -> bool:
        return True

    def refusals(self) -> Iterator[Text]:
        yield from self.no_fight()
        yield from super().refusals()
        is_free = not (self.actor.hindrances or self.actor.grappling_with)
        if is_free and (why := defense_of(self.actor).denied):
            yield say("nwod.defense.gone", who=self.actor, why=why)

    def perform(self) -> Play:
        self.actor.recall(Dodges).dodging = True
        yield Step(rule, "nwod.dodge.begun", who=self.actor)


rule.marks(badge("↺", say("nwod.value.dodge"), _is_dodging))


@rule.token_marks
def what_the_next_attacker_meets(who: Character) -> Iterator[Caption]:
    if not who.has_memories or who.is_stranger:
        return
    if (_is_dodging(who) or who.turn.attackers) and not who.is_down:
        yield Caption(defense_of(who).in_words(), who)
