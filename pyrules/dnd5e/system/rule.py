"""Adds what the game system may ask and report to the game's base."""

from pyrules.dnd5e.base.character import DndWorld
from pyrules.dnd5e.base.passing import permits
from pyrules.dnd5e.base.rule import rule
from pyrules.dnd5e.system import attacks, using
from pyrules.engine import Json

__all__ = ["rule"]

for report in (attacks.Attacked, attacks.TookDamage, using.Acted, using.UsedItem, using.Tended):
    rule.action(report)
rule.query("flanking")(attacks.flanking_verdict)
rule.query("cover")(attacks.cover_verdict)


@rule.query("permits")
def who_may_cross(world: DndWorld, _params: object) -> Json:
    """Who may cross whose space, for the game system's own blocking."""
    return {"permits": [[mover.id, enemy.id] for mover, enemy in permits(world)]}
