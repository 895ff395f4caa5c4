"""A burst adds dice and spends rounds. Each of several targets is rolled apart, with fewer."""

from typing import Literal, NamedTuple

from pydantic import Field

from pyrules.engine import Ask, Fields, Option, Text, say
from pyrules.nwod.base.actions import Affording
from pyrules.nwod.base.attack import BeforeAttack
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.pools import reason
from pyrules.nwod.base.sheet import Bonus
from pyrules.nwod.base.weapon_attack import Volley, WeaponAttack
from pyrules.nwod.rules.modifiers.switch import rule

Fire = Literal["single_shot", "short_burst", "medium_burst", "long_burst"]


class _Burst(NamedTuple):
    dice: int
    rounds: int
    targets: int | None


_BURSTS: dict[Fire, _Burst] = {
    "single_shot": _Burst(dice=0, rounds=1, targets=1),
    "short_burst": _Burst(dice=1, rounds=3, targets=1),
    "medium_burst": _Burst(dice=2, rounds=10, targets=3),
    "long_burst": _Burst(dice=3, rounds=20, targets=None),
}


@rule.fields(WeaponAttack, order=2)
class Bursts(Fields):
    fire: Fire = "single_shot"
    others: list[Character] = Field(default=[])
    others_modifier: Bonus = 0

    def ask_fire(self) -> Ask:
        options = [
            Option(fire, say(f"nwod.value.{fire}"), refusal=self._short_of(burst.rounds))
            for fire, burst in _BURSTS.items()
        ]
        return Ask(options, shown=self.action.arms.automatic and self.action.style == "shoot")

    def _short_of(self, rounds: int) -> Text | None:
        left = self.action.arms.ammunition
        short = left is not None and 0 < left < rounds
        return say("nwod.attack.few_rounds", needed=rounds, left=left) if short else None

    def ask_others(self) -> Ask:
        return Ask(
            among=lambda other: self.action.is_other(other) and other is not self.action.target,
            shown=_BURSTS[self.fire].targets != 1,
        )

    def ask_others_modifier(self) -> Ask:
        return Ask(shown=bool(self.others), folded=True)

    @property
    def targets(self) -> int:
        return len({self.action.target, *self.others}) if self.others else 1


@rule.on(Volley)
def fire_it(volley: Volley) -> None:
    form = Bursts.of(volley.world)
    volley.fire(_BURSTS[form.fire].rounds, form.others)


@rule.on(Affording)
def limit_the_targets(asked: Affording) -> None:
    form = Bursts.of(asked.world)
    if (most := _BURSTS[form.fire].targets) and form.targets > most:
        asked.refuse(say("nwod.attack.too_many", limit=most))


@rule.on(BeforeAttack)
def add_dice(attack: BeforeAttack) -> None:
    form = Bursts.of(attack.world)
    attack.add_dice(_BURSTS[form.fire].dice, say(f"nwod.value.{form.fire}"))
    if form.targets > 1:
        attack.add_dice(-form.targets, reason("targets"))
    if not attack.first:
        attack.add_dice(form.others_modifier, reason("other"))
