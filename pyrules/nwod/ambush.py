"""N5: an ambush, or any other stealthy attack."""

from pydantic import Field

from pyrules.engine import Ask, Play, Step, say
from pyrules.nwod.character import Character
from pyrules.nwod.dice import Pool, roll_pool
from pyrules.nwod.initiative import Gathering, join_fight, yet_to_roll
from pyrules.nwod.rounds import begin_round

_PLAYERS = "party"


class Ambush(Gathering):
    """It goes on to Initiative for whoever has not rolled it."""

    id = "nwod.ambush"
    rule = "N5"

    ambushers: list[Character] = Field(default_factory=list)

    def ask_ambushers(self) -> Ask:
        hidden = [who for who in self.creatures if who.token.hidden]
        party = (who for who in self.creatures if who.token.side == _PLAYERS)
        prey = next(party, self.creatures[0] if self.creatures else None)
        return Ask(
            default=hidden or [who for who in self.creatures if prey and who.is_enemy_of(prey)]
        )

    def _stealth(self) -> Pool:
        """Several are as quiet as the clumsiest of them."""
        pools = (Pool.of(who, "dexterity", "stealth") for who in self.ambushers)
        return min(pools, key=lambda pool: pool.size)

    def _wariness(self) -> list[Pool]:
        others = [who for who in self.creatures if who not in self.ambushers and not who.is_down]
        victims = [who for who in others if any(map(who.is_enemy_of, self.ambushers))]
        return [Pool.of(who, "wits", "composure") for who in victims or others]

    def preview(self) -> list[Step]:
        if not self.ambushers:
            return [Step("N5", "nwod.ambush.two_sides")]
        return [pool.step("N5") for pool in (self._stealth(), *self._wariness())]

    def play(self) -> Play:
        surprised, under_way = [], self.is_under_way()
        if self.ambushers:
            stealth = yield from roll_pool(self._stealth(), "stealth", self.title(), "N5")
            for pool in self._wariness():
                noticed = yield from roll_pool(pool, "notice", say("nwod.ambush.notice"), "N5")
                if noticed.successes < stealth.successes:
                    surprised.append(pool.who)
        key = "nwod.ambush.surprised" if surprised else "nwod.ambush.noticed"
        yield Step("N5", key, tone="result", who=surprised)
        everyone = dict.fromkeys([*self.creatures, *self.ambushers])
        combat = yield from join_fight(self.world, yet_to_roll(self.world, everyone))
        for who in surprised:
            who.turn.surprised = True
        if not under_way:
            yield from begin_round(self.world, combat)


class AmbushFromTracker(Ambush):
    id = "nwod.tracker_ambush"
    place = "tracker"

    def listed(self) -> bool:
        return not self.is_under_way() and any(self.world.creatures())
