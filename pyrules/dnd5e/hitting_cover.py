"""D7, hitting cover: an attack that misses only because of cover hits the cover."""

from typing import Annotated

from pyrules.dnd5e.character import Character, DndAction
from pyrules.dnd5e.cleave import strike
from pyrules.dnd5e.damage import roll_damage
from pyrules.dnd5e.shot import Shot, Swing
from pyrules.dnd5e.weapons import wielded
from pyrules.engine import Offer, Play, Step, say
from pyrules.model import HIDDEN

RULE = "D7"


def hit_the_cover(shot: Shot, swing: Swing) -> Play:
    by_the_dmg = shot.world.options.hitting_cover == "dmg"
    only_cover_saved_it = swing.hits(shot.target.sheet.ac) and not swing.hits(shot.ac)
    if not (shot.world.plays(RULE) and only_cover_saved_it) or (by_the_dmg and not swing.ranged):
        return
    blocker = shot.blocker
    if not blocker or not blocker.has_sheet:
        yield Step(RULE, "dnd5e.hit_cover.object", tone="result")
    elif not by_the_dmg or swing.total > blocker.sheet.ac:
        yield Step(RULE, "dnd5e.hit_cover.creature", tone="result", who=blocker)
        label = say("dnd5e.hit_cover.offer", who=blocker)
        yield Offer(
            label, HitCover, shot.attacker, to=blocker, lit=blocker, victim=blocker, swing=swing
        )


class HitCover(DndAction):
    id = "dnd5e.hit_cover"
    rule = RULE
    place = "offer"

    victim: Character
    swing: Annotated[Swing, HIDDEN]

    def play(self) -> Play:
        damage = yield from roll_damage(self.actor, wielded(self.actor, self.swing.weapon), RULE)
        yield from strike(self.actor, self.victim, damage, self.swing, RULE)
