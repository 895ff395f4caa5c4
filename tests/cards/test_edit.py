"""Editing a card, closing its prompts, and what comes of its offers."""

import pytest

from pyrules.testing import Refused
from tests.cards.tables import PLAYER, duel, health, hit, states
from tests.dnd5e.party import AXE, KIT, foe, hero, table
from tests.nwod import coterie


def brawl():
    return coterie.table(coterie.ours(), coterie.theirs())


def answering(at, command, *answers):
    """Gives the answers in turn; None closes the prompt."""
    replies = []
    for answer in answers:
        replies.append({"key": at.command(command, replies)["request"]["key"], "answer": answer})
    return at.command(command, replies)


def test_willpower_added_to_the_first_of_two_hits():
    at = brawl()
    first = coterie.attack(at, 1)
    coterie.apply(at, first)
    coterie.apply(at, coterie.attack(at, 1))
    at.edit(first, willpower_dice=True, dice=[8, 2, 2])
    assert (coterie.wounds(at), at.sheet("A")["willpower"]) == ("3B", 3)
    assert [card["edited"] for card in at.log] == [True, False]


def test_another_weapon_rolls_its_own_die_and_the_old_dice_are_kept():
    at = duel()
    card = at.play("dnd5e.attack", "A", weapon="greatsword", dice=[15, 6, 3])
    at.edit(card, weapon="dagger", dice=[2])
    assert [(r["count"], r["sides"]) for r in card.requests if r["kind"] == "dice"] == [(1, 4)]
    assert health(at) == (13,)
    at.edit(card, weapon="greatsword")
    assert health(at) == (6,)
    at.edit(card, weapon="dagger")
    assert health(at) == (13,)


def test_an_edit_that_kills_names_the_card_that_struck_the_dead():
    at = duel()
    miss = at.play("dnd5e.attack", "A", weapon="sword", dice=[3])
    later = hit(at, 4)
    with pytest.raises(Refused) as refused:
        at.edit(miss, modifier=5, dice=[20])
    assert (refused.value.cards, health(at)) == ([later], (11,))
    at.edit(miss, modifier=5, dice=[20], along=True)
    assert health(at) == (0, "dead")


def test_an_award_can_be_edited():
    at = table(hero())
    first, _ = (at.play("dnd5e.give_xp", amount=xp) for xp in (600, 60))
    at.edit(first, amount=100)
    assert at.sheet("A")["xp"] == 160


def test_closing_the_question_of_a_hit_die_means_no():
    dying = hero("W", 5, 5, hp=0, hit_dice={"d6": 2}, statuses=["unconscious"])
    at = table(hero(items=[KIT]), dying)
    command = {"type": "play", "action": "dnd5e.stabilise", "actor": "A"}
    command["params"] = {"means": "medicine"}
    [card] = answering(at, command, {"faces": [15]}, None)["cards"]
    assert "stable" in at.token("W")["statuses"]
    assert at.sheet("W")["hit_dice"]["d6"] == 2
    assert "paused" not in card["plays"][0]


def test_a_grapples_move_is_chosen_seeing_the_dice_and_waits_if_its_prompt_is_closed():
    at = brawl()
    at.play("nwod.grab", "A", dice=coterie.hits(1, coterie.pool(at, "nwod.grab")))
    command = {"type": "play", "action": "nwod.struggle", "actor": "A"}
    rolls = {"faces": coterie.hits(3, 4)}, {"faces": coterie.hits(0, 4)}
    request = answering(at, command, *rolls)["request"]
    shown = [[die["face"] for die in step["dice"]] for step in request["steps"] if "dice" in step]
    assert shown == [each["faces"] for each in rolls]

    [card] = answering(at, command, *rolls, None)["cards"]
    assert card["plays"][0]["paused"]["label"] == request["label"]
    resume = {"type": "resume", "card": card["id"], "play": 0}
    assert answering(at, resume, None) == {"cancelled": True}
    [card] = answering(at, resume, {"choice": "damage"})["cards"]
    assert "paused" not in card["plays"][0]
    assert not card["edited"]
    if card["offers"]:
        at.command({"type": "take", "card": card["id"], "offer": 0, "seen": "1/1"})
    assert coterie.wounds(at) == "3B"


def test_closing_the_prompt_for_real_dice_keeps_those_already_rolled():
    at = duel()
    command = {"type": "play", "action": "dnd5e.attack", "actor": "A"}
    assert answering(at, command, None) == {"cancelled": True}
    [card] = answering(at, command, {"faces": [15]}, None)["cards"]
    hit(at, 4)
    answering(at, {"type": "resume", "card": card["id"]}, {"faces": [6]}, {})
    assert health(at) == (5,)


