"""D8, cleave: the damage left over from a fallen enemy passes to the next."""

from collections.abc import Iterator
from typing import Annotated

from pyrules.dnd5e.character import Character, DndAction
from pyrules.dnd5e.damage import Damage, after_resistances, take_damage
from pyrules.dnd5e.sheet import Count
from pyrules.dnd5e.shot import Swing
from pyrules.dnd5e.weapons import wielded
from pyrules.engine import Memory, Offer, Play, Step, Text, say
from pyrules.model import HIDDEN

RULE = "D8"


class LastSwing(Swing, Memory):
    """A game system applies damage some time after the attack roll that a cleave depends on."""

    key = "last_swing"
    lasts = "round"


def strike(
    attacker: Character, victim: Character, damage: Damage, swing: Swing, rule: str | None
) -> Play:
    """Deal an attack's damage, and offer to pass on what is left."""
    unhurt = victim.sheet.hp >= victim.sheet.max_hp
    amount = yield from after_resistances(victim, damage, attacker, swing.weapon)
    left = yield from take_damage(victim, amount, rule)
    yield from offer_cleave(attacker, victim, _share(damage, left), swing, unhurt=unhurt)


def offer_cleave(
    attacker: Character, fallen: Character, left: Damage, swing: Swing, *, unhurt: bool
) -> Play:
    amount, world = sum(left.values()), attacker.world
    if not (amount and world.plays(RULE) and attacker.is_enemy_of(fallen)):
        return
    if world.options.cleave == "dmg":
        nearby = _in_the_swing(attacker, swing) if unhurt and not swing.ranged else []
    else:
        nearby = [other for other in fallen.within(1) if fallen.is_next_to(other)]
    foes = [other for other in nearby if attacker.is_enemy_of(other) and not other.token.hidden]
    victims = [foe for foe in foes if foe is not fallen and foe.is_standing]
    if victims:
        yield Step(RULE, "dnd5e.cleave.left", tone="result", amount=amount)
    for victim in victims:
        label = say("dnd5e.cleave.offer", who=victim, amount=amount)
        yield Offer(
            label,
            Cleave,
            attacker,
            to=attacker,
            lit=victim,
            victim=victim,
            damage=left,
            swing=swing,
        )


def _in_the_swing(attacker: Character, swing: Swing) -> list[Character]:
    grid = attacker.world.grid
    reach = grid.from_feet(wielded(attacker, swing.weapon).reach)
    nearby = attacker.within(grid.to_cells(reach))
    return [each for each in nearby if attacker.reaches(each, reach) and swing.hits(each.sheet.ac)]


def _share(damage: Damage, left: int) -> Damage:
    """What is left keeps the blow's types, in proportion; the chief type takes the remainder."""
    whole = sum(damage.values())
    if not whole:
        return {}
    shares = {kind: points * left // whole for kind, points in damage.items()}
    shares[max(damage, key=lambda kind: damage[kind])] += left - sum(shares.values())
    return shares


class Cleave(DndAction):
    id = "dnd5e.cleave"
    rule = RULE
    place = "offer"

    victim: Character
    damage: Annotated[Damage, HIDDEN]
    swing: Annotated[Swing, HIDDEN]

    def refusals(self) -> Iterator[Text]:
        if not self.victim.is_standing:
            yield say("dnd5e.cleave.already_down", who=self.victim)

    def play(self) -> Play:
        return strike(self.actor, self.victim, self.damage, self.swing, self.rule)


class Damaged(DndAction):
    """The game system has applied an attack's damage to this creature: `amount`, once resisted."""

    id = "dnd5e.damaged"
    rule = RULE
    place = "event"

    attacker: Character
    damage: Annotated[Damage, HIDDEN]
    amount: Count
    hp: Count
    """Before the blow, as is `temp_hp`."""
    temp_hp: Count = 0

    def title(self) -> Text:
        return say("dnd5e.cleave.name")

    def play(self) -> Play:
        if self.hp and not self.actor.sheet.hp:
            left = _share(self.damage, max(0, self.amount - self.temp_hp - self.hp))
            swing = Swing(**self.attacker.recall(LastSwing).model_dump())
            unhurt = self.hp >= self.actor.sheet.max_hp
            offers = list(offer_cleave(self.attacker, self.actor, left, swing, unhurt=unhurt))
            if offers:
                yield Step(RULE, "dnd5e.damage.dropped", tone="bad", who=self.actor)
                yield from offers
