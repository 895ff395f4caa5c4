"""Games and puzzles."""

from collections.abc import Iterator
from typing import Literal, get_args

from pyrules.engine import Ask, Chart, Play, Rule, Text, say
from pyrules.nwod.base import odds
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.pools import Pool, dice_in_words, roll_pool
from pyrules.nwod.base.rolling import Rolling, roll_contest

rule = Rule("N4")

Pastime = Literal["chess", "puzzle", "bluffing"]


def _traits_for(who: Character, game: Pastime) -> tuple[str, str]:
    if game == "bluffing":
        return "intelligence", "empathy"
    if game == "puzzle" and who.sheet.dots("wits") >= who.sheet.dots("investigation"):
        return "intelligence", "wits"
    return "intelligence", "investigation"


def _pool_for(who: Character, game: Pastime) -> Pool:
    return Pool.of(who, *_traits_for(who, game))


@rule.action
class Games(Rolling):
    id = "nwod.games"
    section = "nwod.section.checks"

    contested: bool = False
    opponent: Character | None = None
    game: Pastime = "chess"

    def ask_opponent(self) -> Ask:
        others = filter(self.is_other, self.actor.neighbours if self.contested else ())
        return Ask(among=self.is_other, shown=self.contested, default=next(others, None))

    def ask_game(self) -> Ask:
        return Ask(submits=True)

    def title(self) -> Text:
        return say(f"nwod.value.{self.game}")

    def traits(self) -> tuple[str, str]:
        return _traits_for(self.actor, self.game)

    def rival(self) -> Character | None:
        return self.opponent

    def preview(self) -> Iterator[Chart]:
        known = self.opponent and self.world.viewer.controls(self.opponent.token)
        rival = self.opponent if known else None
        head = ["game", "traits", "dice", *(("win", "tie") if rival else ("chance",))]
        rows = [self._row(game, rival) for game in get_args(Pastime)]
        yield Chart([say(f"nwod.chart.{column}") for column in head], rows)

    def _row(self, game: Pastime, rival: Character | None) -> list[object]:
        pool = self.adjusted(_pool_for(self.actor, game))
        row = [say(f"nwod.value.{game}"), [each.why for each in pool.traits], dice_in_words(pool)]
        if not rival:
            return [*row, odds.reaching(1, pool.spread)]
        chances = odds.contest(pool.spread, self.rivals(_pool_for(rival, game)).spread)
        return [*row, chances.win, chances.tie]

    def play(self) -> Play:
        yield from self.pay()
        pool = self.adjusted(_pool_for(self.actor, self.game))
        if self.opponent:
            theirs = self.rivals(_pool_for(self.opponent, self.game))
            yield from roll_contest(pool, theirs, "game", self.title(), self.rule)
        else:
            yield from roll_pool(pool, "game", self.title(), self.rule)
