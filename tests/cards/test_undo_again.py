"""Undoing or editing a card that an earlier correction has already added up again."""

import pytest

from tests.cards.tables import duel, health, hit, review, size
from tests.dnd5e.party import SWORD, foe, hero, table


def delete(at, card_id):
    """As a GM deletes a message from Foundry's chat."""
    at.log[:] = [card for card in at.log if card["id"] != card_id]


@pytest.mark.parametrize("order", [(0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1)])
def test_three_hits_come_off_in_any_order(order):
    at, amounts = duel(), [9, 8, 2]
    cards = [hit(at, 9), hit(at, 8), at.play("dnd5e.damage_or_heal", affected=["T"], points="2")]
    for n in order:
        at.undo(cards[n])
        amounts[n] = 0
        assert at.sheet("T")["hp"] == max(0, 15 - sum(amounts))


def test_an_undone_card_may_be_deleted_from_the_log():
    at = duel()
    first, kill = hit(at, 9), hit(at, 8)
    at.undo(first)
    delete(at, first.id)
    assert "effects" in at.command({"type": "undo", "card": kill.id})
    assert health(at) == (15,)


@pytest.mark.parametrize("is_between", [True, False])
def test_it_asks_if_a_card_that_a_correction_added_up_has_been_deleted(is_between):
    at = duel()
    first, one, other = hit(at, 9), hit(at, 2), hit(at, 2)
    at.undo(first)
    deleted, undone = (one, other) if is_between else (other, one)
    delete(at, deleted.id)
    assert review(at, undone) == (
        ["T: HP is now 11. Changed, it would be 13"],
        ["undo", "change", "cancel"],
    )
    at.undo(undone)
    assert health(at) == (11,)


@pytest.mark.parametrize(("change", "hp"), [(False, 5), (True, 10)])
def test_each_difference_is_asked_about_once(change, hp):
    at = duel()
    first, second = hit(at, 5), hit(at, 4)
    at.sheet("T")["hp"] = 5
    at.undo(first, change=change)
    assert review(at, second)[0] == [f"T: HP is now {hp}. Changed, it would be {hp + 4}"]
    at.undo(second, change=True)
    assert health(at) == (hp + 4,)


def test_a_card_that_was_edited_twice_undoes_to_what_it_first_found():
    at = duel(foe("U", 5, 6))
    card = hit(at, 4)
    at.edit(card, target="U")
    at.edit(card, target="T", weapon="dagger", dice=[2])
    assert (health(at), health(at, "U")) == ((13,), (10,))
    assert "effects" in at.command({"type": "undo", "card": card.id})
    assert (health(at), health(at, "U")) == ((15,), (10,))


def test_a_weapon_that_a_later_attack_came_to_draw_is_put_away_with_that_attack():
    at = table(hero(items=[SWORD | {"equipped": False}]), foe())
    first, second = hit(at, 1), hit(at, 1)
    at.undo(first)
    assert at.sheet("A")["items"][0]["equipped"]
    at.undo(second)
    assert not at.sheet("A")["items"][0]["equipped"]


def test_a_correction_is_as_small_under_a_hundred_cards_as_under_one():
    sizes = []
    for later in (1, 100):
        at = table(hero(items=[SWORD]), foe(hp=999, max_hp=999))
        first, *_ = (hit(at, 5) for _ in range(1 + later))
        at.undo(first)
        sizes.append(size(at.log[-1]))
    assert sizes[1] <= sizes[0] + 30
