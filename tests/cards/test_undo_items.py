"""Undoing a card that drew, spent, dropped or picked up an item."""

import pytest

from pyrules.testing import Refused
from tests.cards.tables import (
    carried,
    duel,
    hit,
    on_the_ground,
    played_elsewhere,
    review,
    shoot,
    typed,
)
from tests.dnd5e.party import ARROWS, AXE, BOW, SWORD, foe, hero, table


def test_a_bow_stays_in_hand_for_a_later_shot_and_the_shield_stays_away():
    shield = {"id": "shield", "name": "Shield", "kind": "shield", "equipped": True}
    at = table(hero(ac=18, items=[SWORD, shield, BOW | {"two_handed": True}, ARROWS]), foe())
    first, second = at.play("dnd5e.attack", "A", weapon="bow", dice=[2, 2], force=True), shoot(at)

    def held():
        return at.sheet("A")["ac"], [i["id"] for i in at.sheet("A")["items"] if i["equipped"]]

    at.undo(first)
    assert held() == (16, ["bow"])
    at.undo(second)
    assert held() == (18, ["sword", "shield"])


def test_the_first_of_two_arrows():
    at = duel()
    first, second = shoot(at), shoot(at)
    at.undo(first)
    assert (carried(at, "A", "Arrow"), on_the_ground(at)) == (19, {"Arrow": 1})
    at.undo(second)
    assert (carried(at, "A", "Arrow"), on_the_ground(at)) == (20, {})


@pytest.mark.parametrize("taken_by", ["dnd5e.pick_up", "dnd5e.destroy"])
@pytest.mark.parametrize("undone", [0, 1])
def test_one_of_two_arrows_once_one_is_gone_leaves_no_empty_pile(taken_by, undone):
    at = duel()
    shots = shoot(at), shoot(at)
    at.play(taken_by, "A", drop=at.snapshot["memory"]["ground"]["data"]["drops"][0]["place"]["id"])
    at.undo(shots[undone])
    assert carried(at, "A", "Arrow") == 19 + (taken_by == "dnd5e.pick_up")
    assert on_the_ground(at) == {}


def test_a_disarm_once_the_axe_has_been_picked_up():
    at = duel()
    disarm = at.play("dnd5e.disarm", "A", two_handed=False, dice=[18, 3])
    pick_up = at.play("dnd5e.pick_up", "A")
    assert review(at, disarm)[0][-1].startswith("Cannot stand, and is undone too: A: Pick up")
    with pytest.raises(Refused) as refused:
        at.undo(disarm)
    assert refused.value.cards == [pick_up]
    assert (carried(at, "A", "Axe"), carried(at, "T", "Axe")) == (1, 0)

    at.undo(disarm, along=True)
    assert (carried(at, "A", "Axe"), carried(at, "T", "Axe"), on_the_ground(at)) == (0, 1, {})
    assert [card["undone"] for card in at.log] == [True, True, False]
    assert at.log[2]["corrects"]["also"] == [pick_up.id]


def test_an_item_goes_though_the_host_has_worked_out_its_numbers_anew():
    at = duel()
    at.token("A")["character"] = "fighter"
    at.play("dnd5e.disarm", "A", two_handed=False, dice=[18, 3])
    pick_up = at.play("dnd5e.pick_up", "A")
    at.sheet("A")["items"][-1]["attack"] += 2
    assert "effects" in at.command({"type": "undo", "card": pick_up.id})
    assert (carried(at, "A", "Axe"), on_the_ground(at)) == (0, {"Axe": 1})


def test_a_weapon_that_comes_back_is_put_away_for_one_that_has_since_been_lost_elsewhere():
    dagger = {"id": "dagger", "name": "Dagger"}
    at = table(hero(items=[AXE, dagger]), foe())
    at.token("A")["character"] = "fighter"
    disarm = at.play("dnd5e.disarm", "T", item="axe", two_handed=False, dice=[18, 3])
    at.play("dnd5e.attack", "A", weapon="dagger", dice=[2])
    played_elsewhere(at, "A", lambda other: typed(other, "A", items=[]))
    at.undo(disarm)
    assert [(item["id"], item["equipped"]) for item in at.sheet("A")["items"]] == [("axe", False)]


@pytest.mark.parametrize("elsewhere", [False, True])
def test_an_attack_does_not_bring_back_to_hand_a_weapon_that_was_put_away_since(elsewhere):
    def wield(table):
        table.play("dnd5e.wield", "A", held=["greatsword"])

    at = duel()
    at.token("A")["character"] = "fighter"
    attack = hit(at, 3)
    played_elsewhere(at, "A", wield) if elsewhere else wield(at)
    at.undo(attack)
    assert [item["id"] for item in at.sheet("A")["items"] if item["equipped"]] == ["greatsword"]
