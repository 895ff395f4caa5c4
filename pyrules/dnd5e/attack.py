"""An attack: the table's plain one, and the game system's own."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Annotated

from pyrules.dnd5e.character import Character, DndAction
from pyrules.dnd5e.checks import D20, Check, Rolled, make, odds
from pyrules.dnd5e.cleave import LastSwing, strike
from pyrules.dnd5e.damage import roll_damage
from pyrules.dnd5e.economy import already_spent, spend
from pyrules.dnd5e.hitting_cover import hit_the_cover
from pyrules.dnd5e.picking_up import leave_behind, use_up
from pyrules.dnd5e.sheet import Gear
from pyrules.dnd5e.shot import Shot, Swing
from pyrules.dnd5e.weapons import attack_check, weapon_options, wielded
from pyrules.engine import Ask, Play, Step, Text, say
from pyrules.model import HIDDEN, Id


class Attack(Rolled):
    """For a table with no game system behind it."""

    id = "dnd5e.attack"

    target: Character
    weapon: Id

    def listed(self) -> bool:
        return not self.world.system

    def ask_target(self) -> Ask:
        return self.any_foe()

    def ask_weapon(self) -> Ask:
        weapons = weapon_options(self.actor)
        fitting = (w.value for w in weapons if self._carries(wielded(self.actor, w.value)))
        return Ask(options=weapons, default=next(fitting, None))

    @cached_property
    def arms(self) -> Gear:
        return wielded(self.actor, self.weapon)

    @cached_property
    def shot(self) -> Shot:
        at_hand = self.actor.reaches(self.target, self.world.grid.from_feet(self.arms.reach))
        melee = not self.arms.range or (self.arms.thrown and at_hand)
        return Shot(self.actor, self.target, melee=melee)

    @property
    def missile(self) -> Gear | None:
        if self.shot.melee or not self.arms.needs_ammunition:
            return self.arms if self.arms.thrown and not self.shot.melee else None
        quivers = [i for i in self.actor.sheet.items if i.kind == "ammunition" and i.quantity]
        return max(quivers, key=lambda item: item.equipped, default=None)

    def check(self) -> Check:
        return self.adjusted(self.shot.applied_to(attack_check(self.actor, self.arms)))

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from already_spent(self.actor, "attack")
        if not self._carries(self.arms):
            distance = self.world.length(self.actor.distance_to(self.target))
            yield say("dnd5e.refusal.out_of_reach", who=self.target, distance=distance)
        elif self.shot.cover.grade == "total":
            yield say("dnd5e.attack.total_cover", who=self.target)
        if self.arms.needs_ammunition and not self.shot.melee and not self.missile:
            yield say("dnd5e.attack.no_ammunition")

    def preview(self) -> list[Step]:
        check = self.check()
        hits = (
            chance
            for face, chance in check.naturals().items()
            if Swing(natural=face, total=face + check.bonus + check.modifier).hits(self.shot.ac)
        )
        return [*self._from_the_map(), *odds(self.rule, sum(hits, Fraction()), check)]

    def play(self) -> Play:
        spend(self.actor, "attack")
        shot, missile = self.shot, self.missile
        yield from self._from_the_map()
        natural, total = yield from make(self.check(), self.rule)
        swing = Swing(natural=natural, total=total, ranged=not shot.melee, weapon=self.weapon)
        yield from _verdict(shot, swing)
        if swing.hits(shot.ac):
            damage = yield from roll_damage(self.actor, self.arms, None, critical=natural == D20)
            yield from strike(self.actor, self.target, damage, swing, None)
        yield from hit_the_cover(shot, swing)
        if missile:
            yield from use_up(self.actor, missile, self.target.token)

    def _carries(self, weapon: Gear) -> bool:
        length = self.world.grid.from_feet(max(weapon.range, weapon.reach))
        return self.world.scene.within(self.actor.token, self.target.token, length)

    def _from_the_map(self) -> list[Step]:
        return [*self.shot.flanking_steps(), *self.shot.cover_steps()]


class Attacked(DndAction):
    """The game system has rolled an attack, and has already taken off the `missile`."""

    id = "dnd5e.attacked"
    place = "event"

    swing: Annotated[Swing, HIDDEN]
    target: Character | None = None
    missile: Annotated[Gear | None, HIDDEN] = None

    def title(self) -> Text:
        return say("dnd5e.attack.name")

    def play(self) -> Play:
        if self.world.options.cleave == "dmg":
            vars(self.actor.recall(LastSwing)).update(vars(self.swing))
        if not self.target:
            return
        shot = Shot(self.actor, self.target, melee=not self.swing.ranged)
        if shot.cover.bonus:
            yield from shot.cover_steps()
            yield from _verdict(shot, self.swing)
            yield from hit_the_cover(shot, self.swing)
        if self.missile:
            yield from leave_behind(self.world, self.missile, self.target.token)


def _verdict(shot: Shot, swing: Swing) -> Iterator[Step]:
    target, bonus = shot.target, shot.cover.bonus
    ac = f"{target.sheet.ac} + {bonus}" if bonus else target.sheet.ac
    yield Step(None, "dnd5e.attack.against", secret=target, total=swing.total, ac=ac)
    if not swing.hits(shot.ac):
        yield Step(None, "dnd5e.attack.miss", tone="bad", who=target)
    else:
        key = "dnd5e.attack.critical" if swing.natural == D20 else "dnd5e.attack.hit"
        yield Step(None, key, tone="good", who=target)
