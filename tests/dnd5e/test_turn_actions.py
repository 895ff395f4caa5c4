"""Dash, Disengage, Dodge, Action Surge and Multiattack, and what a menu suggests."""

import pytest

from tests.dnd5e.party import (
    KIT,
    SWORD,
    edge,
    fight,
    foe,
    give,
    hero,
    hurt,
    next_turn,
    speed,
    statuses,
    table,
    value,
)
from tests.playing import refusals

POTION = {"id": "potion", "kind": "potion", "heals": "2d4+2"}


def duel(*others, **traits):
    return table(hero(**traits), foe(), *others, combat=fight("A", "T"))


def miss(at, times=1, **params):
    for _ in range(times):
        at.play("dnd5e.attack", "A", dice=[1], **params)


def test_a_dash_doubles_the_speed_for_one_turn_and_takes_the_action():
    at = duel()
    at.play("dnd5e.dash", "A")
    assert (speed(at, "A"), refusals(at, "dnd5e.attack", "A")) == (60, ["action"])
    next_turn(at, 2)
    assert speed(at, "A") == 30


def test_with_cunning_action_it_dashes_twice():
    at = duel(feats=["cunning-action"])
    costs = [at.play("dnd5e.dash", "A").said("dnd5e.dash.done")["cost"]["key"] for _ in range(2)]
    assert costs == ["dnd5e.value.bonus_action", "dnd5e.value.action"]
    assert (speed(at, "A"), refusals(at, "dnd5e.dash", "A")) == (90, ["action"])


def test_one_who_is_held_cannot_dash():
    assert refusals(duel(statuses=["grappled"]), "dnd5e.dash", "A") == ["cannot_move"]


@pytest.mark.parametrize(
    ("action", "feat", "quick"),
    [
        ("disengage", "nimble-escape", True),
        ("disengage", "cunning-action", True),
        ("dash", "nimble-escape", False),
        ("dodge", "cunning-action", False),
    ],
)
def test_which_feature_leaves_the_action_free(action, feat, quick):
    at = duel(feats=[feat])
    at.play(f"dnd5e.{action}", "A")
    assert (not at.form("dnd5e.attack", "A")["refusals"]) is quick


def test_disengaging_stops_opportunity_attacks_for_that_turn():
    at = duel()
    assert not at.form("dnd5e.attack", "T")["refusals"]
    at.play("dnd5e.disengage", "A")
    assert refusals(at, "dnd5e.attack", "T") == ["no_attack"]
    next_turn(at)
    assert not at.form("dnd5e.attack", "T")["refusals"]


def test_a_dodge_lasts_until_the_next_turn_begins():
    at = duel()
    at.play("dnd5e.dodge", "A")
    next_turn(at)
    assert edge(at.form("dnd5e.attack", "T")) == "disadvantage"
    assert (next_turn(at).keys, statuses(at, "A")) == ([], set())


@pytest.mark.parametrize("before", [0, 1, 2])
def test_action_surge_makes_four_attacks_whenever_it_is_used(before):
    at = duel(attacks=2, feats=["action-surge"])
    miss(at, before)
    at.play("dnd5e.action_surge", "A")
    miss(at, 4 - before)
    assert refusals(at, "dnd5e.attack", "A") == ["attacks"]
    assert refusals(at, "dnd5e.dodge", "A") == ["action"]


def test_a_surge_can_dash_between_two_attacks():
    at = duel(attacks=2, feats=["action-surge"])
    miss(at)
    at.play("dnd5e.action_surge", "A")
    at.play("dnd5e.dash", "A")
    miss(at)
    assert refusals(at, "dnd5e.attack", "A") == ["attacks"]


@pytest.mark.parametrize(("level", "surges"), [(16, 1), (17, 2)])
def test_surges_come_back_with_a_short_rest(level, surges):
    at = duel(level=level, feats=["action-surge"])
    for _ in range(surges):
        at.play("dnd5e.action_surge", "A")
        next_turn(at, 2)
    assert refusals(at, "dnd5e.action_surge", "A") == ["spent"]
    at.play("core.end_fight")
    at.play("dnd5e.short_rest")
    at.play("dnd5e.initiative", dice=[1, 20])
    assert refusals(at, "dnd5e.action_surge", "A") == ["out_of_turn"]


def test_an_attack_as_a_bonus_action_is_one_more():
    at = duel(attacks=1)
    miss(at)
    miss(at, cost="bonus_action")
    assert refusals(at, "dnd5e.attack", "A", cost="bonus_action") == ["bonus_action"]


def test_a_multiattack_proposes_each_of_its_attacks_in_turn():
    routine = {"tail": 0, "bite": 1, "claw": 2}
    items = [{"id": name, "natural": True, "in_multiattack": n} for name, n in routine.items()]
    at, proposed, left = duel(attacks=3, items=items), [], []
    for _ in range(3):
        proposed.append(value(at.form("dnd5e.attack", "A"), "weapon"))
        miss(at)
        summary = at.ask("menu", actor="A")["summary"]
        left += [s["args"]["left"] for s in summary if s["key"] == "dnd5e.spent.attacks_left"]
    assert (proposed, left) == (["bite", "claw", "claw"], [2, 1])
    next_turn(at, 2)
    assert value(at.form("dnd5e.attack", "A"), "weapon") == "bite"


def suggested(at, actor="A"):
    entries = at.ask("menu", actor=actor)["entries"]
    return {each["action"].removeprefix("dnd5e.") for each in entries if each["suggested"]}


def test_the_menu_suggests_what_fits_the_moment():
    at = duel(hero("B", 4, 4), attacks=1, feats=["action-surge"], items=[SWORD, KIT, POTION])
    always = {"damage_or_heal", "conditions"}
    assert suggested(at) == {*always, "attack", "disengage", "check", "tumble"}
    assert suggested(at, "T") == {*always, "attack", "check"}
    hurt(at, "A", 5)
    assert "use_item" in suggested(at)
    hurt(at, "B", 10)
    assert {"give_potion", "stabilise"} <= suggested(at)
    miss(at)
    assert "action_surge" in suggested(at)
    give(at, "A", "prone")
    assert "stand_up" in suggested(at)
    hurt(at, "A", 5)
    assert suggested(at) == {*always, "death_save"}


def test_far_from_any_enemy_it_suggests_a_dash():
    at = duel()
    at.play("core.move", "T", path=[[20, 5]])
    assert {"dash", "disengage", "tumble"} & suggested(at) == {"dash"}


def test_after_a_fight_it_suggests_the_xp_and_a_rest():
    at = duel(hp=5)
    at.sheet("T")["worth"] = 50
    hurt(at, "T", 10)
    assert not {"give_xp", "short_rest"} & suggested(at)
    at.play("core.end_fight")
    assert {"give_xp", "short_rest", "long_rest"} <= suggested(at)
    assert "attack" not in suggested(at)
