"""One attack on one target, whether a blow, a shot or a grab: its events, odds and roll."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from pyrules.engine import After, Ask, Asking, Play, Step, Text, say
from pyrules.nwod.base import odds
from pyrules.nwod.base.actions import FightAction
from pyrules.nwod.base.blows import DealingDamage
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.defense import BeforeDefense, too_late_to_give_up_defense
from pyrules.nwod.base.dice import RollKind
from pyrules.nwod.base.events import (
    ChangesDice,
    Open,
    RuleOrId,
    TakesNotes,
    left_out_of_odds,
    must_be,
)
from pyrules.nwod.base.gear import Gear
from pyrules.nwod.base.health import BeingDamaged
from pyrules.nwod.base.locations import HitLocation, Style
from pyrules.nwod.base.memories import key_of
from pyrules.nwod.base.paying import Costs, unaffordable
from pyrules.nwod.base.pools import Pool, PoolCounted, PoolRolled, roll_pool
from pyrules.nwod.base.rolling import Rolling
from pyrules.nwod.base.secrecy import kept_for
from pyrules.nwod.base.sight import behind_walls
from pyrules.nwod.base.throw import MAX_SUCCESSES, Result


def attack_traits(weapon: Gear, style: str | None = None) -> tuple[str, str]:
    """The Attribute and Skill of an attack. Without a `style`, a gun shoots and the rest strike."""
    skill = "brawl" if weapon.kind == "unarmed" else "weaponry"
    return {
        "strike": ("strength", skill),
        "shoot": ("dexterity", "firearms"),
        "throw": ("dexterity", "athletics"),
        "grapple": ("strength", "brawl"),
        "touch": ("dexterity", skill),
    }[style or ("shoot" if weapon.shoots else "strike")]


class Attacking(Rolling, FightAction):
    """An action that is rolled against a target's Defense: Attack, and Grab."""

    roll_kind: ClassVar[RollKind] = "attack"

    target: Character
    """Who is attacked."""

    def ask_target(self) -> Ask:
        nobody = say("nwod.refusal.nobody")
        return Ask(among=self.is_other, default=self.likely_target(), empty=nobody)

    def takes_action(self) -> bool:
        return True

    def facing(self) -> Character:
        return self.target


@dataclass
class BeforeAttack(ChangesDice, TakesNotes, Costs):
    """An attack on one target is about to be rolled, or its odds shown."""

    then = "AttackSettled"

    attacker: Character
    """Who attacks."""
    target: Character
    """Who is attacked."""
    weapon: Gear
    """The weapon. Bare hands are of the kind `unarmed`, with a `damage` of 0."""
    style: Style
    """`strike`, `shoot`, `throw`, `touch`, or `grapple` for a grab."""
    defense: BeforeDefense
    """The target's Defense against this attacker."""
    location: HitLocation = "unaimed"
    """Where the attack is aimed."""
    first: bool = True
    """False for the other targets of a burst."""

    def fire(self, rounds: int, others: Sequence[Character] = ()) -> None:
        """Have a shot use so many rounds. Each of `others` is attacked too, with its own roll."""
        must_be(Character, *others)
        self.modify("rounds", rounds)
        self.modify("others", others)

    def use_traits(self, *traits: str) -> None:
        """Roll these traits in place of the usual two: `use_traits("dexterity", "weaponry")`."""
        must_be(str, *traits)
        self.modify("traits", traits)

    def give_up_defense(self, why: Text | str | None = None) -> None:
        """Have the attack cost the attacker's Defense for the round, as an all-out attack does.

        The attack is refused if the attacker has already used Defense this round.
        """
        reason = key_of(why or self.world.events.rule.label)
        self.modify("defense_given_up", reason)
        if refusal := too_late_to_give_up_defense(self.attacker, reason):
            self.refuse(refusal)

    def set_shelter(self, durability: int) -> None:
        """Put a shelter of this Durability between the attacker and the target."""
        self.modify("shelter", durability)

    def lean_out(self) -> None:
        """Have the attacker shoot or throw from behind a shelter of its own."""
        self.modify("leans_out")

    def set_out_of_sight(self, concealed: bool) -> None:
        """Say whether the target is wholly concealed, whatever the walls say."""
        self.modify("out_of_sight", concealed)

    @property
    def traits(self) -> Sequence[str]:
        """The traits that the attacker rolls."""
        traits: Sequence[str] = self.latest("traits", attack_traits(self.weapon, self.style))
        return traits

    @property
    def ranged(self) -> bool:
        """Whether the attack is a shot or a throw."""
        return self.style in {"shoot", "throw"}

    @property
    def close_combat(self) -> bool:
        """False for a shot or a throw from a distance."""
        return self.defense.close_combat

    @property
    def defense_applies(self) -> bool:
        """Whether Defense counts. Against a shot, Defense usually counts only in close combat."""
        return self.defense.applies

    @property
    def meets_defense(self) -> bool:
        """Whether Defense applies, and the target has not lost it."""
        return self.defense_applies and not self.defense.denied

    @property
    def victim(self) -> Character:
        """Who is hurt by a hit: the target, unless someone else is in the way."""
        found: Character = self.defense.latest("victim", self.target)
        return found

    @property
    def dodge(self) -> Pool | None:
        """The pool that the target rolls against the attack; None if the target is not dodging."""
        return self.defense.dodge

    @property
    def shelter(self) -> int:
        """The Durability of the shelter in the way, or 0."""
        return int(self.latest("shelter", 0))

    @property
    def leans_out(self) -> bool:
        """Whether the attacker shoots or throws from behind a shelter of its own."""
        return bool(self.of_kind("leans_out"))

    @property
    def out_of_sight(self) -> bool:
        """Whether the target of a shot or throw is wholly concealed."""
        if told := self.of_kind("out_of_sight"):
            return bool(told[-1].value)
        return self.ranged and behind_walls(self.target, self.attacker) == 1

    def objections(self) -> Iterator[Text]:
        """Every reason to refuse the attack, including any cost that either side cannot pay."""
        yield from self.refusals
        yield from self.defense.refusals
        dodge = [self.dodge.announced] if self.dodge else []
        yield from unaffordable(self, *dodge)


