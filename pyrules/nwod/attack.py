"""N6: an attack, with fists or a weapon, on one target or a burst's several."""

from collections.abc import Iterator
from dataclasses import replace

from pyrules.engine import Chart, Json, Play, Step, Text, say
from pyrules.nwod import odds, traits
from pyrules.nwod.aiming import Aim, aim_bonus, banked_at, disturb
from pyrules.nwod.all_out import cannot_go_all_out
from pyrules.nwod.attack_form import AttackForm
from pyrules.nwod.blows import Blow, offer_to_apply
from pyrules.nwod.character import Character
from pyrules.nwod.damage import Hit, Weapon
from pyrules.nwod.defending import Defending
from pyrules.nwod.dice import Modifier, Pool, modifier
from pyrules.nwod.modifiers import ALL_OUT, BURSTS, OFF_HAND, Situation
from pyrules.nwod.sheet import Trait
from pyrules.nwod.strike import Strike
from pyrules.nwod.weapons import name_of


class Attack(AttackForm):
    id = "nwod.attack"
    rule = "N6"

    def _traits(self) -> tuple[Trait, Trait]:
        skill: Trait = "brawl" if self.arms.kind == "unarmed" else "weaponry"
        pools: dict[str, tuple[Trait, Trait]] = {
            "strike": ("strength", skill),
            "shoot": ("dexterity", "firearms"),
            "throw": ("dexterity", "athletics"),
            "touch": ("dexterity", skill),
        }
        return pools[self.style]

    def _aim(self) -> int:
        dots = self.dots_after_drawing(self.arms) if self.quick_aim else 0
        banked = banked_at(self.actor, self.target) if self.style == "shoot" else 0
        return aim_bonus(banked, dots, rests=False)

    def _situation(self, target: Character) -> Situation:
        if target is not self.target:
            mapped = self.on_the_map(target)
            return replace(
                mapped,
                range=self.others_range or mapped.range,
                concealment=self.others_concealment or mapped.concealment,
                own_concealment=self.own_concealment,
                shelter=mapped.shelter if self.others_shelter is None else self.others_shelter,
            )
        edited = (self.range, self.concealment, self.own_concealment, self.shelter, self.spared)
        return Situation(self.mapped.adjacent, self.prone, *edited)

    def _circumstances(self, target: Character, situation: Situation) -> Iterator[Modifier]:
        yield modifier("other", 0 if target is self.target else self.others_modifier)
        if self.armor_counts:
            armor = traits.armor(target.sheet, self.world.options, self.location)
            yield modifier("armor", -armor.general)
        if not self.world.plays("N8"):
            return
        yield modifier("all_out", ALL_OUT * self.all_out)
        yield Modifier(say(f"nwod.value.{self.fire}"), BURSTS[self.fire].dice)
        yield modifier("targets", -len(self.targets) if len(self.targets) > 1 else 0)
        yield modifier("off_hand", OFF_HAND * self.off_hand)
        yield from situation.modifiers()

    def _defending(self, target: Character, situation: Situation) -> Defending:
        defending = Defending.as_it_stands(target, self.actor)
        if self.style == "shoot":
            close = situation.adjacent and self.world.plays("N8")
            defending = replace(defending, applies=close, gun_size=self.arms.size)
        if target is not self.target:
            return defending
        return replace(
            defending, dodging=self.dodging, resists=self.resists, defense=self.target_defense
        )

    def _strike(self, target: Character, aim: int) -> Strike:
        """The aim and the Willpower go to the first target's roll."""
        first, situation = target is self.target, self._situation(target)
        pool = Pool.of(self.actor, *self._traits()).plus(modifier("aim", aim * first))
        pool = self.adjusted(pool.plus(*self._circumstances(target, situation)), heroic=first)
        hit = Hit(
            self.world.options,
            Weapon.of(self.arms),
            self.location,
            situation.shelter,
            bonus=self.damage_bonus,
            severity=self.severity,
            armor_stops_aggravated=self.armor_stops_aggravated,
        )
        daze = None if self.effect == "wound" else self.effect
        defending = self._defending(target, situation)
        return Strike(target, self.victim_of(target), self.arms, hit, pool, defending, daze)

    @property
    def _wounding(self) -> bool:
        return self.style != "touch" and self.world.plays("N9")

    def refusals(self) -> Iterator[Text]:
        yield from self.not_free_to_act()
        yield from self.lacks_vitae()
        yield from self.lacks_willpower()
        if self.all_out:
            yield from cannot_go_all_out(self.actor)
        if not self.arms.is_loaded:
            yield say("nwod.attack.no_rounds")
        if (most := BURSTS[self.fire].targets) and len(self.targets) > most:
            yield say("nwod.attack.too_many", limit=most)
        for target in self.targets:
            situation = self._situation(target)
            yield from self._cannot_get_at(target, situation)
            yield from self._defending(target, situation).refusals()

    def _cannot_get_at(self, target: Character, situation: Situation) -> Iterator[Text]:
        if not self.ranged:
            yield from self.out_of_reach(target)
        elif situation.range == "out_of_range" and self.world.plays("N8"):
            distance = self.world.length(self.actor.distance_to(target))
            yield say("nwod.attack.out_of_range", who=target, distance=distance)
        elif situation.concealment == "full" and not situation.shelter:
            yield say("nwod.attack.out_of_sight", who=target)

    def _opening(self, target: Character) -> Step:
        distance = self.world.length(self.actor.distance_to(target))
        told: Json = {"target": target, "weapon": name_of(self.arms), "distance": distance}
        return Step("N6", f"nwod.attack.{self.style}", who=self.actor, **told)

    def _rounds_left(self) -> Iterator[Step]:
        if self.style == "shoot" and (loaded := self.arms.ammunition) is not None:
            used = min(loaded, BURSTS[self.fire].rounds)
            yield Step("N8", "nwod.attack.rounds", secret=self.actor, used=used, left=loaded - used)

    def preview(self) -> Iterator[Step | Chart]:
        strikes = [self._strike(target, self._aim()) for target in self.targets]
        for strike in strikes:
            pool = strike.pool()
            yield self._opening(strike.target)
            yield from strike.notes()
            yield pool.step("N6")
            yield from strike.defending.preview()
            if strike.hit.shelter:
                yield Step("N9", "nwod.shelter.mark", durability=strike.hit.shelter)
            yield Step("N6", "core.chance", chance=odds.reaching(1, strike.defending.spread(pool)))
        yield from self._rounds_left()
        if self._wounding:
            yield from strikes[0].staking()
            yield strikes[0].chart()

    def play(self) -> Play:
        aim, blows = self._aim(), list[Blow]()
        yield from self.pay_vitae()
        yield from self.draw(self.arms)
        yield from self.pay_willpower()
        for target in self.targets:
            yield self._opening(target)
            yield from disturb(self.actor, target)
            strike = self._strike(target, aim)
            yield from strike.notes()
            # The first target's dice are not named for it, so that they outlast a change of target.
            name = "attack" if target is self.target else f"attack:{target.id}"
            label = say("nwod.attack.on", target=target)
            successes = yield from strike.defending.meet(strike.pool(), name, label, "N6")
            if successes and self._wounding:
                blows += yield from strike.land(successes)
            else:
                verdict = "touched" if successes else "missed"
                yield Step("N6", f"nwod.attack.{verdict}", tone="result", who=target)
        yield from self._rounds_left()
        self._use_up()
        yield from offer_to_apply(self.actor, blows)

    def _use_up(self) -> None:
        turn, weapon = self.actor.turn, self.arms
        turn.acted = True
        turn.all_out |= self.all_out
        turn.aimed |= self.quick_aim
        self.actor.forget(Aim)
        weapon.use_rounds(BURSTS[self.fire].rounds)
        if self.style == "throw" and weapon.quantity > 1:
            weapon.quantity -= 1
        elif self.style == "throw":
            weapon.equipped = False
