"""A shot in close combat meets Defense, and a big gun is harder to bring to bear."""

from pyrules.engine import Ask, Fields
from pyrules.nwod.base.attack import BeforeAttack
from pyrules.nwod.base.distance import has_map
from pyrules.nwod.base.pools import reason
from pyrules.nwod.base.weapon_attack import WeaponAttack
from pyrules.nwod.rules.modifiers.switch import rule


@rule.fields(WeaponAttack, order=10)
class CloseCombat(Fields):
    close_combat: bool = False

    def ask_close_combat(self) -> Ask:
        action, mapped = self.action, has_map(self.action.world)
        close = mapped and action.actor.is_next_to(action.target)
        return Ask(shown=action.ranged, default=close, folded=mapped)


@rule.on(BeforeAttack, order=-10)
def bring_in_defense(attack: BeforeAttack) -> None:
    if not attack.ranged:
        close = True
    elif attack.first:
        close = CloseCombat.of(attack.world).close_combat
    else:
        close = has_map(attack.world) and attack.attacker.is_next_to(attack.target)
    attack.modify("close_combat", close)
    if attack.style == "shoot" and attack.meets_defense:
        attack.add_dice(-max(0, attack.weapon.size - 1), reason("gun_size"))
