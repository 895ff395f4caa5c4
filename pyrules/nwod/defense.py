"""N7: Defense, which wears down, and the dodge."""

from collections.abc import Iterator
from typing import NamedTuple

from pyrules.engine import Ask, Play, Step, Text, say
from pyrules.nwod import willpower
from pyrules.nwod.aiming import Aim, is_aiming
from pyrules.nwod.character import HELPLESS, Character, NwodAction
from pyrules.nwod.dice import Modifier, Pool, modifier
from pyrules.nwod.holds import grapple_of
from pyrules.nwod.human_shield import is_holder_or_shield


class Guard(NamedTuple):
    defense: int
    dodge_pool: int


def worn_down(defense: int, athletics: int, earlier_attackers: int) -> Guard:
    """The dodge pool shrinks only once Defense has run out."""
    left = defense - earlier_attackers
    return Guard(max(0, left), max(0, defense + athletics + min(0, left)))


def _earlier(who: Character, attacker: Character | None) -> int:
    attackers = who.turn.attackers if who.world.plays("N7") else []
    return attackers.index(attacker.id) if attacker and attacker.id in attackers else len(attackers)


def guard_of(who: Character, attacker: Character | None = None) -> Guard:
    """Against this attacker, or the next new one."""
    return worn_down(who.defense, who.sheet.dots(who.sheet.dodge_skill), _earlier(who, attacker))


def wear_down(who: Character, attacker: Character) -> None:
    if attacker.id not in who.turn.attackers:
        who.turn.attackers.append(attacker.id)


def why_defenseless(who: Character) -> Text | None:
    grapple = grapple_of(who)
    if states := sorted(HELPLESS.union(["surprised"]).intersection(who.hindrances)):
        return say(f"nwod.status.{states[0]}")
    reasons = {
        "all_out": who.turn.all_out,
        "drawing": who.turn.exposed,
        "aiming": is_aiming(who) and who.recall(Aim).unguarded,
        "shield": is_holder_or_shield(who),
        "held": bool(grapple and grapple.held),
    }
    return next((say(f"nwod.defense.why.{why}") for why, holds in reasons.items() if holds), None)


def celerity_bonus(who: Character) -> int:
    """It counts against shots too and does not wear down, but a round of aiming goes without."""
    return 0 if is_aiming(who) or who.turn.aimed else who.celerity


def dodge_pool(who: Character, attacker: Character) -> Pool:
    skill = who.sheet.dodge_skill
    traits = [
        Modifier(say("nwod.value.defense"), who.defense),
        Modifier(say(f"nwod.value.{skill}"), who.sheet.dots(skill)),
    ]
    worn = guard_of(who, attacker).dodge_pool - sum(trait.dice for trait in traits)
    return Pool(who, traits).plus(modifier("worn", worn), modifier("wounds", who.wound_penalty))


def start_dodging(who: Character) -> None:
    who.turn.dodging = who.turn.acted = True
    who.forget(Aim)


class Dodge(NwodAction):
    id = "nwod.dodge"
    rule = "N7"

    def listed(self) -> bool:
        return not self.actor.turn.dodging

    def refusals(self) -> Iterator[Text]:
        yield from self.no_fight()
        yield from self.not_free_to_act()
        if self.actor.turn.all_out:
            yield say("nwod.defense.gone", who=self.actor, why=why_defenseless(self.actor))

    def play(self) -> Play:
        start_dodging(self.actor)
        yield Step("N7", "nwod.dodge.begun", who=self.actor)


class Brace(NwodAction):
    """Set this turn's Willpower aside for the next attack, so that nobody need be asked."""

    id = "nwod.brace"
    rule = "N8"
    button = "core.button.apply"

    on_dodge: bool = False

    def listed(self) -> bool:
        return bool(self.world.round) and self.actor.turn.braced == "no_willpower"

    def ask_on_dodge(self) -> Ask:
        return Ask(shown=self.actor.turn.dodging, default=self.actor.turn.dodging)

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from willpower.cannot_spend(self.actor)

    def play(self) -> Play:
        braced = self.actor.turn.braced = "on_dodge" if self.on_dodge else "on_defense"
        yield Step("N8", f"nwod.brace.{braced}", secret=self.actor, who=self.actor)
