"""The action of attacking with fists or a weapon. Rules add the rest of its form."""

from collections.abc import Iterator
from typing import Literal

from pyrules.engine import Ask, Asking, Before, Chart, Option, Play, Step, Text, say, signed
from pyrules.model import Id
from pyrules.nwod.base.actions import Intending, spend_action
from pyrules.nwod.base.attack import (
    Attacking,
    BeforeAttack,
    Targeted,
    defense_dice,
    preview_attack,
    roll_attack,
)
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.defense import defense_of
from pyrules.nwod.base.distance import has_map
from pyrules.nwod.base.health import Blow, offer_to_apply
from pyrules.nwod.base.locations import HitLocation
from pyrules.nwod.base.pools import Pool
from pyrules.nwod.base.sheet import Gear, Rating
from pyrules.nwod.base.strike import AIMED_AT, CalledShot, Strike, StrikePreview
from pyrules.nwod.base.weapons import (
    BARE_HANDS,
    at_hand,
    bare_hands,
    draw,
    is_slow_to_draw,
    name_of,
    option_for,
    wielded,
)


class Volley(Before):
    """How many rounds does the attack fire, and at whom besides its first target?"""

    def fire(self, rounds: int, others: list[Character]) -> None:
        self.modify("rounds", rounds)
        self.modify("others", others)


class WeaponAttack(Attacking):
    """An attack with fists or a weapon. A rule subclasses it to say which `traits` it rolls."""

    suggested_if_refused = True

    weapon: Id
    style: Literal["strike", "shoot", "throw", "touch"] = "strike"
    location: HitLocation = "unaimed"
    target_defense: Rating | None = None

    @property
    def arms(self) -> Gear:
        return wielded(self.actor, self.weapon)

    @property
    def ranged(self) -> bool:
        return self.style in {"shoot", "throw"}

    @property
    def targets(self) -> list[Character]:
        others = self.world.before(Volley()).latest("others", ())
        return [*dict.fromkeys([self.target, *others])]

    def ask_weapon(self) -> Ask:
        weapons = [*at_hand(self.actor), bare_hands()]
        options = [option_for(self.actor, weapon) for weapon in weapons]
        return Ask(options, default=best_weapon(self.actor, self.target, weapons).id)

    def ask_style(self) -> Ask:
        styles = ["shoot"] if self.arms.shoots else ["strike", "touch"]
        if self.arms.thrown and not self.arms.shoots:
            styles.insert(0 if any(self.out_of_reach(self.target)) else 1, "throw")
        options = [Option(style, say(f"nwod.value.{style}")) for style in styles]
        return Ask(options, default=styles[0], shown=len(styles) > 1, folded="throw" not in styles)

    def ask_location(self) -> Ask:
        options = [
            Option(location, say(f"nwod.value.{location}"), self._cost_of(location))
            for location in AIMED_AT
        ]
        return Ask(options)

    def _cost_of(self, location: HitLocation) -> Text | None:
        dice = sum(each.dice for each in self.world.before(CalledShot(location)).dice)
        return say("nwod.attack.dice", modifier=signed(dice)) if dice else None

    def ask_target_defense(self) -> Ask:
        return Ask(folded=True)

    def attack_on(self, target: Character) -> BeforeAttack:
        defense, first = defense_of(target, self.actor), target is self.target
        return self.world.before(
            BeforeAttack(self.actor, target, self.arms, self.style, defense, self.location, first)
        )

    def _strike(self, target: Character) -> Strike:
        attack = self.attack_on(target)
        pool = Pool.of(self.actor, *self.traits()).plus(*attack.dice)
        defense = defense_dice(attack, self.target_defense if attack.first else None)
        return Strike(attack, self.adjusted(pool, first=attack.first).plus(*defense))

    def refusals(self) -> Iterator[Text]:
        yield from self.not_free_to_act()
        yield from self.cannot_pay()
        if not self.arms.is_loaded:
            yield say("nwod.attack.no_rounds")
        for attack in map(self.attack_on, self.targets):
            yield from attack.refusals
            if not self.ranged:
                yield from self.out_of_reach(attack.target)
            elif attack.out_of_sight and not attack.shelter:
                yield say("nwod.attack.out_of_sight", who=attack.target)

    def _opening(self, target: Character) -> Iterator[Step]:
        key, distance = f"nwod.attack.{self.style}", None
        if has_map(self.world):
            distance = self.world.length(self.actor.distance_to(target))
        elif self.ranged:
            key += "_unmeasured"
        weapon = name_of(self.arms)
        yield Step(self.rule, key, who=self.actor, target=target, weapon=weapon, distance=distance)

    @property
    def _rounds(self) -> int:
        return int(self.world.before(Volley()).latest("rounds", 1))

    def _rounds_left(self) -> Iterator[Step]:
        if self.style == "shoot" and (loaded := self.arms.ammunition) is not None:
            used = min(loaded, self._rounds)
            yield Step(None, "nwod.attack.rounds", secret=self.actor, used=used, left=loaded - used)

    def preview(self) -> Iterator[Step | Chart]:
        strikes = [*map(self._strike, self.targets)]
        for strike in strikes:
            yield from self._opening(strike.attack.target)
            yield from preview_attack(strike.attack, strike.pool_at(self.location), self.rule)
        yield from self._rounds_left()
        if strikes[0].wounds:
            yield from self.world.before(StrikePreview(strikes[0])).notes
            yield strikes[0].chart()

    def play(self) -> Play:
        yield from self.pay()
        yield from draw(self.actor, self.arms)
        blows: list[Blow] = []
        for target in self.targets:
            blows += yield from self._attack(target)
        yield from self._rounds_left()
        self._use_up(self.arms)
        yield from spend_action(self.actor)
        yield from offer_to_apply(self.actor, blows)

    def _attack(self, target: Character) -> Asking[list[Blow]]:
        yield from self._opening(target)
        if self.location != "unaimed":
            yield Step(self.rule, "nwod.attack.called", location=say(f"nwod.value.{self.location}"))
        yield from self.world.after(Targeted(self.actor, target))
        strike = self._strike(target)
        # The first target's dice are not named for it, so that they outlast a change of target.
        name = "attack" if target is self.target else f"attack:{target.id}"
        pool, label = strike.pool_at(self.location), say("nwod.attack.on", target=target)
        successes = yield from roll_attack(strike.attack, pool, name, label, self.rule)
        if successes and strike.wounds:
            return (yield from strike.land(successes))
        verdict = "touched" if successes else "missed"
        yield Step(self.rule, f"nwod.attack.{verdict}", tone="result", who=target)
        return []

    def _use_up(self, weapon: Gear) -> None:
        weapon.use_rounds(self._rounds)
        if self.style == "throw" and weapon.quantity > 1:
            weapon.quantity -= 1
        elif self.style == "throw":
            weapon.equipped = False


def best_weapon(who: Character, target: Character, weapons: list[Gear]) -> Gear:
    """The weapon that the form starts with. Each test counts for more than those after it."""
    close = who.is_next_to(target) if has_map(who.world) else None
    means_to_shoot = who.world.before(Intending(who)).shoots

    def suitability(weapon: Gear) -> tuple[bool, ...]:
        return (
            not is_slow_to_draw(who, weapon),
            not (who.turn.all_out and weapon.shoots),
            close is not False or weapon.shoots or weapon.thrown,
            weapon.is_loaded,
            means_to_shoot and weapon.shoots,
            weapon.equipped,
            weapon.id != BARE_HANDS,
            close != weapon.shoots,
        )

    return max(weapons, key=suitability)
