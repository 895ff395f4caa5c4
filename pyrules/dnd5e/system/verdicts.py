"""Flanking and cover between two tokens, one at a time."""

from pyrules.dnd5e.base.before import AttackRoll
from pyrules.dnd5e.base.character import DndWorld
from pyrules.engine import Json
from pyrules.engine.text import plain
from pyrules.model import Id, Model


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
