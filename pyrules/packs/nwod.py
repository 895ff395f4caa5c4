"""What a World of Darkness rule pack may import, besides `pyrules.packs`."""

from pyrules.nwod.character import Character, NwodAction
from pyrules.nwod.dice import Modifier, Pool, roll_pool
from pyrules.nwod.odds import reaching as chance_of

__all__ = ["Character", "Modifier", "NwodAction", "Pool", "chance_of", "roll_pool"]
