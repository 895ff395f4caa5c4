"""The system's own attack rolls, and the damage that it applies."""

from typing import Annotated

from pyrules.dnd5e.base.after import AttackRolled, Damage, Damaged, Fell, ItemUsed, Swung
from pyrules.dnd5e.base.attack import verdict
from pyrules.dnd5e.base.before import AttackRoll
from pyrules.dnd5e.base.character import Character, DndAction, DndWorld
from pyrules.dnd5e.base.damage import share_of
from pyrules.dnd5e.base.swing import Swing
from pyrules.dnd5e.sheet import Count, Gear
from pyrules.engine import Json, Play, Step, Text, derive, say
from pyrules.engine.text import plain
from pyrules.model import HIDDEN, Id, Model


class _Aim(Model):
    attacker: Id
    target: Id
    melee: bool = True


def _attack(world: DndWorld, params: object) -> AttackRoll:
    aim = _Aim.parse(params)
    attacker = world.creature(aim.attacker, "attacker")
    return world.before(AttackRoll(attacker, world.creature(aim.target, "target"), melee=aim.melee))


def flanking_verdict(world: DndWorld, params: object) -> Json:
    """For the game system's attack hook."""
    attack = _attack(world, params)
    steps = [step for step in attack.steps() if not step.text.key.startswith("dnd5e.cover.")]
    advantage = bool(attack.of_kind("advantage"))
    return {"advantage": advantage, "bonus": attack.bonus, "steps": plain(steps)}


def cover_verdict(world: DndWorld, params: object) -> Json:
    """For the game system's attack hook. `ac` is null where the target cannot be hit."""
    attack = _attack(world, params)
    cover = attack.cover
    ac = attack.ac if attack.target.has_sheet and cover.grade != "total" else None
    steps = [step for step in attack.steps() if step.text.key.startswith("dnd5e.cover.")]
    found = {"cover": cover.grade, "bonus": cover.bonus, "by_hand": cover.by_hand}
    return {**found, "ac": ac, "steps": plain(steps)}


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
        me, swing = self.actor, self.swing
        yield from self.world.after(Swung(me, swing))
        if not self.target:
            return
        weapon = me.sheet.item(swing.weapon)
        attack = self.world.before(AttackRoll(me, self.target, weapon, melee=not swing.ranged))
        if attack.cover.bonus:
            yield attack.steps()[-1]
            yield from verdict(attack, swing)
        yield from self.world.after(AttackRolled(attack, swing))
        if self.missile:
            yield from self.world.after(ItemUsed(me, self.missile, self.target.token))


class TookDamage(DndAction):
    """The game system has applied an attack's damage to this creature: `amount`, once resisted."""

    id = "dnd5e.damaged"
    place = "event"

    attacker: Character
    damage: Annotated[Damage, HIDDEN]
    amount: Count
    hp: Count
    """Before the blow, as is `temp_hp`."""
    temp_hp: Count = 0

    def play(self) -> Play:
        me = self.actor
        yield from derive(me, me.sheet.model_copy(update={"hp": self.hp}))
        left = 0
        if self.hp and not me.sheet.hp:
            left = max(0, self.amount - self.temp_hp - self.hp)
            yield Step(None, "dnd5e.damage.dropped", tone="bad", who=me)
            yield from self.world.after(Fell(me))
        left_over, unhurt = share_of(self.damage, left), self.hp >= me.sheet.max_hp
        yield from self.world.after(
            Damaged(me, self.amount, self.attacker, None, left_over, unhurt)
        )
