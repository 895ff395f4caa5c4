"""Resilience is armour against lethal and bashing, and turns aggravated into lethal."""

from pyrules.engine import Rule, say
from pyrules.nwod.base.damage import BeforeDamage
from pyrules.nwod.base.wounds import Damage

rule = Rule("N12")


def _withstood(damage: Damage, dots: int) -> Damage:
    """The damage left after so many dots. What they turn from aggravated is taken in full."""
    bashing, lethal, aggravated = damage.less(dots)
    turned = min(dots, aggravated)
    return Damage(bashing, lethal + turned, aggravated - turned)


@rule.on(BeforeDamage, order=20)
def withstand(hit: BeforeDamage) -> None:
    sheet = hit.victim.sheet
    if sheet.resilience_on and (dots := sheet.resilience):
        sentence = say("nwod.damage.resilience", dots=dots)
        hit.reduce("body", sentence, lambda damage: _withstood(damage, dots))
