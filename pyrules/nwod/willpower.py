"""N8: Willpower, one point a turn."""

from collections.abc import Iterator

from pyrules.engine import Step, Text, say
from pyrules.nwod.character import Character

HEROIC_EFFORT = 3
RESISTANCE = 2


def cannot_spend(who: Character) -> Iterator[Text]:
    if not who.sheet.willpower:
        yield say("nwod.willpower.none", who=who)
    elif who.turn.willpower:
        yield say("nwod.willpower.once", who=who)


def spend(who: Character) -> Step:
    who.sheet.willpower = max(0, who.sheet.willpower - 1)
    who.turn.willpower, who.turn.braced = True, "no_willpower"
    return Step("N8", "nwod.willpower.spent", secret=who, who=who, left=who.sheet.willpower)
