"""A bare pool: so many dice, with no traits behind them."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from pyrules.engine import Ask, Die, Joined, Play, Step, say
from pyrules.model import Whole
from pyrules.nwod.base import odds
from pyrules.nwod.base.actions import NwodGmAction
from pyrules.nwod.base.pools import (
    Modifier,
    Pool,
    roll_dice,
    roll_pool,
    storyteller_rolls,
    terms_of,
    verdict,
)
from pyrules.nwod.base.rolling import Again, Rolling, ask_again, chances
from pyrules.nwod.base.throw import MAX_POOL, Throw
from pyrules.nwod.rules.dice.switch import rule

_Size = Annotated[Whole, Field(ge=-MAX_POOL, le=MAX_POOL)]


@rule.action
class BarePool(Rolling):
    """A character rolls so many dice, with no wound penalty."""

    id = "nwod.pool"
    section = "nwod.section.checks"

    pool: _Size = 5

    def _pool(self) -> Pool:
        return self.adjusted(Pool(self.actor, [Modifier(say("nwod.dice.bare"), self.pool)]))

    def preview(self) -> list[Step]:
        return [*self._pool().preview(self.rule), chances(self._pool().spread, self.rule)]

    def play(self) -> Play:
        yield from self.pay()
        yield from roll_pool(self._pool(), "pool", self.title(), self.rule)


@rule.action
class StorytellersPool(NwodGmAction):
    """The Storyteller rolls so many dice: for someone who has no sheet, or for plain luck."""

    id = "nwod.storytellers_pool"
    button = "core.button.roll"

    pool: _Size = 5
    again: Again = 10
    rote: bool = False

    def ask_again(self) -> Ask:
        return ask_again()

    def ask_rote(self) -> Ask:
        return Ask(folded=True)

    def veiled(self) -> bool:
        return storyteller_rolls(self.world)

    @property
    def _throw(self) -> Throw:
        return Throw(max(0, self.pool), self.again, self.rote)

    def preview(self) -> Iterator[Step]:
        yield chances(odds.spread(self._throw), self.rule)

    def _rolled(self, dice: list[Die]) -> Step:
        key = "nwod.dice.pool" if self.pool > 0 else "nwod.dice.no_pool"
        parts = [Joined([say("nwod.dice.bare"), self.pool]), *terms_of(self._throw)]
        who, secret = say(self.section), self.veiled()
        return Step(self.rule, key, dice=dice, secret=secret, who=who, parts=parts, pool=self.pool)

    def play(self) -> Play:
        label = say("nwod.pool.name")
        result, dice = yield from roll_dice(None, self._throw, "pool", label)
        yield self._rolled(dice)
        yield verdict(say(self.section), label, result, self.rule, secret=False)
