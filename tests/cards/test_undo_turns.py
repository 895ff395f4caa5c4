"""Undoing a card that changed the turn order."""

import pytest

from tests.cards.tables import duel
from tests.dnd5e.party import fight, foe, hero, table
from tests.nwod import coterie


@pytest.mark.parametrize("acting", "ABT")
def test_a_retreat_two_turns_later(acting):
    tokens = hero("B", 3, 3), hero("A", 0, 5), foe(), foe("U", 7, 7)
    at = table(*tokens, size=[10, 10], combat=fight("B", "A", "T", "U", current=acting))
    retreat = at.play("dnd5e.retreat", "A")
    at.play("core.next_turn")
    at.play("core.next_turn")
    turn = {name: at.snapshot["combat"][name] for name in ("round", "current")}
    at.undo(retreat)
    assert at.snapshot["combat"] == fight("B", "A", "T", "U") | turn
    assert not at.token("A")["away"]


def test_a_turn_that_went_round_and_came_back_stays_taken():
    at = table(hero("A", 0, 5), foe(), foe("U", 7, 7), size=[10, 10], combat=fight("A", "T", "U"))
    retreat = at.play("dnd5e.retreat", "A")
    at.play("core.next_turn")
    at.play("core.give_turn", "T")
    turns = [place.get("turn") for place in at.snapshot["combat"]["order"]]
    at.undo(retreat)
    assert [place.get("turn") for place in at.snapshot["combat"]["order"]][1:] == turns
    assert "paused" in turns


def test_a_second_roll_for_initiative_outlasts_the_first():
    at = duel()
    first, _ = (
        at.play("dnd5e.initiative", creatures=["A", "T"], dice=dice, force=True)
        for dice in ([9, 5], [3, 12])
    )
    at.undo(first)
    assert [place["token"] for place in at.snapshot["combat"]["order"]] == ["T", "A"]
    old = at.snapshot["combat"]["id"]
    at.play("core.end_fight")
    at.play("dnd5e.initiative", creatures=["A"], dice=[9])
    assert at.snapshot["combat"]["id"] != old


def test_the_turn_of_one_who_never_joined_goes_to_the_next():
    at = duel()
    at.play("dnd5e.initiative", creatures=["A"], dice=[20])
    joined = at.play("dnd5e.initiative", creatures=["T"], dice=[10])
    at.play("core.next_turn")
    at.undo(joined)
    assert (at.snapshot["combat"]["round"], at.snapshot["combat"]["current"]) == (2, "A")


def test_a_newcomer_whose_count_had_passed_has_still_missed_the_round():
    at = duel(foe("U", 7, 7), foe("V", 7, 8), combat=fight("A", "T", current="T"))
    joined = at.play("dnd5e.initiative", creatures=["U"], dice=[1])
    at.play("dnd5e.initiative", creatures=["V"], dice=[20])
    at.undo(joined)
    turns = {place["token"]: place.get("turn") for place in at.snapshot["combat"]["order"]}
    assert turns == {"A": None, "V": "missed", "T": None}


def test_a_round_keeps_its_intentions_when_the_one_who_is_declaring_never_joined():
    at = coterie.table(coterie.ours(), coterie.ours("B", 1, 1), coterie.theirs())
    at.play("nwod.initiative", creatures=["A", "B"], dice=[9, 5])
    joined = at.play("nwod.initiative", creatures=["T"], dice=[1])
    coterie.next_round(at)
    at.undo(joined)
    at.play("nwod.next")
    assert coterie.words(at.ask("tracker")["title"]) == "Round 2: intentions ↑"
    assert at.snapshot["combat"]["current"] == "B"


def test_a_reroll_that_outlasts_the_first_initiative_skips_no_round():
    at = coterie.table(coterie.ours(), coterie.ours("B", 1, 1), coterie.theirs(), off=["N5"])
    first = at.play("nwod.initiative", dice=[5, 3, 1])
    at.play("nwod.initiative", creatures=["B", "T"], dice=[9, 8])
    at.undo(first)
    at.play("nwod.next")
    assert (at.snapshot["combat"]["round"], at.snapshot["combat"]["current"]) == (1, "B")


def test_a_reroll_that_outlasts_the_first_initiative_keeps_the_intentions():
    at = coterie.table(coterie.ours(), coterie.theirs())
    first, _ = (at.play("nwod.initiative", dice=dice) for dice in ([5, 1], [9, 2]))
    at.undo(first)
    assert coterie.words(at.ask("tracker")["title"]) == "Round 1: intentions ↑"
    assert at.snapshot["combat"]["current"] == "T"


def test_what_was_done_in_a_fight_that_is_undone_does_not_count_in_the_next():
    at = coterie.table(coterie.ours(), coterie.theirs(), off=["N5"])
    first = at.play("nwod.initiative", dice=[9, 1])
    coterie.attack(at, 0)
    at.undo(first)
    at.play("nwod.initiative", dice=[9, 1])
    assert not at.ask("form", action="nwod.attack", actor="A")["refusals"]
