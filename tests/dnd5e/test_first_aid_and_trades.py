"""D10, D12 and D13."""

import pytest

from tests.dnd5e.party import KIT, hero, table
from tests.playing import refusals


def dying(dice=1, **rest):
    traits = {"hp": 0, "hit_dice": {"d10": dice}, "abilities": {"constitution": 2}}
    return table(hero(items=[KIT]), hero("W", 5, 5, statuses=["unconscious"], **traits), **rest)


def test_a_kit_and_a_d10_showing_six_wake_the_patient_at_eight_still_prone():
    at = dying()
    card = at.play("dnd5e.stabilise", "A", choices=["d10"], dice=[6])
    assert [request["who"] for request in card.requests] == ["W", "W"]
    assert (at.sheet("W")["hp"], at.token("W")["statuses"]) == (8, ["prone"])
    assert (at.sheet("A")["items"][0]["uses"], at.sheet("W")["hit_dice"]["d10"]) == (9, 0)


@pytest.mark.parametrize(("dice", "choices"), [(0, []), (1, ["none"])])
def test_without_a_die_the_patient_is_stable_at_zero(dice, choices):
    at = dying(dice)
    at.play("dnd5e.stabilise", "A", means="medicine", dice=[10], choices=choices)
    assert (at.sheet("W")["hp"], at.token("W")["statuses"]) == (0, ["stable", "unconscious"])
    assert refusals(at, "dnd5e.stabilise", "A") == ["nobody"]


@pytest.mark.parametrize(("total", "stable"), [(9, False), (10, True), (None, True)])
def test_the_game_systems_medicine_check_or_kit_counts_too(total, stable):
    at = dying(0)
    at.play("dnd5e.tended", "A", patient="W", total=total)
    assert ("stable" in at.token("W")["statuses"]) is stable


@pytest.mark.parametrize("tools", [[], [{"tool": "thief", "proficiency": "half"}]])
def test_no_lock_is_picked_without_proficiency_unless_the_gm_allows_it(tools):
    at = table(hero(tools=tools))
    assert refusals(at, "dnd5e.trade", "A", tool="thief") == ["never_done"]
    card = at.play("dnd5e.trade", "A", tool="thief", force=True, dice=[20])
    assert card.keys[-1] == "dnd5e.check.success"


def test_the_gm_can_list_further_trades():
    at = table(hero(), options={"trades": ["Мореходство"]})
    assert refusals(at, "dnd5e.trade", "A", tool="Мореходство") == ["never_done"]


@pytest.mark.parametrize("where", ["here", "own"])
def test_a_smith_needs_a_forge_in_the_scene_or_of_her_own(where):
    at = table(hero(tools=[{"tool": "smith"}]))
    assert refusals(at, "dnd5e.trade", "A") == ["no_workshop"]
    at.play("dnd5e.workshops", "A", **{where: ["smith"]})
    assert at.form("dnd5e.trade", "A")["refusals"] == []


def test_each_of_the_two_has_its_own_switch():
    for off, left in (("D12", "no_workshop"), ("D13", "never_done")):
        at = table(hero(), options={"off": [off]})
        assert refusals(at, "dnd5e.trade", "A", tool="smith") == [left]


@pytest.mark.parametrize(("edition", "hp"), [("modern", 1), ("legacy", 0)])
def test_a_hit_die_heals_at_least_one_only_since_2024(edition, hp):
    at = dying(system={"edition": edition})
    at.sheet("W")["abilities"]["constitution"] = -3
    at.play("dnd5e.stabilise", "A", choices=["d10"], dice=[2])
    assert at.sheet("W")["hp"] == hp
