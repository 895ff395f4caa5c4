"""An attack with fists or a weapon on one target: its odds at each location, and its damage."""

from dataclasses import dataclass
from fractions import Fraction

from pyrules.engine import Asking, Chart, say
from pyrules.nwod.base import odds
from pyrules.nwod.base.attack import AttackHit, BeforeAttack, spread_after_dodge
from pyrules.nwod.base.damage import BeforeDamage, outcome, steps, working
from pyrules.nwod.base.health import Blow, taken
from pyrules.nwod.base.locations import HitLocation
from pyrules.nwod.base.pools import ChangesDice, Pool, TakesNotes, dice_in_words
from pyrules.nwod.base.wounds import Damage, in_words

AIMED_AT: tuple[HitLocation, ...] = (
    "unaimed", "torso", "arm", "leg", "head", "heart", "hand", "eye", "temple",
)  # fmt: skip
_TOO_RARE_TO_SHOW = 1e-7


@dataclass
class CalledShot(ChangesDice):
    """What does it cost to aim at this location?"""

    location: HitLocation


@dataclass(frozen=True)
class Strike:
    attack: BeforeAttack
    uncalled: Pool
    """The whole pool but for the called shot."""

    def pool_at(self, location: HitLocation) -> Pool:
        return self.uncalled.plus(*self.attack.world.before(CalledShot(location)).dice)

    def hit_at(self, location: HitLocation) -> BeforeDamage:
        attack = self.attack
        return attack.world.before(
            BeforeDamage(
                attack.victim,
                attack.weapon,
                attack.style,
                location,
                attack.attacker,
                attack.shelter,
            )
        )

    @property
    def wounds(self) -> bool:
        return self.attack.style != "touch" and self.hit_at(self.attack.location).wounds

    def chance_at(self, location: HitLocation, successes: int = 1) -> Fraction:
        return odds.reaching(successes, spread_after_dodge(self.attack, self.pool_at(location)))

    def chart(self) -> Chart:
        """The dice, the chance to hit and the wounds to expect, for every location."""
        head = [say(f"nwod.chart.{column}") for column in ("place", "dice", "to_hit", "wounds")]
        return Chart(head, [*map(self._row, AIMED_AT)], AIMED_AT.index(self.attack.location))

    def _row(self, location: HitLocation) -> list[object]:
        pool, hit = self.pool_at(location), self.hit_at(location)
        spread = spread_after_dodge(self.attack, pool)
        expected = [0.0] * len(Damage._fields)
        for successes, chance in enumerate(spread):
            if chance >= _TOO_RARE_TO_SHOW:
                for severity, points in enumerate(outcome(working(hit, successes))):
                    expected[severity] += chance * points
        wounds = in_words([round(points, 2) for points in expected], "chart")
        return [
            say(f"nwod.value.{location}"),
            dice_in_words(pool),
            odds.reaching(1, spread),
            wounds,
        ]

    def land(self, successes: int) -> Asking[list[Blow]]:
        """Work out the damage on the card, and give the blows to apply."""
        hit = self.hit_at(self.attack.location)
        stages = working(hit, successes)
        yield from steps(stages, hit.victim)
        yield taken(hit.victim, outcome(stages), stages[0].rule)
        landed = AttackHit(self.attack, hit, successes, Blow.to(hit.victim, outcome(stages)))
        yield from hit.world.after(landed)
        return [landed.blow, *landed.further]


@dataclass
class StrikePreview(TakesNotes):
    """The attack's form is showing the odds against its first target."""

    strike: Strike
