"""Damage: the successes and the weapon's rating, less shelter. Bullets only bruise a vampire."""

from collections.abc import Iterator
from typing import Literal

from pyrules.engine import Ask, Fields, Pin, Play, Rule, Spot, Step, Text, say
from pyrules.model import Model
from pyrules.nwod.base.actions import NwodGmAction
from pyrules.nwod.base.attack import BeforeAttack
from pyrules.nwod.base.character import NwodWorld
from pyrules.nwod.base.damage import BeforeDamage
from pyrules.nwod.base.distance import has_map
from pyrules.nwod.base.locations import Severity
from pyrules.nwod.base.sheet import Rating
from pyrules.nwod.base.shelters import MAX_SHELTERS, Shelter, Shelters, shelter_between
from pyrules.nwod.base.strike import StrikePreview
from pyrules.nwod.base.weapon_attack import WeaponAttack
from pyrules.nwod.base.wounds import Damage


class RatingOptions(Model):
    weapon_ratings: Literal["1e", "2e"] = "1e"


rule = Rule("N9", options=RatingOptions)


@rule.on(BeforeDamage)
def successes_and_rating(hit: BeforeDamage) -> None:
    """Deal the successes plus the rating, less one in the first edition outside a grapple."""
    if not hit.weapon:
        return
    first_edition = hit.world.options_of(RatingOptions).weapon_ratings == "1e"
    if not hit.weapon.damage:
        hit.count_successes()
    elif first_edition and hit.style != "grapple":
        hit.count_successes(hit.weapon.damage, -1)
    else:
        hit.count_successes(hit.weapon.damage)
    hit.set_severity("lethal" if hit.weapon.kind in {"blade", "firearm", "bow"} else "bashing")


@rule.fields(WeaponAttack, order=40)
class StorytellersSay(Fields):
    damage_bonus: Rating = 0
    severity: Severity | None = None

    def ask_damage_bonus(self) -> Ask:
        return Ask(shown=self.action.style != "touch" and self.action.world.viewer.gm, folded=True)

    def ask_severity(self) -> Ask:
        return self.ask_damage_bonus()


@rule.on(BeforeDamage, order=10)
def overrule_the_location(hit: BeforeDamage) -> None:
    """Let an aggravated weapon, and then the Storyteller, change the type and the bonus."""
    if not hit.weapon:
        return
    form = StorytellersSay.of(hit.world)
    hit.add(form.damage_bonus, say("nwod.section.storyteller"))
    if form.severity or hit.weapon.aggravated:
        hit.set_severity(form.severity or "aggravated")


def _to_bashing(damage: Damage) -> Damage:
    return Damage(damage.bashing + damage.lethal, 0, damage.aggravated)


@rule.on(BeforeDamage, order=10)
def bullets_bruise_a_vampire(hit: BeforeDamage) -> None:
    shot = hit.weapon and hit.weapon.kind == "firearm"
    if shot and hit.victim.sheet.vampire and not hit.of_kind("vital"):
        hit.reduce("body", say("nwod.damage.vampire"), _to_bashing)


@rule.fields(WeaponAttack, order=13)
class Sheltered(Fields):
    shelter: Rating = 0
    others_shelter: Rating | None = None

    def ask_shelter(self) -> Ask:
        action = self.action
        if not action.ranged:
            return Ask(folded=True)
        durability, _ = shelter_between(action.actor, action.target)
        asked = not has_map(action.world) or action.attack_on(action.target).out_of_sight
        return Ask(default=durability, folded=not (durability or asked))

    def ask_others_shelter(self) -> Ask:
        return Ask(shown=len(self.action.targets) > 1, folded=True)


@rule.on(BeforeAttack)
def find_shelter(attack: BeforeAttack) -> None:
    form = Sheltered.of(attack.world)
    durability = form.shelter if attack.first else form.others_shelter
    if durability is None:
        durability, _ = shelter_between(attack.attacker, attack.target)
    if durability:
        attack.modify("shelter", durability)


@rule.on(StrikePreview)
def mention_shelter(preview: StrikePreview) -> None:
    if durability := preview.strike.attack.shelter:
        preview.note(say("nwod.shelter.mark", durability=durability))


@rule.on(BeforeDamage)
def go_through_shelter(hit: BeforeDamage) -> None:
    durability, rating = hit.shelter, hit.weapon.damage if hit.weapon else 0
    if durability > rating:
        hit.modify("stopped")
        stopped = say("nwod.damage.stopped", durability=durability, rating=rating)
        hit.reduce("shelter", stopped, lambda _: Damage())
    elif durability:
        slowed = say("nwod.damage.shelter", durability=durability)
        hit.reduce("shelter", slowed, lambda damage: damage.less(durability, aggravated_too=True))


@rule.action
class MarkShelter(NwodGmAction):
    """Put something solid in a cell. A Durability of 0 clears it. This leaves no card."""

    id = "nwod.shelter"

    durability: Rating = 2
    spot: Spot

    def listed(self) -> bool:
        return has_map(self.world)

    def refusals(self) -> Iterator[Text]:
        if self.durability and len(self.world.recall(Shelters).cells) >= MAX_SHELTERS:
            yield say("nwod.shelter.too_many", limit=MAX_SHELTERS)

    def preview(self) -> Iterator[Step]:
        yield Step(rule, "nwod.shelter.hint")

    def play(self) -> Play:
        shelters, (x, y) = self.world.recall(Shelters), self.spot
        others = [each for each in shelters.cells if max(abs(each.x - x), abs(each.y - y)) >= 0.5]
        marked = [Shelter(x=x, y=y, durability=self.durability)] if self.durability else []
        shelters.cells = [*others, *marked][-MAX_SHELTERS:]
        yield from ()


@rule.marks
def shelters(world: NwodWorld) -> Iterator[Pin]:
    for each in world.recall(Shelters).cells if has_map(world) else ():
        label = say("nwod.shelter.mark", durability=each.durability)
        yield Pin(label, each.x, each.y, str(each.durability), block=True)
