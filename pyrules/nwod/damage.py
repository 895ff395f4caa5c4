"""N9: from successes to wounds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from pyrules.engine import Joined, Json, Step, say
from pyrules.nwod import traits
from pyrules.nwod.armor import Armor
from pyrules.nwod.locations import VITALS, Injury, Place, Severity, WeaponKind, injury
from pyrules.nwod.options import NwodOptions
from pyrules.nwod.resilience import withstand
from pyrules.nwod.sheet import Gear
from pyrules.nwod.wounds import Damage

if TYPE_CHECKING:
    from pyrules.nwod.character import Character


class Weapon(NamedTuple):
    kind: WeaponKind = "unarmed"
    damage: int = 0
    piercing: int = 0
    aggravated: bool = False

    @classmethod
    def of(cls, item: Gear) -> "Weapon":
        kind: WeaponKind = "blunt" if item.kind in ("armor", "other") else item.kind
        return cls(kind, item.damage, item.piercing, item.aggravated)


class Body(NamedTuple):
    """What a hit meets. `armor` is that over the place hit."""

    vampire: bool = False
    resilience: int = 0
    armor: Armor = Armor()

    @classmethod
    def of(cls, who: "Character", place: Place) -> "Body":
        sheet = who.sheet
        resilience = sheet.resilience if sheet.resilience_on else 0
        return cls(sheet.vampire, resilience, traits.armor(sheet, who.world.options, place))


class Stage(NamedTuple):
    """One step of the working, with the damage that is left after it."""

    rule: str
    name: str
    left: Damage
    details: dict[str, object]

    def step(self, about: "Character | None" = None) -> Step:
        told: Json = {**self.details, "left": self.left}
        return Step(self.rule, f"nwod.damage.{self.name}", secret=about or False, **told)


@dataclass(frozen=True)
class Hit:
    """Everything about a hit but its successes and whom it lands on."""

    options: NwodOptions
    weapon: Weapon
    place: Place = "unaimed"
    shelter: int = 0
    whole_rating: bool = False
    """In a grapple a weapon adds all of its rating."""
    dazing: bool = False
    """At the eye or temple, to stun or blind: the damage is the head's."""
    bonus: int = 0
    severity: Severity | None = None
    armor_stops_aggravated: bool = False

    def dealt(self, successes: int, *, vampire: bool) -> Iterator[Stage]:
        """The amount, its type, and what shelter leaves of it."""
        rating = self.weapon.damage
        toll = int(rating > 0 and self.options.weapon_ratings == "1e" and not self.whole_rating)
        severity, for_the_place = self._injury(vampire)
        amount = successes + rating - toll
        terms: list[object] = [successes, *(("+", rating) if rating else ()), *("−", 1) * toll]
        yield Stage("N9", "amount", Damage.of(amount, severity), {"sum": Joined(terms)})
        if for_the_place:
            amount += for_the_place
            details = {"place": say(f"nwod.value.{self.place}"), "bonus": for_the_place}
            yield Stage("N10", "place", Damage.of(amount, severity), details)
        if self.bonus:
            amount += self.bonus
            yield Stage("N9", "raised", Damage.of(amount, severity), {"bonus": self.bonus})
        if self.shelter > rating:
            yield Stage("N9", "stopped", Damage(), {"durability": self.shelter, "rating": rating})
        elif self.shelter:
            left = Damage.of(max(0, amount - self.shelter), severity)
            yield Stage("N9", "shelter", left, {"durability": self.shelter})

    def through_armor(self, damage: Damage, worn: Armor) -> Iterator[Stage]:
        if "N11" in self.options.off or not damage.total:
            return
        firearm, piercing = self.weapon.kind == "firearm", self.weapon.piercing
        armor = worn.against(firearm=firearm, piercing=piercing)
        if armor != worn.against(firearm=firearm, piercing=0):
            details = {"piercing": piercing, "ballistic": armor.ballistic, "general": armor.general}
            yield Stage("N11", "piercing", damage, {**details})
        if armor.ballistic and damage.lethal:
            damage = armor.soften(damage)
            yield Stage("N11", "ballistic", damage, {"rating": armor.ballistic})
        if (left := armor.absorb(damage, aggravated_too=self.armor_stops_aggravated)) != damage:
            yield Stage("N11", "general", left, {"rating": armor.general})

    def into(self, body: Body, damage: Damage) -> Iterator[Stage]:
        """Armour, then undead flesh, then Resilience."""
        for stage in self.through_armor(damage, body.armor):
            damage = stage.left
            yield stage
        vital = self.place in VITALS and "N10" not in self.options.off
        if body.vampire and self.weapon.kind == "firearm" and damage.lethal and not vital:
            damage = Damage(damage.bashing + damage.lethal, 0, damage.aggravated)
            yield Stage("N9", "vampire", damage, {})
        if body.resilience and damage.total and "N12" not in self.options.off:
            left = withstand(damage, body.resilience)
            yield Stage("N12", "resilience", left, {"dots": body.resilience})

    def working(self, successes: int, body: Body) -> list[Stage]:
        if successes <= 0:
            return []
        stages = [*self.dealt(successes, vampire=body.vampire)]
        return [*stages, *self.into(body, stages[-1].left)]

    def harm(self, successes: int, body: Body) -> Damage:
        return outcome(self.working(successes, body))

    def _injury(self, vampire: bool) -> Injury:
        place = "unaimed" if "N10" in self.options.off else "head" if self.dazing else self.place
        severity, bonus = injury(self.weapon.kind, place, vampire=vampire)
        return Injury(
            self.severity or ("aggravated" if self.weapon.aggravated else severity), bonus
        )


def outcome(stages: list[Stage]) -> Damage:
    return stages[-1].left if stages else Damage()


_FROM_THE_SHEET = frozenset({"piercing", "ballistic", "general", "vampire", "resilience", "shield"})


def steps(stages: list[Stage], victim: "Character") -> list[Step]:
    """What gives the victim's sheet away is for its owners."""
    return [stage.step(victim if stage.name in _FROM_THE_SHEET else None) for stage in stages]
