"""N12: Resilience."""

from pyrules.nwod.wounds import Damage


def withstand(damage: Damage, dots: int) -> Damage:
    """Armour against lethal and bashing. What it turns from aggravated is taken in full."""
    bashing, lethal, aggravated = damage.less(dots)
    turned = min(dots, aggravated)
    return Damage(bashing, lethal + turned, aggravated - turned)
