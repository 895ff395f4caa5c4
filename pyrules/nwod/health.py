"""N3: marking wounds, and what a full track does to a mortal and to a vampire."""

from collections.abc import Iterator
from typing import Literal, get_args

from pydantic import Field

from pyrules.engine import Ask, Play, Step, Text, say
from pyrules.nwod import traits, wounds
from pyrules.nwod.aiming import Aim
from pyrules.nwod.character import HELPLESS, Character, NwodAction, storyteller_rolls
from pyrules.nwod.dice import Pool, roll_pool
from pyrules.nwod.holds import leave_grapple
from pyrules.nwod.locations import Severity
from pyrules.nwod.sheet import NwodSheet, Rating, Wounds
from pyrules.nwod.wounds import Damage

State = Literal[
    "prone",
    "surprised",
    "immobilised",
    "stunned",
    "blind",
    "unconscious",
    "dying",
    "torpor",
    "dead",
]
STATES: tuple[State, ...] = get_args(State)

_MORTAL: dict[Severity | None, State] = {"lethal": "dying", "aggravated": "dead"}
_VAMPIRE: dict[Severity | None, State] = {"lethal": "torpor", "aggravated": "dead"}


def _last_box(sheet: NwodSheet) -> Severity | None:
    boxes = traits.health(sheet)
    return wounds.last_box(boxes, wounds.fitted(boxes, sheet.wounds.as_damage()))


def _fate(sheet: NwodSheet) -> State | None:
    return (_VAMPIRE if sheet.vampire else _MORTAL).get(_last_box(sheet))


def is_fading(who: Character) -> bool:
    """A mortal with bashing in the last box, who rolls each turn to stay conscious."""
    mortal = who.world.plays("N3") and not who.sheet.vampire
    return mortal and _last_box(who.sheet) == "bashing" and not who.is_down


def _let_go(who: Character) -> None:
    """Whoever is out of the fight neither aims nor holds on."""
    who.forget(Aim)
    leave_grapple(who)


def put_out(who: Character, state: State) -> None:
    _let_go(who)
    who.statuses.add(state)


def mark(who: Character, marked: Damage) -> Iterator[Step]:
    before = who.sheet.model_copy()
    who.sheet.wounds = Wounds.of(marked)
    yield Step("N3", "nwod.health.track", secret=who, who=who, marked=marked, boxes=who.boxes)
    if who.wound_penalty:
        yield Step("N3", "nwod.health.penalty", secret=who, who=who, by=-who.wound_penalty)
    yield from _follow_the_track(who, before)


def take(who: Character, damage: Damage) -> Iterator[Step]:
    if damage.total and who.world.plays("N3"):
        yield from mark(who, wounds.wound(who.boxes, who.marked, damage))


def _follow_the_track(who: Character, before: NwodSheet) -> Iterator[Step]:
    was, fate = _fate(before), _fate(who.sheet)
    if was and was != fate:
        who.statuses.discard(was)
    if fate and fate != was:
        put_out(who, fate)
        name = "final_death" if fate == "dead" and who.sheet.vampire else fate
        yield Step("N3", f"nwod.health.{name}", tone="result", who=who)
    elif is_fading(who) and _last_box(before) != "bashing":
        yield Step("N3", "nwod.health.fading", tone="result", who=who)


def after_edit(who: Character, before: NwodSheet) -> Play:
    if who.is_down:
        _let_go(who)
    if who.world.plays("N3"):
        who.sheet.wounds = Wounds.of(who.marked)
        yield from _follow_the_track(who, before)


def stay_conscious(who: Character, name: str, rule: str) -> Play:
    """Stamina, with no wound penalty."""
    pool = Pool.of(who, "stamina", wounds=False)
    result = yield from roll_pool(pool, name, say("nwod.stay_conscious.name"), rule)
    if result.successes:
        yield Step(rule, "nwod.health.conscious", tone="result", who=who)
    else:
        put_out(who, "unconscious")
        yield Step(rule, "nwod.health.unconscious", tone="result", who=who)


class StayConscious(NwodAction):
    """The tracker asks for this roll by itself; this is for a turn that it did not begin."""

    id = "nwod.stay_conscious"
    rule = "N3"
    section = "nwod.section.state"

    def listed(self) -> bool:
        return is_fading(self.actor)

    def veiled(self) -> bool:
        return storyteller_rolls(self.world)

    def play(self) -> Play:
        return stay_conscious(self.actor, "conscious", "N3")


class ChangeWounds(NwodAction):
    """Wounds from a fall or a fire, or healing."""

    id = "nwod.wounds"
    rule = "N3"
    section = "nwod.section.state"
    button = "core.button.apply"

    change: Literal["heal", "hurt"] = "heal"
    bashing: Rating = 0
    lethal: Rating = 0
    aggravated: Rating = 0

    def _after(self) -> Damage:
        points, marked = Damage(self.bashing, self.lethal, self.aggravated), self.actor.marked
        if self.change == "hurt":
            return wounds.wound(self.actor.boxes, marked, points)
        return Damage(*(max(0, had - healed) for had, healed in zip(marked, points, strict=True)))

    def preview(self) -> Iterator[Step]:
        yield Step("N3", "core.change", before=self.actor.marked, after=self._after())

    def play(self) -> Play:
        yield from mark(self.actor, self._after())


class SetStates(NwodAction):
    """Pull out a stake, wake a sleeper, untie a captive."""

    id = "nwod.states"
    section = "nwod.section.state"
    button = "core.button.apply"
    gm_only = True

    states: list[State] = Field(default_factory=list)

    def ask_states(self) -> Ask:
        return Ask(default=[state for state in STATES if state in self.actor.statuses])

    def play(self) -> Play:
        who = self.actor
        who.statuses = who.statuses.difference(STATES).union(self.states)
        if not HELPLESS.isdisjoint(self.states):
            who.forget(Aim)
        yield from after_edit(who, who.sheet)
        named: list[Text] = [say(f"nwod.status.{state}") for state in self.states]
        yield Step(None, "nwod.states.set", who=who, states=named or say("core.none"))
