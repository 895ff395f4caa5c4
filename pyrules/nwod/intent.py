"""N5: what a creature has said that it will do this round."""

from typing import Literal

from pyrules.engine import Joined, Memory, Text, say
from pyrules.model import Id, Name
from pyrules.nwod.character import Character

Plan = Literal["attack", "dodge", "aim", "all_out", "grapple", "something_else"]


class Intent(Memory):
    key = "intent"
    lasts = "round"

    plan: Plan | None = None
    target: Id | None = None
    words: Name = ""


def seen_by_viewer(who: Character, token: str | None) -> Character | None:
    other = who.world.find(token)
    return other if other and other.has_sheet and who.world.viewer.sees(other.token) else None


def declared_target(who: Character) -> Character | None:
    target = seen_by_viewer(who, who.recall(Intent).target)
    return target if target and "dead" not in target.statuses else None


def intent_in_words(who: Character) -> Text | None:
    intent = who.recall(Intent)
    if not intent.plan:
        return None
    plan, target = say(f"nwod.value.{intent.plan}"), seen_by_viewer(who, intent.target)
    parts: list[object] = [say("nwod.declare.at", plan=plan, target=target) if target else plan]
    if intent.words:
        parts = [intent.words] if intent.plan == "something_else" else [*parts, intent.words]
    return say("nwod.declare.note", intention=Joined(parts, " — "))
