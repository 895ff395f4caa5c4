"""One attack on one target: its pool, its odds, and the blows that it lands."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from pyrules.engine import Asking, Chart, Step, say
from pyrules.nwod import damage, odds
from pyrules.nwod.blows import STAKE, Blow, can_stake, knocks_out, taken
from pyrules.nwod.character import Character
from pyrules.nwod.damage import Body, Hit, outcome
from pyrules.nwod.defending import Defending
from pyrules.nwod.dice import Modifier, Pool, modifier
from pyrules.nwod.forecast import forecast, successes_needed
from pyrules.nwod.human_shield import passing_through, unaimed
from pyrules.nwod.locations import EYE_OR_TEMPLE, Place
from pyrules.nwod.modifiers import CALLED_SHOT
from pyrules.nwod.sheet import Gear
from pyrules.nwod.wounds import in_words


@dataclass(frozen=True)
class Strike:
    target: Character
    victim: Character
    """The target, or its human shield."""
    weapon: Gear
    hit: Hit
    uncalled: Pool
    """The pool before the called shot and the target's Defense."""
    defending: Defending
    daze: Literal["stunned", "blind"] | None = None

    @cached_property
    def _resisted(self) -> list[Modifier]:
        return [*self.defending.modifiers()]

    def pool(self, place: Place | None = None) -> Pool:
        place = place or self.hit.place
        dice = CALLED_SHOT[place] if self.target.world.plays("N8") else 0
        called = modifier("called_shot", dice, place=say(f"nwod.value.{place}"))
        return self.uncalled.plus(called, *self._resisted)

    def hit_at(self, place: Place) -> Hit:
        dazing = bool(self.daze) and place in EYE_OR_TEMPLE and not self.victim.sheet.vampire
        return replace(self.hit, place=place, dazing=dazing)

    def notes(self) -> Iterator[Step]:
        if self.victim is not self.target:
            yield Step("N13", "nwod.attack.shielded", who=self.target, shield=self.victim)

    def chart(self) -> Chart:
        """Every place that could be aimed at."""
        rows = []
        for place in CALLED_SHOT:
            pool, body = self.pool(place), Body.of(self.victim, place)
            to_hit, wounds = forecast(self.hit_at(place), body, self.defending.spread(pool))
            expected = in_words([round(points, 2) for points in wounds], "chart")
            rows.append([say(f"nwod.value.{place}"), pool.dice_in_words, to_hit, expected])
        head = [say(f"nwod.chart.{column}") for column in ("place", "dice", "to_hit", "wounds")]
        return Chart(head, rows, [*CALLED_SHOT].index(self.hit.place))

    def staking(self) -> Iterator[Step]:
        if not can_stake(self.weapon, self.victim):
            return
        needed = successes_needed(self.hit_at("heart"), Body.of(self.victim, "heart"), STAKE)
        if needed:
            chance = odds.reaching(needed, self.defending.spread(self.pool("heart")))
            yield Step("N13", "nwod.attack.to_stake", successes=needed, chance=chance)

    def land(self, successes: int) -> Asking[list[Blow]]:
        victim, hit = self.victim, self.hit_at(self.hit.place)
        body = Body.of(victim, hit.place)
        stages = hit.working(successes, body)
        harm = outcome(stages)
        yield from damage.steps(stages, victim)
        yield taken(victim, harm)
        blow = Blow.to(victim, harm)
        if hit.shelter <= hit.weapon.damage:
            blow.knockout = knocks_out(hit, victim, successes, harm)
            blow.dazed = self.daze if hit.dazing else None
        blow.staked = (
            can_stake(self.weapon, victim) and hit.place == "heart" and harm.total >= STAKE
        )
        if victim is self.target:
            return [blow]
        through = passing_through(hit, successes, body, victim.sheet.attributes.stamina)
        onward = [*unaimed(hit).into(Body.of(self.target, "unaimed"), outcome(through))]
        harm = outcome([*through, *onward])
        yield from damage.steps(through, victim)
        yield from damage.steps(onward, self.target)
        yield taken(self.target, harm)
        return [blow, Blow.to(self.target, harm)]
