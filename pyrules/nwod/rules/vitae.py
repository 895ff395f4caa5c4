"""Vitae buys dice on a Physical Attribute, or heals. Blood Potency limits it in a fight."""

from collections.abc import Iterator
from math import ceil

from pyrules.engine import Ask, Fields, Play, Rule, Step, Text, say
from pyrules.nwod.base.actions import Affording, Committed, NwodAction
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.health import heal
from pyrules.nwod.base.pools import BeforeRoll, reason
from pyrules.nwod.base.rolling import Effort, Rolling
from pyrules.nwod.base.sheet import Rating
from pyrules.nwod.base.vitae import SpendingVitae, cannot_spend_vitae, spend_vitae
from pyrules.nwod.base.wounds import Damage

rule = Rule("vitae")

_PHYSICAL = ("strength", "dexterity", "stamina")
_DICE_EACH = 2
_BASHING_EACH = 2
_FOR_AN_AGGRAVATED = 5
_A_TURN_BY_POTENCY = (1, 1, 1, 1, 2, 2, 3, 5, 7, 10, 15)


@rule.on(SpendingVitae)
def limit_by_blood_potency(spending: SpendingVitae) -> None:
    who = spending.character
    limit = _A_TURN_BY_POTENCY[min(who.sheet.blood_potency, len(_A_TURN_BY_POTENCY) - 1)]
    if who.world.round and who.turn.vitae + spending.points > limit:
        spending.refuse(say("nwod.vitae.limit", limit=limit, potency=who.sheet.blood_potency))


def _spend(who: Character, points: int) -> Step:
    spend_vitae(who, points)
    return Step(rule, "nwod.vitae.spent", secret=who, who=who, n=points, left=who.sheet.vitae)


@rule.fields(Rolling, order=7)
class VitaeDice(Fields):
    vitae_dice: Rating = 0
    """The Vitae on the Attribute this round. What was spent on it earlier is not paid again."""

    @property
    def attribute(self) -> str:
        return next((trait for trait in self.action.traits() if trait in _PHYSICAL), "")

    @property
    def _already(self) -> int:
        return int(self.action.actor.turn.vitae_on.get(self.attribute, 0))

    @property
    def unpaid(self) -> int:
        return max(0, self.vitae_dice - self._already) if self.vitae_dice else 0

    def ask_vitae_dice(self) -> Ask:
        sheet = self.action.actor.sheet
        shown = bool(self.attribute and (sheet.vampire or sheet.vitae))
        return Ask(shown=shown, default=self._already)


@rule.on(Affording)
def need_it(asked: Affording) -> None:
    asked.ask_for_vitae(VitaeDice.of(asked.world).unpaid)


@rule.on(Committed)
def spend_it(committed: Committed) -> Iterator[Step]:
    form, who = VitaeDice.of(committed.world), committed.action.actor
    if form.unpaid:
        yield _spend(who, form.unpaid)
        who.turn.vitae_on[form.attribute] = form.vitae_dice


@rule.on(Effort)
def add_dice_in_the_odds(effort: Effort) -> None:
    """Add the dice of the Vitae that is on the form, but not yet paid for."""
    if effort.is_actors:
        effort.add_dice(_DICE_EACH * VitaeDice.of(effort.world).unpaid, reason("vitae"))


@rule.on(BeforeRoll)
def add_dice_for_the_round(roll: BeforeRoll) -> None:
    spent = roll.character.turn.vitae_on
    roll.add_dice(_DICE_EACH * sum(spent.get(trait, 0) for trait in roll.traits), reason("vitae"))


@rule.action
class HealWithVitae(NwodAction):
    """Spend Vitae on wounds, with no action. The nights that aggravated needs are not counted."""

    id = "nwod.vitae_heal"
    section = "nwod.section.state"
    button = "core.button.apply"

    bashing: Rating = 0
    lethal: Rating = 0
    aggravated: Rating = 0

    def listed(self) -> bool:
        sheet = self.actor.sheet
        return bool(sheet.marked.total and (sheet.vampire or sheet.vitae))

    def suggested(self) -> bool:
        return True

    def ask_bashing(self) -> Ask:
        """Start with what one Vitae would do for the lightest wounds."""
        marked = self.actor.sheet.marked.bashing
        return Ask(default=min(marked, _BASHING_EACH), shown=marked > 0)

    def ask_lethal(self) -> Ask:
        marked = self.actor.sheet.marked
        return Ask(default=0 if marked.bashing else min(marked.lethal, 1), shown=marked.lethal > 0)

    def ask_aggravated(self) -> Ask:
        marked = self.actor.sheet.marked
        nothing_else = marked.total == marked.aggravated
        return Ask(default=1 if nothing_else else 0, shown=marked.aggravated > 0)

    @property
    def _healed(self) -> Damage:
        wanted = Damage(self.bashing, self.lethal, self.aggravated)
        return Damage(*map(min, wanted, self.actor.sheet.marked))

    @property
    def _cost(self) -> int:
        bashing, lethal, aggravated = self._healed
        return ceil(bashing / _BASHING_EACH) + lethal + aggravated * _FOR_AN_AGGRAVATED

    def refusals(self) -> Iterator[Text]:
        yield from self.unable("stunned", "surprised", "immobilised")
        yield from cannot_spend_vitae(self.actor, self._cost)
        if not self._cost:
            yield say("nwod.health.nothing_healed", who=self.actor)

    def preview(self) -> Iterator[Step]:
        yield Step(rule, "nwod.vitae.heals", n=self._cost, healed=self._healed)

    def play(self) -> Play:
        healed = self._healed
        yield _spend(self.actor, self._cost)
        yield from heal(self.actor, **healed._asdict())
