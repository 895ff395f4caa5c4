"""The off hand costs two dice."""

from pyrules.engine import Ask, Fields
from pyrules.nwod.base.attack import BeforeAttack
from pyrules.nwod.base.pools import reason
from pyrules.nwod.base.weapon_attack import WeaponAttack
from pyrules.nwod.rules.modifiers.switch import rule

_DICE = -2


@rule.fields(WeaponAttack, order=20)
class OffHand(Fields):
    off_hand: bool = False

    def ask_off_hand(self) -> Ask:
        return Ask(folded=True)


@rule.on(BeforeAttack)
def take_dice(attack: BeforeAttack) -> None:
    if OffHand.of(attack.world).off_hand:
        attack.add_dice(_DICE, reason("off_hand"))
