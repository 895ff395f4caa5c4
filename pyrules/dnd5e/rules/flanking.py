"""Flanking: two creatures of one side, on opposite sides of an enemy, help attacks on it."""

from collections.abc import Iterator

from pyrules.dnd5e.base.before import AttackRoll
from pyrules.dnd5e.base.character import Character, DndWorld
from pyrules.dnd5e.geometry.flanking import FlankingOptions, flankers, flanking, flanking_spots
from pyrules.engine import Badge, Link, Mark, Rule, say, signed
from pyrules.grid import Position

rule = Rule("D2", options=FlankingOptions)


@rule.on(AttackRoll)
def help_the_attack(attack: AttackRoll) -> None:
    """The pair goes unnamed: one of them may be out of the reader's sight."""
    world, target = attack.world, attack.target
    options = world.options_of(FlankingOptions)
    tokens = attack.attacker.token, target.token
    flank = flanking(world.scene, *tokens, melee=attack.melee, options=options)
    if flank.advantage:
        attack.give_advantage(say("dnd5e.flanking.name"))
        attack.explain(say("dnd5e.flanking.advantage", who=target))
    elif flank.bonus:
        attack.add(flank.bonus)
        attack.explain(say("dnd5e.flanking.bonus", who=target, bonus=signed(flank.bonus)))


@rule.marks
def mark_the_flanked(world: DndWorld) -> Iterator[Mark]:
    unseen, options = _unseen(world), world.options_of(FlankingOptions)
    for token in world.scene.tokens.values():
        if token.sheet is not None and (pairs := flankers(world.scene, token, options, unseen)):
            target = world.creature(token.id)
            by = [world.creature(each) for each in dict.fromkeys(sum(pairs, ()))]
            label = say("dnd5e.flanking.mark", who=target, by=by)
            yield Badge(label, target, "⚔")
            for one, other in pairs:
                yield Link(label, world.creature(one), world.creature(other), "dashed")


@rule.hints
def cells_that_would_flank(mover: Character) -> list[Position]:
    world = mover.world
    options = world.options_of(FlankingOptions)
    return flanking_spots(world.scene, mover.token, options, _unseen(world))


def _unseen(world: DndWorld) -> set[str]:
    if world.viewer.gm:
        return set()
    return {token.id for token in world.scene.tokens.values() if not world.viewer.sees(token)}
