"""D4, tumble: slip through an enemy's space."""

from collections.abc import Iterator
from typing import Literal

from pyrules.dnd5e.character import Character, MayPass
from pyrules.dnd5e.checks import Check, Rolled, contest, odds
from pyrules.dnd5e.economy import already_spent, spend
from pyrules.engine import Ask, Play, Step, Text, say


class Tumble(Rolled):
    """Acrobatics against Acrobatics. The winner may cross the enemy's space once this turn."""

    id = "dnd5e.tumble"
    rule = "D4"

    enemy: Character
    cost: Literal["bonus_action", "action"] = "bonus_action"

    def ask_enemy(self) -> Ask:
        return self.any_foe()

    def ask_cost(self) -> Ask:
        return Ask(default="action" if any(already_spent(self.actor, "bonus_action")) else None)

    def checks(self) -> tuple[Check, Check]:
        mine = self.adjusted(Check.skill(self.actor, "acrobatics"))
        return mine, Check.skill(self.enemy, "acrobatics")

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from already_spent(self.actor, self.cost)
        distance = self.actor.distance_to(self.enemy)
        if self.actor.can_act and not self.actor.speed:
            yield say("dnd5e.refusal.cannot_move")
        elif self.actor.speed and distance > self.actor.speed:
            yield say("dnd5e.refusal.too_far", who=self.enemy, distance=self.world.length(distance))

    def preview(self) -> list[Step]:
        mine, theirs = self.checks()
        return odds(self.rule, mine.chance_to_beat(theirs), mine)

    def play(self) -> Play:
        spend(self.actor, self.cost)
        if (yield from contest(*self.checks(), self.rule)):
            permits = self.actor.recall(MayPass)
            permits.through = sorted({*permits.through, self.enemy.id})
            yield Step(self.rule, "dnd5e.pass.won", tone="good", who=self.actor, enemy=self.enemy)
        else:
            yield Step(self.rule, "dnd5e.pass.lost", tone="bad", enemy=self.enemy)