def test_an_offer_is_waiting_applied_or_ignored():
    at = brawl()
    cards = [coterie.attack(at, 1) for _ in range(3)]
    coterie.apply(at, cards[1])
    at.ignore(cards[2].offers[0])
    assert [states(card) for card in at.log] == [["waiting"], ["applied"], ["ignored"]]
    at.undo(cards[0])
    assert [states(card) for card in at.log] == [[], ["applied"], ["ignored"]]
    assert coterie.wounds(at) == "1B"


def test_a_hit_on_a_deleted_token_is_not_applied():
    at = brawl()
    card = coterie.attack(at, 1)
    at.snapshot["tokens"].remove(at.token("T"))
    with pytest.raises(Refused, match="gone"):
        coterie.apply(at, card)
    assert states(at.log[0]) == ["waiting"]


def test_a_second_click_on_an_offer_takes_nothing():
    at = duel(foe("U", 5, 6), foe("V", 5, 4))
    card = hit(at, 18)
    take = {"type": "take", "card": card.id, "offer": 0, "seen": "1/2"}
    answering(at, take, {})
    assert at.command(take) == {"notice": "ui.notice.gone"}
    assert states(at.log[0]) == ["applied", "passed_over"]


def test_only_the_gm_labels_a_card_and_its_words_outlast_an_edit():
    at = duel()
    card = hit(at, 4)
    notes = {"type": "annotate", "card": card.id, "label": " On the stairs ", "prose": "Rain."}
    assert at.command(notes, user=PLAYER) == {"notice": "ui.notice.not_allowed"}
    at.command(notes)
    at.edit(card, modifier=1)
    assert (at.log[0]["label"], at.log[0]["prose"]) == ("On the stairs", "Rain.")


def fight():
    at = duel()
    at.play("dnd5e.initiative", creatures=["A", "T"], dice=[20, 10])
    return at


def test_a_condition_given_a_duration_ends_with_the_turns_that_have_passed():
    at = fight()
    card = at.play("dnd5e.conditions", affected=["T"], conditions=["poisoned"])
    for _ in range(2):
        at.play("core.next_turn")
    at.edit(card, lasts="rounds", rounds=2)
    assert health(at) == (15, "poisoned")
    at.edit(card, lasts="its_turn")
    assert health(at) == (15,)


def test_a_duration_is_not_given_to_a_condition_since_taken_off_by_hand():
    at = fight()
    card = at.play("dnd5e.conditions", affected=["T"], conditions=["prone"])
    at.play("core.edit_sheet", "T", statuses={"prone": False})
    at.edit(card, lasts="rounds", rounds=2)
    assert "durations" not in at.token("T")["memory"]


def test_a_tie_made_by_an_edit_is_broken_the_same_way_after_a_turn_has_passed():
    orders = []
    for turns in (0, 1):
        at = table(hero(), foe() | {"name": "Orc 1"}, foe("U", x=3) | {"name": "Orc 2"})
        card = at.play("dnd5e.initiative", creatures=["A", "T", "U"], dice=[20, 5, 10])
        for _ in range(turns):
            at.play("core.next_turn")
        at.edit(card, grouped=True)
        orders.append([place["token"] for place in at.snapshot["combat"]["order"]])
    assert orders == [["A", "T", "U"]] * 2


def test_a_duration_outlasts_a_dodge_that_ended_without_a_card():
    at = fight()
    card = at.play("dnd5e.conditions", affected=["A"], conditions=["poisoned"])
    at.play("dnd5e.dodge", "A")
    for _ in range(2):
        at.play("core.next_turn")
    at.edit(card, lasts="rounds", rounds=2)
    assert at.token("A")["statuses"] == ["poisoned"]
    for _ in range(2):
        at.play("core.next_turn")
    assert at.token("A")["statuses"] == []


def test_an_edited_disarm_takes_what_it_took_by_default():
    shield = {"id": "shield", "name": "Shield", "kind": "shield", "equipped": True}
    at = table(hero(), foe(items=[{**AXE, "two_handed": False}, shield]))
    card = at.play("dnd5e.disarm", "A", target="T", dice=[18, 2])
    at.edit(card, modifier=1)
    assert [item["id"] for item in at.sheet("T")["items"]] == ["shield"]
