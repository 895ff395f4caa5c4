"""A prone target is harder to hit from afar, and easier from close by."""

from pyrules.engine import Ask, Fields
from pyrules.nwod.base.attack import Attacking, BeforeAttack
from pyrules.nwod.base.pools import reason
from pyrules.nwod.rules.modifiers.switch import rule

_NEAR, _FAR = 2, -2


@rule.fields(Attacking, order=14)
class Prone(Fields):
    prone: bool = False

    def ask_prone(self) -> Ask:
        return Ask(default="prone" in self.action.target.statuses, folded=True)


@rule.on(BeforeAttack)
def change_dice(attack: BeforeAttack) -> None:
    on_the_form = Prone.of(attack.world).prone
    is_prone = on_the_form if attack.first else "prone" in attack.target.statuses
    if is_prone:
        attack.add_dice(_NEAR if attack.latest("close_combat") else _FAR, reason("prone"))
