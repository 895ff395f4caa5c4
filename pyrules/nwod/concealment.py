"""N8: concealment, as the map shows it or as someone has set it."""

from collections.abc import Collection
from math import ceil
from typing import Literal, get_args

from pyrules.engine import Ask, Memory, Play, Step, say
from pyrules.grid.scene import same_level
from pyrules.grid.sightlines import Sightlines
from pyrules.nwod.character import Character, NwodAction

Grade = Literal["in_the_open", "barely", "partial", "substantial", "full"]
Partly = Literal["in_the_open", "barely", "partial", "substantial"]
GRADES: tuple[Grade, ...] = get_args(Grade)


class Concealed(Memory):
    """What the map does not show: smoke, darkness, a hedge."""

    key = "concealed"

    grade: Partly = "in_the_open"


def penalty(grade: Grade) -> int:
    """Full concealment takes no dice: it is shelter."""
    return 0 if grade == "full" else -GRADES.index(grade)


def firing_penalty(grade: Grade) -> int:
    return min(0, penalty(grade) + 1)


def concealment_of(target: Character, shooter: Character, aside: Collection[Character]) -> Grade:
    """The best of its own, the walls' and a third creature's. Those `aside` hide nothing."""
    world = target.world
    in_line = world.scene.between(shooter.token, target.token)
    others = (world.creature(t.id) for t in in_line if t.sheet is not None and not t.hidden)
    screened = any(c not in aside and not c.is_down and "prone" not in c.statuses for c in others)
    grades: list[Grade] = [target.recall(Concealed).grade, _behind_walls(target, shooter)]
    return max([*grades, GRADES[screened]], key=GRADES.index)


def _behind_walls(target: Character, shooter: Character) -> Grade:
    """One grade for each quarter of the target that the shooter's best view does not take in."""
    if not same_level(target.token.level, shooter.token.level):
        return "full"
    lines = Sightlines(target.world.scene, shooter.token, target.token, lambda _: False)
    if lines.clear:
        return "in_the_open"
    views = [(len(view.walled), len(view.unwalled)) for view in lines.views() if view.unwalled]
    if not views:
        return "full"
    hidden = min(walled / (walled + unwalled) for walled, unwalled in views)
    return GRADES[min(ceil(hidden * 4), GRADES.index("substantial"))]


class Conceal(NwodAction):
    id = "nwod.conceal"
    rule = "N8"
    section = "nwod.section.state"
    button = "core.button.apply"

    concealment: Partly = "in_the_open"

    def ask_concealment(self) -> Ask:
        return Ask(default=self.actor.recall(Concealed).grade, submits=True)

    def play(self) -> Play:
        self.actor.recall(Concealed).grade = self.concealment
        grade = say(f"nwod.value.{self.concealment}")
        yield Step("N8", "nwod.conceal.set", who=self.actor, grade=grade)
