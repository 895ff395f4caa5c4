"""Undoing a card that changed the turn order."""

import pytest

from tests.cards.tables import (
    duel,
)
from tests.dnd5e.party import fight, foe, hero, table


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
