"""Undoing the first of two cards that gave the same thing, so that the second changed nothing."""

import pytest

from tests.cards.tables import duel, hit
from tests.dnd5e.party import SWORD, fight, foe, give, hero, next_turn, statuses, table
from tests.nwod import coterie

FOR_A_TURN = {"lasts": "its_turn"}


def in_a_fight(**traits):
    fighter = hero(items=[SWORD], **traits)
    return table(fighter, foe(hp=90, max_hp=90), combat=fight("A", "T"))


@pytest.mark.parametrize("undone", [0, 1])
@pytest.mark.parametrize("second", [{}, FOR_A_TURN])
@pytest.mark.parametrize("first", [{}, FOR_A_TURN])
def test_a_condition_lasts_as_the_card_that_stands_says(first, second, undone):
    at = in_a_fight()
    cards = [give(at, "T", "poisoned", **lasts) for lasts in (first, second)]
    at.undo(cards[undone])
    assert statuses(at, "T") == {"poisoned"}
    next_turn(at, 2)
    assert statuses(at, "T") == (set() if (second, first)[undone] else {"poisoned"})


def test_a_condition_outlasts_an_earlier_one_that_is_edited_to_end():
    at = in_a_fight()
    first, _ = give(at, "T", "poisoned"), give(at, "T", "poisoned")
    at.edit(first, **FOR_A_TURN)
    next_turn(at, 2)
    assert statuses(at, "T") == {"poisoned"}


def test_an_edited_condition_that_was_taken_off_does_not_prolong_a_later_one():
    at = in_a_fight()
    first = give(at, "T", "poisoned", **FOR_A_TURN)
    at.play("core.edit_sheet", "T", statuses={"poisoned": False})
    give(at, "T", "poisoned", **FOR_A_TURN)
    at.edit(first, lasts="until_removed")
    next_turn(at, 2)
    assert statuses(at, "T") == set()


def test_the_same_save_given_twice_is_rolled_once():
    at = in_a_fight()
    for _ in range(2):
        give(at, "A", "poisoned", lasts="until_saved")
    card = at.play("core.next_turn", dice=[1])
    assert card.keys.count("dnd5e.conditions.stays") == 1


@pytest.mark.parametrize("second", "AB")
def test_a_second_grapple_keeps_its_hold(second):
    at = duel(hero("B", 5, 4))
    first, _ = (at.play("dnd5e.hold", who, target="T") for who in ("A", second))
    at.undo(first)
    assert statuses(at, "T") == {"grappled"}
    assert at.play("dnd5e.let_go", second).keys == ["dnd5e.let_go.done"]
    assert statuses(at, "T") == set()


def test_a_second_attack_keeps_the_action_spent():
    at = in_a_fight(attacks=2)
    first, _ = hit(at, 3), hit(at, 3)
    at.undo(first)
    assert at.ask("form", action="dnd5e.dodge", actor="A")["refusals"]
    assert not at.ask("form", action="dnd5e.attack", actor="A")["refusals"]


def test_a_second_attack_keeps_the_aim_spoiled():
    three = coterie.ours(), coterie.ours("B", 5, 4), coterie.theirs()
    at = coterie.table(*three, off=["N5"])
    at.play("nwod.initiative", creatures=["A", "B", "T"], dice=[9, 8, 1])
    first = coterie.attack(at, 0)
    at.play("nwod.next")
    coterie.attack(at, 0, "B")
    at.undo(first)
    assert at.token("T")["memory"]["aim_this_round"]["data"] == {"aim_spoiled": True}


def test_a_second_attack_by_the_same_attacker_keeps_defense_worn_down():
    three = coterie.ours(), coterie.ours("B", 5, 4), coterie.theirs()
    at = coterie.table(*three, off=["N5", "one_action"])
    at.play("nwod.initiative", creatures=["A", "B", "T"], dice=[9, 8, 1])
    fresh = coterie.pool(at, "nwod.attack", "B")
    first, _ = coterie.attack(at, 0), coterie.attack(at, 0)
    assert coterie.pool(at, "nwod.attack", "B") == fresh + 1
    at.undo(first)
    assert coterie.pool(at, "nwod.attack", "B") == fresh + 1


def test_an_intention_that_was_declared_again_stands():
    at = coterie.table(coterie.ours(), coterie.theirs())
    at.play("nwod.initiative", dice=[1, 9])
    first, _ = (at.play("nwod.declare", "A", intention="dodge", force=True) for _ in range(2))
    declared = at.token("A")["memory"]["intent"]
    at.undo(first)
    assert at.token("A")["memory"]["intent"] == declared


@pytest.mark.parametrize("game", ["dnd5e", "nwod"])
def test_initiative_that_was_rolled_again_stands_though_it_came_out_the_same(game):
    at = duel() if game == "dnd5e" else coterie.table(coterie.ours(), coterie.theirs())
    first, _ = (
        at.play(f"{game}.initiative", creatures=["A", "T"], dice=dice, force=True)
        for dice in ([9, 5], [9, 2])
    )
    order = at.snapshot["combat"]["order"]
    at.undo(first)
    assert at.snapshot["combat"]["order"] == order
