"""Rolls of any traits added together: simple, resisted and contested."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from pyrules.engine import Ask, Play, Step, say
from pyrules.model import Name
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.defense import defense_of
from pyrules.nwod.base.pools import Modifier, Pool, modifier, roll_pool, teamwork
from pyrules.nwod.base.rolling import Rolling, chances, contest_preview, roll_contest
from pyrules.nwod.base.sheet import Bonus
from pyrules.nwod.base.traits import trait_options
from pyrules.nwod.rules.dice.switch import rule


class OfTraits(Rolling):
    """A roll of the traits that its form names. Each further one appears as the last is chosen."""

    section = "nwod.section.checks"

    attribute: Name | None = "wits"
    trait: Name | None = "composure"
    third_trait: Name | None = None
    fourth_trait: Name | None = None

    def ask_attribute(self) -> Ask:
        return Ask(trait_options(self.actor.sheet))

    def ask_trait(self) -> Ask:
        return self.ask_attribute()

    def ask_third_trait(self) -> Ask:
        return self.ask_attribute()

    def ask_fourth_trait(self) -> Ask:
        return Ask(trait_options(self.actor.sheet), shown=bool(self.third_trait))

    def traits(self) -> list[str]:
        return [*filter(None, (self.attribute, self.trait, self.third_trait, self.fourth_trait))]

    def pool_of(self, who: Character) -> Pool:
        return Pool.of(who, *self.traits())


@rule.action
class Check(OfTraits):
    """A roll that others may help with, or that someone's resistance is subtracted from."""

    id = "nwod.check"

    resistance: Literal["unresisted", "resolve", "stamina", "composure", "defense"] = "unresisted"
    opponent: Character | None = None
    helpers: list[Character] = Field(default=[])

    def suggested(self) -> bool:
        return not self.world.round

    def ask_opponent(self) -> Ask:
        if self.resistance == "unresisted":
            return Ask(shown=False)
        anyone = next(filter(self.is_other, self.actor.neighbours), None)
        return Ask(default=self.nearest_foe() or anyone)

    def ask_helpers(self) -> Ask:
        return Ask(among=lambda other: self.is_other(other) and not other.is_down, folded=True)

    def resister(self) -> Character | None:
        return self.opponent

    def _resisted(self) -> Iterator[Modifier]:
        if (other := self.opponent) and self.resistance != "unresisted":
            trait = self.resistance
            if trait == "defense":
                dots = defense_of(other, self.actor).total
            else:
                dots = other.sheet.dots(trait)
            yield modifier("resistance", -dots, who=other, trait=say(f"nwod.value.{trait}"))

    def pool(self) -> Pool:
        return self.adjusted(self.pool_of(self.actor).plus(*self._resisted()))

    def preview(self) -> Iterator[Step]:
        yield from (self.pool_of(helper).step(self.rule) for helper in self.helpers)
        yield from self.pool().preview(self.rule)
        yield chances(self.pool().spread, self.rule)

    def play(self) -> Play:
        yield from self.pay()
        pool = yield from teamwork(self.pool(), map(self.pool_of, self.helpers), self.rule)
        yield from roll_pool(pool, "check", self.title(), self.rule)


@rule.action
class Contest(OfTraits):
    """Both roll, and whoever has more successes wins."""

    id = "nwod.contest"

    opponent: Character
    their_attribute: Name | None = None
    their_trait: Name | None = None
    their_third_trait: Name | None = None
    their_modifier: Bonus = 0

    def ask_opponent(self) -> Ask:
        nobody = say("nwod.refusal.nobody")
        return Ask(among=self.is_other, default=self.nearest_foe(), empty=nobody)

    def _theirs(self, like: str | None) -> Ask:
        """Ask for one of the opponent's traits, starting at the same one as the actor's."""
        known = self.world.viewer.controls(self.opponent.token)
        options = trait_options(self.opponent.sheet if known else None)
        return Ask(options, default=like if any(o.value == like for o in options) else None)

    def ask_their_attribute(self) -> Ask:
        return self._theirs(self.attribute)

    def ask_their_trait(self) -> Ask:
        return self._theirs(self.trait)

    def ask_their_third_trait(self) -> Ask:
        return self._theirs(None)

    def ask_their_modifier(self) -> Ask:
        return Ask(folded=True)

    def rival(self) -> Character:
        return self.opponent

    def _pools(self) -> tuple[Pool, Pool]:
        traits = filter(None, (self.their_attribute, self.their_trait, self.their_third_trait))
        theirs = Pool.of(self.opponent, *traits).plus(modifier("other", self.their_modifier))
        return self.adjusted(self.pool_of(self.actor)), self.rivals(theirs)

    def preview(self) -> Iterator[Step]:
        return contest_preview(*self._pools(), self.rule)

    def play(self) -> Play:
        yield from self.pay()
        yield from roll_contest(*self._pools(), "contest", self.title(), self.rule)
