"""The form of an attack: whom, with what and how, then whatever the map has filled in."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from pydantic import Field

from pyrules.engine import Ask, Option, Text, say, signed
from pyrules.model import Id
from pyrules.nwod.aiming import banked_at, likely_target
from pyrules.nwod.character import Character, NwodAction
from pyrules.nwod.checks import Rolled
from pyrules.nwod.concealment import Grade, Partly
from pyrules.nwod.defending import braced_for
from pyrules.nwod.human_shield import shield_of
from pyrules.nwod.intent import Intent
from pyrules.nwod.locations import EYE_OR_TEMPLE, Place, Severity
from pyrules.nwod.modifiers import BURSTS, CALLED_SHOT, Band, Fire, Situation
from pyrules.nwod.sheet import Bonus, Gear, Rating
from pyrules.nwod.turn import Resistance
from pyrules.nwod.weapons import BARE_HANDS, MayDraw, at_hand, option_for, wielded

Style = Literal["strike", "shoot", "throw", "touch"]


class Targeted(NwodAction):
    target: Character

    def ask_target(self) -> Ask:
        nobody = say("nwod.refusal.nobody")
        return Ask(among=self.is_other, default=likely_target(self), empty=nobody)

    def ask_resists(self) -> Ask:
        """For the field of that name, which each action puts in its own place on the form."""
        theirs = self.world.viewer.controls(self.target.token) and self.world.plays("N8")
        return Ask(default=braced_for(self.target), shown=theirs, folded=True)


class Armed(MayDraw, Targeted):
    """What the attacker chooses."""

    weapon: Id
    style: Style = "strike"
    fire: Fire = "single_shot"
    others: list[Character] = Field(default_factory=list)
    location: Place = "unaimed"
    effect: Literal["wound", "stunned", "blind"] = "wound"
    quick_aim: bool = False
    all_out: bool = False

    @property
    def arms(self) -> Gear:
        return wielded(self.actor, self.weapon)

    @property
    def ranged(self) -> bool:
        return self.style in {"shoot", "throw"}

    @property
    def targets(self) -> list[Character]:
        return [*dict.fromkeys([self.target, *self.others])]

    def victim_of(self, target: Character) -> Character:
        """A shot at someone behind a human shield hits the shield."""
        shield = shield_of(target) if self.ranged else None
        return shield if shield and shield is not self.actor else target

    def ask_weapon(self) -> Ask:
        weapons = [*at_hand(self.actor), wielded(self.actor, BARE_HANDS)]
        options = [option_for(weapon, self.too_slow_for(weapon)) for weapon in weapons]
        return Ask(options=options, default=max(weapons, key=self._suitability).id)

    def _suitability(self, weapon: Gear) -> tuple[bool, ...]:
        close = self.actor.is_next_to(self.target)
        aimed = self.actor.recall(Intent).plan == "aim" or banked_at(self.actor, self.target) > 0
        return (
            not self.too_slow_for(weapon),
            not (self.actor.turn.all_out and weapon.shoots),
            close or weapon.shoots or weapon.thrown,
            weapon.is_loaded,
            aimed and weapon.shoots,
            weapon.equipped,
            weapon.id != BARE_HANDS,
            close != weapon.shoots,
        )

    def ask_style(self) -> Ask:
        styles = ["shoot"] if self.arms.shoots else ["strike", "touch"]
        if self.arms.thrown and not self.arms.shoots:
            styles.insert(1 if self.actor.is_next_to(self.target) else 0, "throw")
        options = [Option(style, say(f"nwod.value.{style}")) for style in styles]
        return Ask(options, default=styles[0], shown=len(styles) > 1, folded="throw" not in styles)

    def ask_fire(self) -> Ask:
        options = [
            Option(fire, say(f"nwod.value.{fire}"), refusal=next(self._short_of(b.rounds), None))
            for fire, b in BURSTS.items()
        ]
        automatic = self.arms.automatic and self.style == "shoot" and self.world.plays("N8")
        return Ask(options, shown=automatic)

    def _short_of(self, rounds: int) -> Iterator[Text]:
        left = self.arms.ammunition
        if left is not None and 0 < left < rounds:
            yield say("nwod.attack.few_rounds", needed=rounds, left=left)

    def ask_others(self) -> Ask:
        return Ask(
            among=lambda other: self.is_other(other) and other is not self.target,
            shown=BURSTS[self.fire].targets != 1,
        )

    def ask_location(self) -> Ask:
        options = [
            Option(place, say(f"nwod.value.{place}"), self._cost(dice))
            for place, dice in CALLED_SHOT.items()
        ]
        return Ask(options)

    def _cost(self, dice: int) -> Text | None:
        counted = dice and self.world.plays("N8")
        return say("nwod.attack.dice", modifier=signed(dice)) if counted else None

    def ask_effect(self) -> Ask:
        there = self.location in EYE_OR_TEMPLE and self.style != "touch" and self.world.plays("N10")
        return Ask(shown=there and not self.victim_of(self.target).sheet.vampire)

    def ask_quick_aim(self) -> Ask:
        dots = self.dots_after_drawing(self.arms)
        possible = self.style == "shoot" and dots > 0 and not self.actor.turn.aim_spoiled
        return Ask(shown=possible, default=possible)

    def ask_all_out(self) -> Ask:
        possible = self.style == "strike" and self.world.plays("N8")
        return Ask(shown=possible, default=possible and self.actor.turn.all_out)


class AttackForm(Rolled, Armed):
    """The circumstances are the first target's. A burst's others take the map's, unless set."""

    range: Band = "short_range"
    concealment: Grade = "in_the_open"
    own_concealment: Partly = "in_the_open"
    shelter: Rating = 0
    prone: bool = False
    spared: list[Character] = Field(default_factory=list)
    others_range: Band | None = None
    others_concealment: Grade | None = None
    others_shelter: Rating | None = None
    others_modifier: Bonus = 0
    off_hand: bool = False
    target_defense: Rating | None = None
    dodging: bool = False
    resists: Resistance = "no_willpower"
    armor_counts: bool = False
    damage_bonus: Rating = 0
    severity: Severity | None = None
    armor_stops_aggravated: bool = False

    def on_the_map(self, target: Character) -> Situation:
        if self.ranged:
            return Situation.of_shot(self.actor, target, self.arms, self.targets)
        return Situation.in_melee(target)

    @cached_property
    def mapped(self) -> Situation:
        return self.on_the_map(self.target)

    def _of_shot(self, default: object, *, folded: bool = True) -> Ask:
        return Ask(default=default, shown=self.ranged and self.world.plays("N8"), folded=folded)

    def _of_storyteller(self, *, shown: bool = True) -> Ask:
        wounding = self.style != "touch" and self.world.plays("N9")
        return Ask(shown=shown and wounding and self.world.viewer.gm, folded=True)

    def ask_range(self) -> Ask:
        return self._of_shot(self.mapped.range, folded=False)

    def ask_concealment(self) -> Ask:
        return self._of_shot(self.mapped.concealment, folded=False)

    def ask_own_concealment(self) -> Ask:
        return self._of_shot(self.mapped.own_concealment)

    def ask_shelter(self) -> Ask:
        matters = self.mapped.shelter or self.concealment == "full"
        return Ask(default=self.mapped.shelter, shown=self.world.plays("N9"), folded=not matters)

    def ask_prone(self) -> Ask:
        return Ask(default=self.mapped.prone, shown=self.world.plays("N8"), folded=True)

    def ask_spared(self) -> Ask:
        return self._of_shot([*self.mapped.spared])

    def _of_others(self) -> Ask:
        return Ask(shown=bool(self.others), folded=True)

    def ask_others_range(self) -> Ask:
        return self._of_others()

    def ask_others_concealment(self) -> Ask:
        return self._of_others()

    def ask_others_shelter(self) -> Ask:
        return self._of_others()

    def ask_others_modifier(self) -> Ask:
        return self._of_others()

    def ask_off_hand(self) -> Ask:
        return Ask(shown=self.world.plays("N8"), folded=True)

    def ask_target_defense(self) -> Ask:
        return Ask(folded=True)

    def ask_dodging(self) -> Ask:
        return Ask(default=self.target.turn.dodging, shown=self.world.plays("N7"), folded=True)

    def ask_armor_counts(self) -> Ask:
        return Ask(shown=self.style == "touch" and self.world.plays("N11"))

    def ask_damage_bonus(self) -> Ask:
        return self._of_storyteller()

    def ask_severity(self) -> Ask:
        return self._of_storyteller()

    def ask_armor_stops_aggravated(self) -> Ask:
        return self._of_storyteller(shown=self.arms.aggravated or self.severity == "aggravated")
