"""N13: a human shield."""

from dataclasses import replace

from pyrules.nwod.character import Character
from pyrules.nwod.damage import Body, Hit, Stage, outcome
from pyrules.nwod.holds import Shielded, grapple_of
from pyrules.nwod.wounds import Damage


def shield_of(holder: Character) -> Character | None:
    behind = holder.recall(Shielded).behind if holder.world.plays("N13") else None
    return holder.world.find(behind) if behind and grapple_of(holder) else None


def is_holder_or_shield(who: Character) -> bool:
    grapple = grapple_of(who)
    members = map(who.world.creature, grapple.members if grapple else ())
    return any((shield := shield_of(each)) and who in (each, shield) for each in members)


def passing_through(hit: Hit, successes: int, shield: Body, stamina: int) -> list[Stage]:
    """The amount, less the shield's Stamina and armour. The place hit is the shield's affair."""
    plain = unaimed(hit)
    amount = outcome([*plain.dealt(successes, vampire=False)])
    left = Damage(*(max(0, points - stamina) for points in amount))
    slowed = Stage("N13", "shield", left, {"amount": amount, "stamina": stamina})
    return [slowed, *plain.through_armor(left, shield.armor)]


def unaimed(hit: Hit) -> Hit:
    return replace(hit, place="unaimed", dazing=False, bonus=0)
