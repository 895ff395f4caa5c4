"""N4: games and puzzles."""

from collections.abc import Iterator
from typing import Literal, get_args

from pyrules.engine import Ask, Chart, Play, Step, Text, say
from pyrules.nwod import odds
from pyrules.nwod.character import Character
from pyrules.nwod.checks import Rolled
from pyrules.nwod.dice import Pool, roll_pool

Pastime = Literal["chess", "puzzle", "bluffing"]


def pool_for(who: Character, game: Pastime) -> Pool:
    if game == "bluffing":
        return Pool.of(who, "intelligence", "empathy")
    if game == "puzzle" and who.sheet.dots("wits") >= who.sheet.dots("investigation"):
        return Pool.of(who, "intelligence", "wits")
    return Pool.of(who, "intelligence", "investigation")


class Games(Rolled):
    id = "nwod.games"
    rule = "N4"
    section = "nwod.section.checks"

    contested: bool = False
    opponent: Character | None = None
    game: Pastime = "chess"

    def ask_contested(self) -> Ask:
        return Ask(folded=True)

    def ask_opponent(self) -> Ask:
        nearest = next(iter(self.actor.neighbours), None) if self.contested else None
        return Ask(shown=self.contested, default=nearest)

    def ask_game(self) -> Ask:
        return Ask(submits=True)

    def title(self) -> Text:
        return say(f"nwod.value.{self.game}")

    def refusals(self) -> Iterator[Text]:
        return self.lacks_willpower()

    def preview(self) -> Iterator[Chart]:
        rows = []
        for game in get_args(Pastime):
            pool = self.adjusted(pool_for(self.actor, game))
            traits, chance = [t.why for t in pool.traits], odds.reaching(1, pool.spread)
            rows.append([say(f"nwod.value.{game}"), traits, pool.dice_in_words, chance])
        yield Chart([say(f"nwod.chart.{h}") for h in ("game", "traits", "dice", "chance")], rows)

    def play(self) -> Play:
        yield from self.pay_willpower()
        pool = self.adjusted(pool_for(self.actor, self.game))
        mine = yield from roll_pool(pool, "game", self.title(), "N4")
        if not self.opponent:
            return
        theirs = yield from roll_pool(
            pool_for(self.opponent, self.game), "game", self.title(), "N4"
        )
        if mine.successes == theirs.successes:
            yield Step("N4", "nwod.games.drawn", tone="result")
        else:
            winner = self.actor if mine.successes > theirs.successes else self.opponent
            yield Step("N4", "nwod.games.won", tone="result", who=winner)
