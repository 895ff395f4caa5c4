"""Undoing a card that changed XP, Resolve or a count that a rule keeps."""

import pytest
from pydantic import Field

from pyrules.packs import Action, Memory, Rule, Step
from pyrules.testing import Refused, installed
from tests.cards.tables import (
    duel,
    typed,
)
from tests.dnd5e.party import hero, table


def test_the_first_of_two_awards():
    at = table(hero(), hero("B", 3, 5))
    first, _ = (at.play("dnd5e.give_xp", amount=xp) for xp in (600, 60))
    at.undo(first)
    assert [at.sheet(each)["xp"] for each in "AB"] == [30, 30]


def resolve(at, reason):
    return at.play("dnd5e.resolve", characters=["A"], reason=reason)


def logged(at):
    return [(*entry.values(),) for entry in at.sheet("A")["resolve_log"]]


@pytest.mark.parametrize("length", [0, 80])
def test_resolve_that_was_wasted_at_the_limit_is_logged_once_it_counts(length):
    old = [("fear", -1, 9)] * length
    log = [{"reason": reason, "change": change, "value": n} for reason, change, n in old]
    at = table(hero(resolve=9, resolve_log=log))
    first, _ = resolve(at, "courage"), resolve(at, "endured")
    at.undo(first)
    assert (at.sheet("A")["resolve"], logged(at)) == (10, [*old, ("endured", 1, 10)])


def test_a_typed_resolve_stands_and_its_log_still_adds_up():
    at = table(hero(resolve=2))
    first, _, _ = resolve(at, "courage"), typed(at, "A", resolve=5), resolve(at, "fear")
    at.undo(first)
    assert (at.sheet("A")["resolve"], logged(at)) == (4, [("by_hand", 3, 5), ("fear", -1, 4)])


def test_a_later_card_whose_rule_is_now_off_still_counts():
    at = table(hero(resolve=3))
    first, _ = resolve(at, "courage"), resolve(at, "endured")
    at.snapshot["options"] = {"off": ["D15"]}
    at.undo(first)
    assert (at.sheet("A")["resolve"], logged(at)) == (4, [("endured", 1, 4)])


@pytest.mark.parametrize("name", ["luck.used", "__proto__", "-=luck", "удача 50%"])
def test_a_memory_may_have_any_key(name):
    class Luck(Memory):
        key = name
        used: int = 0

    class Use(Action):
        id = "luck.use"

        def play(self):
            self.actor.recall(Luck).used += 1
            yield Step("luck", "luck.use.name")

    with installed(Rule("luck", "dnd5e", actions=[Use])):
        at = duel()
        first, _ = at.play("luck.use", "A"), at.play("luck.use", "A")
        at.undo(first)
    assert at.token("A")["memory"][name]["data"] == {"used": 1}


def test_a_card_cannot_stand_if_it_would_leave_a_memory_that_its_rule_refuses():
    class Charms(Memory):
        worn: list[str] = Field(default_factory=list, max_length=1)

    class Wear(Action):
        id = "charms.wear"
        charm: str = ""

        def play(self):
            self.actor.recall(Charms).worn = [self.charm] if self.charm else []
            yield Step("charms", "charms.wear.name")

    with installed(Rule("charms", "dnd5e", actions=[Wear])):
        at = duel()
        _, taken_off, ring = (at.play("charms.wear", "A", charm=c) for c in ("cross", "", "ring"))
        with pytest.raises(Refused) as refused:
            at.undo(taken_off)
    assert refused.value.cards == [ring]
