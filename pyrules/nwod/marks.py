"""What the map and the head of a menu show of a creature."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from pyrules.engine import Badge, Caption, Link, Mark, Text, Track, say
from pyrules.engine.movement import distance_marks
from pyrules.errors import RulesError
from pyrules.nwod import traits, wounds
from pyrules.nwod.aiming import Aim, is_aiming
from pyrules.nwod.armor import Armor
from pyrules.nwod.character import Character, Night
from pyrules.nwod.concealment import Concealed
from pyrules.nwod.defense import celerity_bonus, guard_of, why_defenseless
from pyrules.nwod.holds import grapples
from pyrules.nwod.human_shield import shield_of
from pyrules.nwod.rounds import is_declaring
from pyrules.nwod.sheet import NwodSheet
from pyrules.nwod.weapons import name_of
from pyrules.nwod.wounds import Damage

_GLYPHS = {
    "prone": "↓",
    "surprised": "!",
    "immobilised": "⊘",
    "stunned": "✶",
    "blind": "◌",
    "unconscious": "z",
    "dying": "✚",
    "torpor": "☾",
    "dead": "†",
}


def creature_marks(world: Night) -> Iterator[Mark]:
    for who in world.creatures():
        # One unreadable sheet must not hide the others' marks.
        with suppress(RulesError):
            yield from _states(who)
            if world.viewer.controls(who.token) and world.plays("N3"):
                yield _track(who)
            if who.token.memory:
                yield from _this_round(who)


def _states(who: Character) -> Iterator[Badge]:
    for state, glyph in _GLYPHS.items():
        if state in who.statuses:
            yield Badge(say(f"nwod.status.{state}"), who, glyph)


def _track(who: Character) -> Track:
    """Parsing every whole sheet after each move would be most of the cost of the marks."""
    sheet = who.token.sheet or {}
    part = {
        name: sheet[name] for name in ("health", "size", "attributes", "wounds") if name in sheet
    }
    label, boxes = _track_of(json.dumps(part, default=str))
    return Track(label, who, boxes)


@lru_cache(maxsize=1024)
def _track_of(written: str) -> tuple[Text, tuple[str, ...]]:
    sheet = NwodSheet.parse(json.loads(written))
    boxes = traits.health(sheet)
    marked = wounds.fitted(boxes, sheet.wounds.as_damage())
    crossed = "✱" * marked.aggravated + "✕" * marked.lethal + "/" * marked.bashing
    label = _health(boxes, marked, wounds.penalty(boxes, marked))
    return label, (*crossed, *[""] * (boxes - marked.total))


def _this_round(who: Character) -> Iterator[Mark]:
    turn, aim, grade = who.turn, who.recall(Aim), who.recall(Concealed).grade
    if turn.surprised and "surprised" not in who.statuses:
        yield Badge(say("nwod.status.surprised"), who, _GLYPHS["surprised"])
    if turn.dodging:
        yield Badge(say("nwod.value.dodge"), who, "↺")
    if turn.all_out:
        yield Badge(say("nwod.value.all_out"), who, "⚔")
    if who.celerity:
        yield Badge(say("nwod.celerity.name"), who, "»")
    if grade != "in_the_open":
        yield Badge(say("nwod.mark.concealed", grade=say(f"nwod.value.{grade}")), who, "◐")
    if aim.at and is_aiming(who):
        label = say("nwod.mark.aiming", bonus=aim.banked)
        yield Badge(label, who, "◎")
        yield Link(label, who, who.world.creature(aim.at), "dotted")
    if shield_of(who):
        yield Badge(say("nwod.mark.shielded"), who, "▣")
    if (turn.dodging or turn.attackers) and not who.is_down:
        yield Caption(_guard(who), who)


def grapple_marks(world: Night) -> Iterator[Mark]:
    for grapple in grapples(world):
        label = say("nwod.mark.held" if grapple.held else "nwod.mark.grappling")
        victim, *grabbers = filter(None, map(world.find, grapple.members))
        yield from (Badge(label, who, "∞") for who in (victim, *grabbers))
        yield from (Link(label, who, victim, "solid") for who in grabbers)


def movement_marks(world: Night) -> list[Caption]:
    return [] if is_declaring(world) else distance_marks(world)


def _health(boxes: int, marked: Damage, penalty: int) -> Text:
    if not marked.total:
        return say("nwod.summary.unhurt", boxes=boxes)
    key = "nwod.summary.hampered" if penalty else "nwod.summary.health"
    return say(key, boxes=boxes, marked=marked, by=-penalty)


def _guard(who: Character) -> Text:
    """What the next attacker will meet."""
    if why := why_defenseless(who):
        return say("nwod.summary.no_defense", why=why)
    defense, pool = guard_of(who)
    key = "nwod.summary.dodging" if who.turn.dodging else "nwod.summary.defense"
    return say(key, defense=defense + celerity_bonus(who), pool=max(0, pool + who.wound_penalty))


def summary(who: Character) -> Iterator[Text]:
    sheet = who.sheet
    yield _health(who.boxes, who.marked, who.wound_penalty)
    key = "nwod.summary.vitae" if sheet.vampire or sheet.vitae else "nwod.summary.willpower"
    yield say(key, willpower=sheet.willpower, vitae=sheet.vitae)
    initiative = traits.initiative(sheet, who.world.options) + sheet.initiative_bonus + who.celerity
    speed = who.world.length(who.world.grid.from_yards(who.yards_a_turn))
    yield say("nwod.summary.traits", guard=_guard(who), initiative=initiative, speed=speed)
    for item in traits.worn(sheet) if who.world.plays("N11") else ():
        yield say("nwod.summary.armor", name=name_of(item), armor=Armor.read(item.armor).in_words())
