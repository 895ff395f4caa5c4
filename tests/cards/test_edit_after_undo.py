"""Editing a card once an earlier one has been undone."""

import pytest

from pyrules import call
from pyrules.testing import Refused
from tests.cards.tables import carried, duel, health, hit, typed
from tests.dnd5e.party import ARROWS, BOW, SWORD, foe, hero, table
from tests.nwod import coterie


def test_an_edit_after_an_undo_starts_from_the_corrected_total():
    at = duel()
    first, kill = hit(at, 9), hit(at, 8)
    at.undo(first)
    at.edit(kill, modifier=1)
    assert (health(at), kill.said("dnd5e.damage.hp")) == ((7,), {"before": 15, "after": 7})


def test_an_edit_sees_the_corrected_health_though_a_total_has_been_typed_since():
    at = duel()
    first, miss = hit(at, 9), at.play("dnd5e.attack", "A", weapon="sword", dice=[3])
    typed(at, "T", hp=12)
    at.undo(first)
    at.edit(miss, modifier=5, dice=[8])
    assert (health(at), miss.said("dnd5e.damage.hp")) == ((12,), {"before": 15, "after": 7})


@pytest.mark.parametrize("total", [10, 6])
def test_an_edit_keeps_a_total_that_was_typed_before_the_card_and_again_after(total):
    at = duel()
    first = hit(at, 9)
    typed(at, "T", hp=total)
    miss = at.play("dnd5e.attack", "A", weapon="sword", dice=[3])
    typed(at, "T", hp=12)
    at.undo(first)
    at.edit(miss, modifier=5, dice=[4])
    assert health(at) == (12,)
    assert miss.said("dnd5e.damage.hp") == {"before": total, "after": total - 4}


@pytest.mark.parametrize("is_built_on", [False, True])
def test_an_award_that_was_undone_is_not_taken_for_an_unseen_change(is_built_on):
    at = table(hero() | {"character": "fighter"}, hero("B", 3, 5))
    first = at.play("dnd5e.give_xp", characters=["B"], amount=10)
    second = at.play("dnd5e.give_xp", characters=["A"], amount=100)
    if is_built_on:
        at.play("dnd5e.give_xp", characters=["A"], amount=1)
    else:
        at.edit(second, characters=["B"])
    at.undo(second)
    at.edit(first, characters=["A"])
    assert at.sheet("A")["xp"] == 10 + is_built_on


def test_an_edit_of_a_miss_at_one_who_was_corrected_and_then_deleted():
    at = duel()
    first, miss = hit(at, 4), at.play("dnd5e.attack", "A", weapon="sword", dice=[3])
    at.undo(first)
    at.snapshot["tokens"].pop()
    assert "dnd5e.damage.taken" in at.edit(miss, modifier=5, dice=[2]).keys


def test_a_late_roll_for_initiative_can_be_edited_once_an_earlier_one_is_undone():
    at = coterie.table(coterie.ours(), coterie.theirs(), coterie.theirs() | {"id": "U", "x": 9})
    rolls = [
        at.play("nwod.initiative", creatures=[n], dice=[d])
        for n, d in zip("ATU", (9, 5, 1), strict=True)
    ]
    at.undo(rolls[1])
    at.edit(rolls[2])
    assert [place["token"] for place in at.snapshot["combat"]["order"]] == ["A", "U"]


def test_an_edited_roll_begins_the_same_fight_once_the_first_roll_is_undone():
    at = duel(foe("U", 5, 6))
    first = at.play("dnd5e.initiative", creatures=["U"], dice=[15])
    second = at.play("dnd5e.initiative", creatures=["A", "T"], dice=[20, 10])
    at.play("dnd5e.initiative", creatures=["T"], dice=[5], force=True)
    at.undo(first)
    at.edit(second)
    assert (at.combat["id"], [each["token"] for each in at.combat["order"]]) == ("fight-1", [*"AT"])


def test_the_form_of_an_edit_shows_the_corrected_health():
    at = duel()
    first, kill = hit(at, 9), hit(at, 8)
    at.undo(first)
    then = call("cards.scene_then", {"snapshot": at.snapshot, "card": kill.id, "cards": at.log})
    target = next(each for each in then["snapshot"]["tokens"] if each["id"] == "T")
    assert target["sheet"]["hp"] == 15


def test_an_edited_attack_leaves_its_weapon_in_hand_once_it_need_not_draw_it():
    at = duel()
    sheathed, card = at.play("dnd5e.wield", "A", held=[]), hit(at, 4)
    at.undo(sheathed)
    at.edit(card, modifier=1)
    assert [item["id"] for item in at.sheet("A")["items"] if item["equipped"]] == ["sword"]


def test_an_edit_cannot_spend_an_arrow_that_an_undo_has_taken_back():
    at = table(hero(items=[SWORD, BOW]), foe(items=[BOW, ARROWS]))
    at.play("dnd5e.attack", "T", weapon="bow", dice=[2, 2])
    picked_up, card = at.play("dnd5e.pick_up", "A"), hit(at, 4)
    at.undo(picked_up)
    with pytest.raises(Refused, match="cannot_stand"):
        at.edit(card, weapon="bow", dice=[15, 4])
    assert (health(at), carried(at, "A", "Arrow")) == ((6,), 0)
