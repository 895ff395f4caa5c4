"""One action a round."""

from pyrules.engine import Rule, say
from pyrules.nwod.base.actions import NeedsAction

rule = Rule("one_action")


@rule.on(NeedsAction)
def only_once(asked: NeedsAction) -> None:
    if asked.character.turn.acted:
        asked.refuse(say("nwod.refusal.acted"))
