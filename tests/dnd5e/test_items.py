"""D6 and D11."""

import pytest

from tests.dnd5e.party import ARROWS, AXE, BOW, SWORD, fight, foe, hero, table
from tests.playing import marks, refusals


def names(at, token):
    return {item["name"]: item["quantity"] for item in at.sheet(token)["items"]}


@pytest.mark.parametrize(
    ("size", "two_handed", "why"),
    [
        ("small", True, "straight"),
        ("small", False, "advantage"),
        ("medium", True, "disadvantage"),
        ("large", False, "disadvantage"),
    ],
)
def test_grip_and_size_decide_the_disarming_roll(size, two_handed, why):
    at = table(hero(), foe(size=size, items=[AXE | {"two_handed": two_handed}]))
    assert at.form("dnd5e.disarm", "A")["steps"][0]["text"]["key"] == f"dnd5e.check.{why}"


def test_a_disarmed_item_lies_in_the_targets_cell_for_anyone_once():
    at = table(hero(), foe(items=[AXE | {"two_handed": False}]), hero("B", 6, 5))
    at.play("dnd5e.disarm", "A", dice=[15, 4])  # One die each: flanking does not help.
    assert names(at, "T") == {}
    assert [(pin["x"], pin["y"]) for pin in marks(at, "pin")] == [(5, 5)]
    at.play("dnd5e.pick_up", "B")
    assert names(at, "B") == {"Axe": 1}
    assert refusals(at, "dnd5e.pick_up", "A") == ["nothing"]


def test_by_the_dmg_it_is_an_attack_and_size_counts_for_the_target():
    enemy = foe(size="large", items=[SWORD], skills={"athletics": 6, "acrobatics": 1})
    at = table(hero(items=[SWORD]), enemy, options={"disarm": "dmg"})
    card = at.play("dnd5e.disarm", "A", dice=[10, 2, 9])
    checks = [(r["check"]["id"], r["count"]) for r in card.requests if r["kind"] == "dice"]
    assert checks == [("sword", 1), ("athletics", 2)]
    assert card.keys[-1] == "dnd5e.disarm.lost"


def test_a_disarm_needs_reach_and_something_in_hand():
    assert refusals(table(hero(), foe()), "dnd5e.disarm", "A") == ["empty_handed"]
    assert refusals(table(hero(), foe(x=7, items=[AXE])), "dnd5e.disarm", "A") == ["out_of_reach"]


def test_arrows_are_picked_up_one_at_a_time_from_next_to_their_cell():
    at = table(hero(x=0, items=[BOW, ARROWS]), foe())
    for _ in range(2):
        at.play("dnd5e.attack", "A", dice=[1])
    assert refusals(at, "dnd5e.pick_up", "A") == ["out_of_reach"]
    at.play("core.move", "A", path=[[4, 5]])
    at.snapshot["combat"] = fight("A", "T")
    at.play("dnd5e.pick_up", "A")
    assert names(at, "A")["Arrow"] == 19
    assert refusals(at, "dnd5e.pick_up", "A") == ["bonus_action"]


@pytest.mark.parametrize(("kind", "left"), [("consumable", 1), ("potion", 0)])
def test_caltrops_stay_and_flasks_do_not(kind, left):
    at = table(hero(items=[{"id": "it", "name": "It", "kind": kind}]))
    at.play("dnd5e.use_item", "A", spot=[5, 5])
    assert len(marks(at, "pin")) == left


def test_the_gm_can_mark_any_item_as_destroyed():
    at = table(hero(x=0, items=[BOW, ARROWS]), foe())
    at.play("dnd5e.attack", "A", dice=[1])
    at.play("dnd5e.destroy")
    at.play("dnd5e.mark_destroyed", "A", destroyed=["arrow"])
    at.play("dnd5e.attack", "A", dice=[1])
    assert marks(at, "pin") == []


def test_a_picked_up_item_never_takes_the_id_of_another():
    at = table(hero(items=[AXE | {"name": "Own axe"}]), foe(items=[AXE]))
    at.play("dnd5e.disarm", "A", dice=[20, 20, 1])
    at.play("dnd5e.pick_up", "A")
    assert names(at, "A") == {"Own axe": 1, "Axe": 1}
