"""What a World of Darkness rule may import, besides `pyrules.packs`."""

from pyrules.nwod.base.actions import NwodAction
from pyrules.nwod.base.attack import AttackRolled, BeforeAttack
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.damage import BeforeDamage
from pyrules.nwod.base.defense import BeforeDefense
from pyrules.nwod.base.health import Damaged, Healed, deal_damage, heal
from pyrules.nwod.base.odds import reaching as chance_of
from pyrules.nwod.base.pools import BeforeRoll, Modifier, Pool, PoolPreview, PoolRolled, roll_pool
from pyrules.nwod.base.rounds import FightEnded, TurnBegun
from pyrules.nwod.base.wounds import Damage

__all__ = [
    "AttackRolled",
    "BeforeAttack",
    "BeforeDamage",
    "BeforeDefense",
    "BeforeRoll",
    "Character",
    "Damage",
    "Damaged",
    "FightEnded",
    "Healed",
    "Modifier",
    "NwodAction",
    "Pool",
    "PoolPreview",
    "PoolRolled",
    "TurnBegun",
    "chance_of",
    "deal_damage",
    "heal",
    "roll_pool",
]
