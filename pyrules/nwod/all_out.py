"""N8: an all-out attack gives up Defense for the round."""

from collections.abc import Iterator

from pyrules.engine import Text, say
from pyrules.nwod.character import Character


def cannot_go_all_out(who: Character) -> Iterator[Text]:
    if who.turn.attackers and not who.turn.all_out:
        yield say("nwod.attack.defense_used")
