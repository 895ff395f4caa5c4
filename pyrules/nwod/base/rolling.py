"""What the form of every roll has."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pyrules.engine import Ask, Option, Play, Step, Text, say
from pyrules.nwod.base import odds
from pyrules.nwod.base.actions import NwodAction
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.pools import ChangesDice, Pool, modifier, roll_pool, storyteller_rolls
from pyrules.nwod.base.sheet import Bonus
from pyrules.nwod.base.throw import EXCEPTIONAL

Again = Literal[10, 9, 8, None]


def ask_again() -> Ask:
    options = [Option(face, str(face)) for face in (10, 9, 8)]
    return Ask([*options, Option(None, say("nwod.dice.never"))], folded=True)


class Rolling(NwodAction):
    """An action that rolls the actor's pool."""

    modifier: Bonus = 0
    again: Again = 10
    rote: bool = False

    def ask_modifier(self) -> Ask:
        return Ask(folded=True)

    def ask_again(self) -> Ask:
        return ask_again()

    def ask_rote(self) -> Ask:
        return Ask(folded=True)

    def veiled(self) -> bool:
        return storyteller_rolls(self.world)

    def refusals(self) -> Iterator[Text]:
        return self.cannot_pay()

    def traits(self) -> Sequence[str]:
        """The traits that the actor rolls."""
        return ()

    def rival(self) -> Character | None:
        """Whoever rolls against the actor."""
        return None

    def resister(self) -> Character | None:
        """Whoever's trait is subtracted from the pool."""
        return None

    def adjusted(self, pool: Pool, *, first: bool = True) -> Pool:
        """One of the actor's pools, with all that the form adds to it."""
        effort = self.world.before(Effort(self, pool.who, first))
        pool = pool.plus(*effort.dice, modifier("other", self.modifier))
        return replace(pool, again=self.again, rote=self.rote)

    def rivals(self, pool: Pool) -> Pool:
        """The rival's pool, with all that the form adds to it."""
        return pool.plus(*self.world.before(Effort(self, pool.who, first=True)).dice)


@dataclass
class Effort(ChangesDice):
    """A rule adds the dice that its fields on a roll's form buy."""

    action: Rolling
    character: Character
    """The actor, or its rival."""
    first: bool
    """False for the later rolls of a burst or an extended action."""

    @property
    def is_actors(self) -> bool:
        return self.character is self.action.actor


def chances(spread: Sequence[float], rule: str | None) -> Step:
    success, exceptional = odds.reaching(1, spread), odds.reaching(EXCEPTIONAL, spread)
    return Step(rule, "nwod.dice.odds", chance=success, exceptional=exceptional)


def contest_preview(mine: Pool, theirs: Pool, rule: str | None) -> Iterator[Step]:
    """Both pools and the odds between them. A player sees only the pools of their own."""
    yield from mine.preview(rule)
    if not mine.who.world.viewer.controls(theirs.who.token):
        yield chances(mine.spread, rule)
        return
    yield from theirs.preview(rule)
    win, tie, lose = odds.contest(mine.spread, theirs.spread)
    yield Step(rule, "nwod.contest.odds", win=win, tie=tie, lose=lose)


def roll_contest(mine: Pool, theirs: Pool, name: str, label: Text, rule: str | None) -> Play:
    """Roll both pools, and say who has more successes."""
    own = (yield from roll_pool(mine, name, label, rule)).successes
    other = (yield from roll_pool(theirs, name, label, rule)).successes
    if own == other:
        yield Step(rule, "nwod.games.drawn", tone="result")
    else:
        winner = mine.who if own > other else theirs.who
        yield Step(rule, "nwod.games.won", tone="result", who=winner)
