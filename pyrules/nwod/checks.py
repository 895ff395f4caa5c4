"""N1: any roll of an Attribute and a Skill, and what every roll's form has."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import Field

from pyrules.engine import Ask, Play, Step, Text, say
from pyrules.nwod import odds, willpower
from pyrules.nwod.character import Character, NwodAction, storyteller_rolls
from pyrules.nwod.dice import Modifier, Pool, modifier, roll_pool, teamwork
from pyrules.nwod.sheet import Attribute, Bonus, Trait
from pyrules.nwod.throw import EXCEPTIONAL


class Rolled(NwodAction):
    """An action that rolls the actor's pool."""

    willpower_dice: bool = False
    modifier: Bonus = 0
    again: Literal[10, 9, 8] = 10

    def ask_willpower_dice(self) -> Ask:
        return Ask(shown=self.world.plays("N8"))

    def ask_modifier(self) -> Ask:
        return Ask(folded=True)

    def ask_again(self) -> Ask:
        return Ask(folded=True)

    def veiled(self) -> bool:
        return storyteller_rolls(self.world)

    def adjusted(self, pool: Pool, *, heroic: bool = True) -> Pool:
        effort = willpower.HEROIC_EFFORT if self.willpower_dice and heroic else 0
        pool = pool.plus(modifier("willpower", effort), modifier("other", self.modifier))
        return replace(pool, again=self.again)

    def lacks_willpower(self) -> Iterator[Text]:
        if self.willpower_dice:
            yield from willpower.cannot_spend(self.actor)

    def pay_willpower(self) -> Iterator[Step]:
        if self.willpower_dice:
            yield willpower.spend(self.actor)


def chances(pool: Pool, rule: str) -> list[Step]:
    success, exceptional = (odds.reaching(n, pool.spread) for n in (1, EXCEPTIONAL))
    return [pool.step(rule), Step(rule, "nwod.dice.odds", chance=success, exceptional=exceptional)]


class Check(Rolled):
    """With helpers, or against someone's resistance."""

    id = "nwod.check"
    rule = "N1"
    section = "nwod.section.checks"

    attribute: Attribute = "wits"
    trait: Trait | None = "composure"
    helpers: list[Character] = Field(default_factory=list)
    resistance: Literal["unresisted", "resolve", "stamina", "composure", "defense"] = "unresisted"
    opponent: Character | None = None
    opponent_willpower: bool = False

    def ask_helpers(self) -> Ask:
        return Ask(among=self.is_other, folded=True)

    def ask_resistance(self) -> Ask:
        return Ask(folded=True)

    def ask_opponent(self) -> Ask:
        resisted = self.resistance != "unresisted"
        return Ask(shown=resisted, default=self.nearest_foe() if resisted else None)

    def ask_opponent_willpower(self) -> Ask:
        theirs = self.opponent and self.world.viewer.controls(self.opponent.token)
        return Ask(shown=bool(theirs) and self.world.plays("N8"))

    def _pool_of(self, who: Character) -> Pool:
        return Pool.of(who, *filter(None, (self.attribute, self.trait)))

    def _resisted(self) -> Iterator[Modifier]:
        if (other := self.opponent) and self.resistance != "unresisted":
            trait = self.resistance
            dots = other.defense if trait == "defense" else other.sheet.dots(trait)
            yield modifier("resistance", -dots, who=other, trait=say(f"nwod.value.{trait}"))
            yield modifier("their_willpower", -willpower.RESISTANCE * self.opponent_willpower)

    def pool(self) -> Pool:
        return self.adjusted(self._pool_of(self.actor).plus(*self._resisted()))

    def refusals(self) -> Iterator[Text]:
        yield from self.lacks_willpower()
        if self.opponent and self.opponent_willpower:
            yield from willpower.cannot_spend(self.opponent)

    def preview(self) -> list[Step]:
        return [*(self._pool_of(h).step("N1") for h in self.helpers), *chances(self.pool(), "N1")]

    def play(self) -> Play:
        yield from self.pay_willpower()
        if self.opponent and self.opponent_willpower:
            yield willpower.spend(self.opponent)
        pool = yield from teamwork(self.pool(), map(self._pool_of, self.helpers))
        yield from roll_pool(pool, "check", self.title(), "N1")
