"""Adds what the game system may ask and report to the game's base."""

from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from pyrules.dnd5e.base.character import DndAction, DndWorld
from pyrules.dnd5e.base.passing import permits
from pyrules.dnd5e.base.rule import rule
from pyrules.dnd5e.system import verdicts
from pyrules.dnd5e.system.advice import Facts
from pyrules.dnd5e.system.attacks import Attacked, AttackFacts
from pyrules.dnd5e.system.checks import CheckFacts, Tended
from pyrules.dnd5e.system.damage import DamageFacts, HealingFacts, TookDamage
from pyrules.dnd5e.system.items import TOOL_CATEGORIES, ItemFacts
from pyrules.dnd5e.system.rests import RestFacts
from pyrules.dnd5e.system.using import Acted, UsedItem, UseFacts
from pyrules.engine import Json, Play, Step, Text, say
from pyrules.model import HIDDEN, Id, Model

__all__ = ["rule"]

_FACTS: dict[str, type[Facts]] = {
    "attack": AttackFacts,
    "damage": DamageFacts,
    "healing": HealingFacts,
    "use": UseFacts,
    "rest": RestFacts,
}

for report in (Attacked, TookDamage, Acted, UsedItem, Tended):
    rule.action(report)
rule.query("flanking")(verdicts.flanking_verdict)
rule.query("cover")(verdicts.cover_verdict)


def _read(facts: Json) -> Facts:
    return _FACTS.get(str(facts.get("kind")), CheckFacts).parse(facts, "facts")


class _Asked(Model):
    actor: Id
    facts: dict[str, Any]


@rule.query("advice")
def advise(world: DndWorld, params: object) -> Json:
    """What the rules say of a roll, a use or a rest that the system has begun."""
    asked = _Asked.parse(params)
    return _read(asked.facts).advice(world.creature(asked.actor, "actor"))


@rule.action
class Attempt(DndAction):
    """Ask the GM to allow what the rules have refused the system. It changes nothing itself."""

    id = "dnd5e.attempt"
    place = "event"

    facts: Annotated[dict[str, Any], HIDDEN] = Field(default_factory=dict)

    @cached_property
    def _facts(self) -> Facts:
        return _read(self.facts)

    def title(self) -> Text:
        return say("dnd5e.system.used", what=self._facts.title(self.actor))

    def refusals(self) -> list[Text]:
        return self._facts.refusals(self.actor)

    def play(self) -> Play:
        yield Step(None, "dnd5e.system.goes_ahead", who=self.actor)


@rule.query("gear")
def judge_an_item(_world: DndWorld, params: object) -> Json:
    """What kind of gear one of the system's items is."""
    return ItemFacts.parse(params).as_gear()


@rule.query("tool_categories")
def tool_categories(_world: DndWorld, _params: object) -> Json:
    """The tools in each of the categories that a sheet may list whole."""
    return {category: list(tools) for category, tools in TOOL_CATEGORIES.items()}


@rule.query("permits")
def who_may_cross(world: DndWorld, _params: object) -> Json:
    """Who may cross whose space, for the game system's own blocking."""
    return {"permits": [[mover.id, enemy.id] for mover, enemy in permits(world)]}
