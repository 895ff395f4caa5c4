"""What the map shows of flanking and of a won tumble or overrun."""

from collections.abc import Iterator

from pyrules.dnd5e.character import Battle, Character, MayPass
from pyrules.dnd5e.geometry.flanking import flankers, flanking_spots
from pyrules.engine import Badge, Json, Link, Mark, say
from pyrules.grid import Position


def _unseen(world: Battle) -> set[str]:
    if world.viewer.gm:
        return set()
    return {token.id for token in world.scene.tokens.values() if not world.viewer.sees(token)}


def flanking_marks(world: Battle) -> Iterator[Mark]:
    if not world.plays("D2"):
        return
    unseen = _unseen(world)
    for token in world.scene.tokens.values():
        if token.sheet is not None and (
            pairs := flankers(world.scene, token, world.options, unseen)
        ):
            target = world.creature(token.id)
            by = [world.creature(each) for each in dict.fromkeys(sum(pairs, ()))]
            label = say("dnd5e.flanking.mark", who=target, by=by)
            yield Badge(label, target, "⚔")
            for one, other in pairs:
                yield Link(label, world.creature(one), world.creature(other), "dashed")


def flanking_hints(mover: Character) -> list[Position]:
    world = mover.world
    if not world.plays("D2"):
        return []
    return flanking_spots(world.scene, mover.token, world.options, _unseen(world))


def _permits(world: Battle) -> Iterator[tuple[Character, Character]]:
    for mover in world.remembering(MayPass):
        for enemy in map(world.find, mover.recall(MayPass).through):
            if enemy:
                yield mover, enemy


def permit_marks(world: Battle) -> Iterator[Link]:
    for mover, enemy in _permits(world):
        yield Link(say("dnd5e.pass.won", who=mover, enemy=enemy), mover, enemy, "dotted")


def permits(world: Battle, _params: object) -> Json:
    """Who may cross whose space, for the game system's own blocking."""
    return {"permits": [[mover.id, enemy.id] for mover, enemy in _permits(world)]}
