"""An old card undone leaves a library rule's tally as if that card had never been played."""

import pytest

from pyrules.packs import Memory, Rule
from pyrules.packs.dnd5e import Fell, RestFinished
from pyrules.testing import installed
from tests.dnd5e.library import DYING, under
from tests.dnd5e.party import hero, table


def short_rest(at):
    return at.play("dnd5e.short_rest")


def long_rest(at):
    return at.play("dnd5e.long_rest")


def hurt(points):
    return lambda at: at.play("dnd5e.damage_or_heal", affected=["A"], points=str(points))


def heal(points):
    return lambda at: at.play(
        "dnd5e.damage_or_heal", affected=["A"], points=str(points), effect="healing"
    )


def fail_a_save(at):
    return at.play("dnd5e.death_save", "A", dice=[5])


def spend_a_point(at):
    return at.play("dnd5e.check", affected=["A"], dc=15, dice=[5, 1], choices=["yes"])


def gain_a_level(at):
    return at.play("core.edit_sheet", "A", changes={"level": 2})


def state(at):
    token = at.token("A")
    sheet = token["sheet"]
    return (
        sheet["hp"],
        sheet["death_saves"],
        sheet["exhaustion"],
        token["statuses"],
        at.ask("menu", actor="A")["summary"],
    )


@pytest.mark.parametrize(
    ("rule", "sheet", "undone", "later"),
    [
        ("short_rest_limit", {}, short_rest, [long_rest, short_rest]),
        ("hero_points", {}, spend_a_point, [spend_a_point]),
        ("hero_points", {}, spend_a_point, [gain_a_level, spend_a_point]),
        ("lasting_failures", DYING, fail_a_save, [fail_a_save]),
        ("lasting_failures", DYING, fail_a_save, [heal(3), long_rest, hurt(10), fail_a_save]),
        ("negative_hit_points", DYING, hurt(2), [hurt(3)]),
        ("negative_hit_points", {"hp": 10, "max_hp": 20}, hurt(6), [hurt(7)]),
        ("negative_hit_points", DYING, hurt(2), [hurt(3), heal(4)]),
        ("negative_hit_points", {"hp": 4, "max_hp": 20}, heal(6), [hurt(7), heal(2)]),
        ("lasting_failures", {"hp": 4, "max_hp": 20}, hurt(4), [hurt(1), hurt(1)]),
        (
            "lasting_failures",
            {"hp": 4, "max_hp": 20},
            heal(9),
            [hurt(4), hurt(1), heal(2), long_rest],
        ),
        ("weary_recovery", {"hp": 4, "max_hp": 20}, hurt(4), [heal(5)]),
        ("weary_recovery", {"hp": 4, "max_hp": 20}, heal(4), [hurt(5), heal(5)]),
        ("short_rest_limit", {}, long_rest, [short_rest, long_rest]),
        ("bloodied", {}, hurt(2), [hurt(4)]),
        ("bloodied", {}, hurt(5), [hurt(1)]),
    ],
)
def test_undoing_the_first_card(rule, sheet, undone, later):
    at, fresh = (under(rule, hero(**sheet)) for _ in range(2))
    card = undone(at)
    for step in later:
        step(at)
        step(fresh)
    at.undo(card)
    assert state(at) == state(fresh)
    assert at.token("A")["memory"] == fresh.token("A")["memory"]


def test_a_failure_that_was_undone_does_not_count_towards_a_later_death():
    at = under("lasting_failures", hero(**DYING))
    card = fail_a_save(at)
    for step in (fail_a_save, heal(3), hurt(3)):
        step(at)
    at.undo(card)
    fail_a_save(at)
    assert (at.sheet("A")["death_saves"]["failure"], "dead" in at.token("A")["statuses"]) == (
        2,
        False,
    )


def counting_falls(*, recount):
    class Falls(Memory):
        key = "times_fallen"
        count: int = 0

    rule = Rule("falls", "dnd5e", name="Falls")

    @rule.on(Fell, recount=recount)
    def count(fell):
        fell.creature.recall(Falls).count += 1

    return rule


@pytest.mark.parametrize(("recount", "falls"), [(True, 0), (False, 1)])
def test_a_written_rules_count_is_added_up_again_or_else_the_rule_is_named(recount, falls):
    with installed(counting_falls(recount=recount)):
        at = table(hero())
        card, _ = hurt(6)(at), hurt(7)(at)
        asked = at.command({"type": "undo", "card": card.id})["request"]
        at.undo(card)
    named = [s["rule"] for s in asked["steps"] if s["text"]["key"] == "card.review.rule_stands"]
    assert named == ["falls"] * falls
    assert len(at.token("A")["memory"]) == falls


def test_recount_is_refused_for_an_event_that_undo_never_announces():
    with pytest.raises(TypeError, match="Undo never announces RestFinished"):
        Rule("rests", "dnd5e").on(RestFinished, recount=True)


def test_a_rule_that_was_off_at_the_time_counts_nothing():
    at = table(hero(hp=10, max_hp=20))
    card, _ = heal(5)(at), hurt(18)(at)
    at.snapshot["options"] = {"on": ["negative_hit_points"]}
    at.undo(card)
    assert (at.sheet("A")["hp"], at.token("A")["memory"]) == (0, {})


def test_a_rule_that_was_on_at_the_time_counts_though_it_is_off_now():
    at = under("negative_hit_points", hero(hp=4, max_hp=20))
    card, _, _ = hurt(2)(at), hurt(7)(at), heal(6)(at)
    at.snapshot["options"] = {}
    at.undo(card)
    assert at.sheet("A")["hp"] == 3