@dataclass
class Targeted(After):
    """An attack has been declared on a target, and is yet to be worked out. A listener may ask."""

    attacker: Character
    """Who attacks."""
    target: Character
    """Who is attacked."""


@dataclass
class AttackRolled(Open):
    """An attack on one target has been rolled and dodged, and is not yet settled.

    To change the dice, listen to `PoolRolled`. To only read the result, use `AttackSettled`.
    """

    attack: BeforeAttack
    """Who attacked whom, with what and how."""
    successes: int
    """The successes left after the dodge. A listener may change them; at 0 the attack misses."""

    def _subject(self) -> Character:
        return self.attack.attacker

    def check(self) -> None:
        if not isinstance(self.successes, int) or self.successes > MAX_SUCCESSES:
            raise ValueError(f"successes must be a whole number up to {MAX_SUCCESSES}")


@dataclass
class AttackSettled(After):
    """An attack on one target has hit or missed, and its damage is yet to be worked out."""

    attack: BeforeAttack
    """Who attacked whom, with what and how."""
    result: Result
    """The result after the dodge. With no `successes` the attack has missed."""


def declare_attack(attacker: Character, target: Character) -> Play:
    """Announce `Targeted`, before the attack is worked out."""
    yield from attacker.world.after(Targeted(attacker, target))


def spread_after_dodge(attack: BeforeAttack, pool: Pool) -> Sequence[float]:
    """The chance of each number of successes that the target's dodge leaves."""
    return pool.spread_against(attack.dodge) if attack.dodge else pool.spread


def _notes(attack: BeforeAttack, rule: RuleOrId) -> Iterator[Step]:
    yield from attack.notes
    if attack.defense_applies and attack.defense.denied:
        yield Step(rule, "nwod.defense.gone", who=attack.target, why=attack.defense.denied)


def _dodges_rule(attack: BeforeAttack) -> str | None:
    return attack.defense.of_kind("dodge")[-1].rule


def preview_attack(attack: BeforeAttack, pool: Pool, rule: RuleOrId) -> Iterator[Step]:
    """What a form shows of an attack: its pool, the dodge, and the chance to hit."""
    yield from pool.lines(rule)
    yield from _notes(attack, rule)
    if attack.target.is_guarded:
        attack.world.events.left_out.setdefault(attack.target)
        return
    if attack.dodge:
        yield from attack.dodge.lines(_dodges_rule(attack))
    yield Step(rule, "core.chance", chance=odds.reaching(1, spread_after_dodge(attack, pool)))
    if attack.first:
        later = PoolRolled, PoolCounted, AttackRolled, DealingDamage, BeingDamaged
        yield from left_out_of_odds(attack.world, *later)


def roll_attack(
    attack: BeforeAttack, pool: Pool, name: str, label: Text, rule: RuleOrId
) -> Asking[Result]:
    """Roll an attack and any dodge, let the rules change them, and return the `Result`."""
    yield from _notes(attack, rule)
    yield from attack.collect()
    for each in attack.of_kind("defense_given_up"):
        attack.attacker.give_up_defense(each.value)
    result = yield from roll_pool(pool, name, label, rule)
    yield from _dodge(attack, result)
    rolled = AttackRolled(attack, result.successes)
    yield from attack.world.after(rolled)
    result.successes = max(0, rolled.successes)
    _count_the_attacker(attack)
    yield from attack.world.after(AttackSettled(attack, result.model_copy()))
    return result


def _dodge(attack: BeforeAttack, result: Result) -> Play:
    if (hits := result.successes) and attack.dodge:
        rule = _dodges_rule(attack)
        dodge = yield from roll_pool(attack.dodge, "dodge", say("nwod.dodge.name"), rule)
        result.shift(-dodge.successes)
        step = Step(
            rule, "nwod.dodge.left", hits=hits, dodged=dodge.successes, left=result.successes
        )
        yield kept_for(result.secret or dodge.secret, step)


def _count_the_attacker(attack: BeforeAttack) -> None:
    if attack.meets_defense and (attacker := attack.defense.attacker):
        attack.target.turn.attackers.append(attacker.id)
