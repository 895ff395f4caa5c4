"""Traits that change a creature's own attacks."""

from pydantic import Field

from pyrules.dnd5e.base.character import Character
from pyrules.dnd5e.base.events import (
    AttackRoll,
    AttackSettled,
    BeforeDamage,
    DamageRoll,
    DamageRolled,
)
from pyrules.dnd5e.base.holds import held_by
from pyrules.dnd5e.base.points import parts_of
from pyrules.dnd5e.stat_block import Kind, Trait
from pyrules.dnd5e.table.traits.listening import has_an_ally_beside, name_of, trait
from pyrules.engine import Ask, Fields, Memory, say


class AttackChoices(Fields):
    """What the Attack form asks of a creature with these traits."""

    sneak_attack: bool = True
    reckless: bool = False

    def ask_sneak_attack(self) -> Ask:
        # A player who types the dice under Extra damage does not want them twice.
        has_it = bool(self.action.actor.sheet.trait("sneak_attack"))
        return Ask(shown=has_it, default=not self.action.extra_damage)

    def ask_reckless(self) -> Ask:
        actor = self.action.actor
        may_begin = actor.has_the_turn and not actor.recall(Reckless).is_on
        return Ask(shown=may_begin and bool(actor.sheet.trait("reckless")))


class Reckless(Memory):
    key = "reckless"
    lasts = "own_turn"

    is_on: bool = False


class Struck(Memory):
    """The kinds of trait, each allowed once a turn, that a creature has used in this turn."""

    key = "struck"
    lasts = "turn"

    kinds_used: list[str] = Field(default_factory=list)


@trait("pack_tactics", AttackRoll, of="attacker")
def hunt_in_a_pack(attack: AttackRoll, tactics: Trait) -> None:
    if has_an_ally_beside(attack.attacker, attack.target):
        attack.give_advantage(name_of(tactics))


@trait("blood_frenzy", AttackRoll, of="attacker")
def smell_blood(attack: AttackRoll, frenzy: Trait) -> None:
    if attack.melee and attack.target.sheet.hp < attack.target.max_hp:
        attack.give_advantage(name_of(frenzy))


@trait("grappler", AttackRoll, of="attacker")
def strike_the_held(attack: AttackRoll, grappler: Trait) -> None:
    if attack.target in held_by(attack.attacker):
        attack.give_advantage(name_of(grappler))


def _is_surprised(who: Character) -> bool:
    return who.world.round == 1 and who.is_surprised


@trait("ambusher", AttackRoll, of="attacker")
def ambush(attack: AttackRoll, ambusher: Trait) -> None:
    if _is_surprised(attack.target):
        attack.give_advantage(name_of(ambusher))


@trait("assassinate", AttackRoll, of="attacker")
def assassinate(attack: AttackRoll, skill: Trait) -> None:
    combat = attack.world.combat
    if combat and combat.round == 1 and attack.target.id in combat.still_to_act():
        attack.give_advantage(name_of(skill))
    if _is_surprised(attack.target):
        attack.make_critical(name_of(skill))


@trait("reckless", AttackRoll, of="attacker")
def attack_recklessly(attack: AttackRoll, reckless: Trait) -> None:
    who = attack.attacker
    is_on = AttackChoices.of(attack.world).reckless or who.recall(Reckless).is_on
    if is_on and attack.melee and who.has_the_turn:
        attack.give_advantage(name_of(reckless))


@trait("reckless", AttackSettled, of="attacker")
def stay_reckless(attack: AttackSettled, _: Trait) -> None:
    if AttackChoices.of(attack.world).reckless:
        attack.attacker.recall(Reckless).is_on = True


@trait("reckless", AttackRoll, of="target")
def strike_the_reckless(attack: AttackRoll, reckless: Trait) -> None:
    if attack.target.recall(Reckless).is_on:
        attack.give_advantage(say("dnd5e.attack.target_is", status=name_of(reckless)))


def _add_once_a_turn(roll: DamageRoll, extra: Trait) -> None:
    if extra.amount and extra.role not in roll.attacker.recall(Struck).kinds_used:
        roll.add_dice(extra.amount, label=name_of(extra))


@trait("sneak_attack", DamageRoll, of="attacker")
def sneak_attack(roll: DamageRoll, sneak: Trait) -> None:
    weapon, swing = roll.weapon, roll.source.swing
    if not (weapon and swing and roll.target and AttackChoices.of(roll.world).sneak_attack):
        return
    is_fit = (weapon.finesse or (weapon.range and not weapon.thrown)) and not weapon.spell
    is_open = swing.edge > 0 or (not swing.edge and has_an_ally_beside(roll.attacker, roll.target))
    if is_fit and is_open:
        _add_once_a_turn(roll, sneak)


@trait("martial_advantage", DamageRoll, of="attacker")
def fight_in_formation(roll: DamageRoll, advantage: Trait) -> None:
    if roll.target and not roll.source.spell and has_an_ally_beside(roll.attacker, roll.target):
        _add_once_a_turn(roll, advantage)


def _count_the_use(rolled: DamageRolled, extra: Trait) -> None:
    was_added = any(each.part == extra.role for each in rolled.roll.modifiers)
    if was_added and rolled.creature and rolled.world.round:
        rolled.creature.recall(Struck).kinds_used.append(extra.role)


_ONCE_A_TURN: tuple[Kind, ...] = ("sneak_attack", "martial_advantage")
for kind in _ONCE_A_TURN:
    trait(kind, DamageRolled)(_count_the_use)


@trait("surprise_attack", DamageRoll, of="attacker")
def strike_the_surprised(roll: DamageRoll, surprise: Trait) -> None:
    if surprise.amount and roll.target and _is_surprised(roll.target):
        roll.add_dice(surprise.amount, label=name_of(surprise))


@trait("swarm", DamageRoll, of="attacker")
def thin_out(roll: DamageRoll, swarm: Trait) -> None:
    """Have a swarm with half of its hit points or fewer deal its lesser damage."""
    if swarm.amount and roll.attacker.is_bloodied:
        roll.parts = [*parts_of(swarm.amount, roll.parts[0].type), *roll.parts[1:]]
        roll.modify("fewer_dice", swarm.amount, say("dnd5e.trait.thinned"))


@trait("magic_weapons", BeforeDamage, of="source.attacker")
def strike_with_magic(blow: BeforeDamage, weapons: Trait) -> None:
    sheet = blow.creature.sheet
    if blow.dealt.keys() & {*sheet.nonmagical_resistances, *sheet.nonmagical_immunities}:
        blow.count_as_magical(name_of(weapons))
