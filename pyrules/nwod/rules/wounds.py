"""Wounds: the health track, its penalties, and what a full one does to a mortal or a vampire."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from pyrules.engine import Derive, Play, Rule, Step, Text, Track, say
from pyrules.engine.token_marks import PerToken
from pyrules.nwod.base import wounds
from pyrules.nwod.base.actions import NwodAction
from pyrules.nwod.base.character import Character, DerivedTrait, ImpliedStates
from pyrules.nwod.base.health import Damaged, Healed, State, heal, stay_conscious, suffer, taken
from pyrules.nwod.base.locations import Severity
from pyrules.nwod.base.pools import BeforeRoll, reason, storyteller_rolls
from pyrules.nwod.base.rounds import TurnBegun
from pyrules.nwod.base.sheet import NwodSheet, Rating, Wounds
from pyrules.nwod.base.views import health_in_words
from pyrules.nwod.base.wounds import Damage

rule = Rule("N3")

_MORTAL: dict[Severity | None, State] = {"lethal": "dying", "aggravated": "dead"}
_VAMPIRE: dict[Severity | None, State] = {"lethal": "torpor", "aggravated": "dead"}


def _penalty(sheet: NwodSheet) -> int:
    return wounds.penalty(sheet.boxes, sheet.marked)


def _last_box(sheet: NwodSheet) -> Severity | None:
    return wounds.last_box(sheet.boxes, sheet.marked)


def _fate(sheet: NwodSheet) -> State | None:
    return (_VAMPIRE if sheet.vampire else _MORTAL).get(_last_box(sheet))


def _is_fading(who: Character) -> bool:
    """Whether it must roll each turn to stay conscious: a mortal, with bashing in the last box."""
    return not who.sheet.vampire and _last_box(who.sheet) == "bashing" and not who.is_down


@rule.on(BeforeRoll)
def hinder_rolls(roll: BeforeRoll) -> None:
    if roll.wounds:
        roll.add_dice(_penalty(roll.character.sheet), reason("wounds"))


@rule.on(DerivedTrait)
def hinder_speed(asked: DerivedTrait) -> None:
    if asked.trait in {"speed", "wound_penalty"}:
        asked.add(_penalty(asked.character.sheet))


def _track_now(who: Character, key: str) -> Iterator[Step]:
    yield Step(rule, key, secret=who, who=who, marked=who.sheet.marked, boxes=who.sheet.boxes)
    if penalty := _penalty(who.sheet):
        yield Step(rule, "nwod.health.penalty", secret=who, who=who, by=-penalty)


@rule.on(Damaged, order=-100)
def mark_the_track(damaged: Damaged) -> Iterator[Step]:
    sheet = damaged.character.sheet
    sheet.wounds = Wounds.of(wounds.wound(sheet.boxes, sheet.marked, damaged.damage))
    return _track_now(damaged.character, "nwod.health.track")


@rule.on(Healed, order=-100)
def show_what_is_left(healed: Healed) -> Iterator[Step]:
    return _track_now(healed.character, "nwod.health.still")


@rule.on(ImpliedStates)
def read_the_track(asked: ImpliedStates) -> None:
    who = asked.character
    if "dead" not in who.statuses and (fate := _fate(who.sheet)):
        asked.imply(fate)


@rule.on(Derive, order=-100)
def follow_the_track(change: Derive) -> Iterator[Step]:
    """Give dying, torpor or death for a full track, and take it away once that is not full."""
    who: Character = change.creature
    who.sheet.wounds = Wounds.of(who.sheet.marked)
    was, fate = _fate(change.before), _fate(who.sheet)
    if was and was != fate:
        who.statuses.discard(was)
    if fate and who.statuses.isdisjoint({fate, "dead"}):
        who.statuses.add(fate)
        name = "final_death" if fate == "dead" and who.sheet.vampire else fate
        yield Step(rule, f"nwod.health.{name}", tone="result", who=who)
    elif _is_fading(who) and _last_box(change.before) != "bashing":
        yield Step(rule, "nwod.health.fading", tone="result", who=who)


@rule.on(TurnBegun)
def roll_to_stay_conscious(turn: TurnBegun) -> Play:
    if _is_fading(turn.character):
        yield from stay_conscious(turn.character, "conscious", rule.id)


@rule.action
class ChangeWounds(NwodAction):
    """Healing, or wounds from a fall or a fire."""

    id = "nwod.wounds"
    section = "nwod.section.state"
    button = "core.button.apply"

    change: Literal["heal", "hurt"] = "heal"
    bashing: Rating = 0
    lethal: Rating = 0
    aggravated: Rating = 0

    def suggested(self) -> bool:
        return True

    def title(self) -> Text:
        return say(f"nwod.wounds.{self.change}")

    @property
    def _points(self) -> Damage:
        return Damage(self.bashing, self.lethal, self.aggravated)

    def preview(self) -> Iterator[Step]:
        sheet = self.actor.sheet
        after = wounds.wound(sheet.boxes, sheet.marked, self._points)
        if self.change == "heal":
            pairs = zip(sheet.marked, self._points, strict=True)
            after = Damage(*(max(0, had - healed) for had, healed in pairs))
        yield Step(rule, "core.change", before=sheet.marked, after=after)

    def play(self) -> Play:
        if self.change == "heal":
            yield from heal(self.actor, **self._points._asdict())
        else:
            yield taken(self.actor, self._points, rule.id)
            yield from suffer(self.actor, self._points)


@rule.action
class StayConscious(NwodAction):
    """Roll Stamina to stay conscious, in a turn that the tracker did not begin."""

    id = "nwod.stay_conscious"
    section = "nwod.section.state"

    def listed(self) -> bool:
        return _is_fading(self.actor)

    def suggested(self) -> bool:
        return True

    def veiled(self) -> bool:
        return storyteller_rolls(self.world)

    def play(self) -> Play:
        return stay_conscious(self.actor, "conscious", rule.id)


@rule.marks
@PerToken
def track(who: Character) -> Iterator[Track]:
    if not who.world.viewer.controls(who.token):
        return
    # Parsing every whole sheet after each move would be most of the cost of the marks.
    sheet = who.token.sheet or {}
    read = [name for name in ("health", "size", "attributes", "wounds") if name in sheet]
    label, boxes = _track_of(json.dumps({name: sheet[name] for name in read}, default=str))
    yield Track(label, who, boxes)


@lru_cache(maxsize=1024)
def _track_of(written: str) -> tuple[Text, tuple[str, ...]]:
    sheet = NwodSheet.parse(json.loads(written))
    marked = sheet.marked
    crossed = "✱" * marked.aggravated + "✕" * marked.lethal + "/" * marked.bashing
    label = health_in_words(sheet.boxes, marked, _penalty(sheet))
    return label, (*crossed, *[""] * (sheet.boxes - marked.total))
