"""Undoing a card after a total was typed, or after something that its log did not see."""

from copy import deepcopy

import pytest

from tests.cards.tables import (
    heal,
    health,
    hit,
    played_elsewhere,
    review,
    typed,
)
from tests.dnd5e.party import SWORD, foe, give, hero, hurt, table
from tests.nwod import coterie


def ogre():
    return table(hero(items=[SWORD]), foe(hp=59, max_hp=59))


def by_the_system(at, token, hp):
    """As Foundry reports a change that its game system has written."""
    was, at.sheet(token)["hp"] = at.sheet(token)["hp"], hp
    prior = [{"kind": "sheet", "token": token, "key": "hp", "before": was, "after": hp}]
    command = {"type": "play", "action": "core.edited", "actor": token, "prior": prior}
    at.command(command | {"params": {"was": {"hp": was}}})


@pytest.mark.parametrize(
    ("totals", "left"), [([30], (30,)), ([0], (0, "dead")), ([30, 49], (49,))], ids=str
)
def test_a_typed_total_stands(totals, left):
    at = ogre()
    card = hit(at, 10)
    for total in totals:
        typed(at, "T", hp=total)
    assert review(at, card) == ([f"T: HP stays at {left[0]}"], ["undo", "cancel"])
    at.undo(card)
    assert health(at) == left


@pytest.mark.parametrize("had", [5, 0])
def test_a_total_typed_over_a_healing_stands(had):
    at = table(hero(hp=30, max_hp=30))
    hurt(at, "A", str(30 - had))
    at.token("A")["statuses"] = [s for s in at.token("A")["statuses"] if s != "prone"]
    card = heal(at, "A", "20")
    typed(at, "A", hp=10)
    at.undo(card)
    assert health(at, "A") == (10,)


def test_a_long_rest_ends_the_reach_of_a_card_even_at_full_health():
    at = table(hero(hp=10, max_hp=20))
    card = heal(at, "A", "10")
    at.play("dnd5e.long_rest")
    at.undo(card)
    assert health(at, "A") == (20,)


def test_a_new_level_ends_the_reach_of_an_award():
    at = table(hero())
    card = at.play("dnd5e.give_xp", amount=100)
    typed(at, "A", level=3, xp=900)
    at.undo(card)
    assert (at.sheet("A")["level"], at.sheet("A")["xp"]) == (3, 900)


@pytest.mark.parametrize("damage", [12, 5])
@pytest.mark.parametrize("change", [False, True])
def test_it_asks_about_what_happened_in_another_encounter(damage, change):
    """With 5 damage the total is just what the healing left, and must not be taken for that."""
    at = table(hero(hp=20, max_hp=20) | {"character": "fighter"})
    hurt(at, "A", "15")
    card = heal(at, "A", "10")
    played_elsewhere(at, "A", lambda at: (at.play("dnd5e.long_rest"), hurt(at, "A", str(damage))))
    now, changed = 20 - damage, max(0, 10 - damage)
    lines, options = review(at, card)
    assert lines[0] == f"A: HP is now {now}. Changed, it would be {changed}"
    assert options == ["undo", "change", "cancel"]
    at.undo(card, change=change)
    down = () if changed else ("prone", "unconscious")
    assert health(at, "A") == ((changed, *down) if change else (now,))


def test_an_undo_in_the_other_encounter_leaves_nothing_to_ask_about():
    at = table(hero(hp=20, max_hp=20) | {"character": "fighter"})
    before = deepcopy(at.snapshot)
    card = hurt(at, "A", "15")
    played_elsewhere(at, "A", lambda at: at.undo(hurt(at, "A", "2")))
    assert "effects" in at.command({"type": "undo", "card": card.id})
    assert at.snapshot == before


@pytest.mark.parametrize("left", [1, 2])
def test_it_asks_about_what_the_game_system_has_done(left):
    at = table(hero(hp=9, max_hp=9))
    card = hurt(at, "A", "7")
    by_the_system(at, "A", 9)
    by_the_system(at, "A", left)
    assert review(at, card)[1] == ["undo", "change", "cancel"]
    at.undo(card)
    assert health(at, "A") == (left,)


def test_wounds_from_the_next_scene_stay():
    at = coterie.table(coterie.ours() | {"character": "mortal"})
    card = at.play("nwod.wounds", "A", change="hurt", lethal=4)

    def next_scene(at):
        at.play("nwod.wounds", "A", change="heal", lethal=4)
        at.play("nwod.wounds", "A", change="hurt", lethal=3)

    played_elsewhere(at, "A", next_scene)
    at.undo(card)
    assert coterie.wounds(at, "A") == "3L"


def test_a_total_of_0_typed_over_0_is_a_fall_of_its_own():
    at = table(hero())
    card = hurt(at, "A", "10")
    typed(at, "A", hp=0)
    by_the_system(at, "A", 4)
    at.undo(card)
    assert health(at, "A") == (4, "prone")


def test_a_character_who_fell_elsewhere_stays_prone_when_an_earlier_prone_is_undone():
    at = table(hero() | {"character": "fighter"})
    tripped = give(at, "A", "prone")
    played_elsewhere(at, "A", lambda at: hurt(at, "A", "10"))
    at.undo(tripped)
    assert health(at, "A") == (0, "prone", "unconscious")


def test_a_character_typed_to_0_stays_prone_when_an_earlier_prone_is_undone():
    at = table(hero())
    tripped = at.play("dnd5e.conditions", affected=["A"], conditions=["prone"])
    at.play("core.edit_sheet", "A", changes={"hp": 0})
    at.undo(tripped)
    assert sorted(at.token("A")["statuses"]) == ["prone", "unconscious"]


def test_a_state_that_a_rule_has_marked_since_goes_with_the_damage():
    at = table(hero(hp=25, max_hp=25))
    card = hurt(at, "A", "19")
    at.snapshot["options"] = {"on": ["bloodied"]}
    at.play("core.derive")
    at.undo(card)
    assert health(at, "A") == (25,)


def test_a_grapple_goes_with_its_grab_though_its_victim_has_gone_limp_with_no_card():
    at = coterie.table(coterie.ours(), coterie.theirs())
    card = at.play("nwod.grab", "A", dice=coterie.hits(1, coterie.pool(at, "nwod.grab")))
    at.snapshot["memory"]["grapples"]["data"]["going_on"][0]["limp"] = True
    at.undo(card)
    assert "grapples" not in at.snapshot["memory"]
