"""Editing a card."""

from copy import deepcopy

import pytest

from pyrules.packs import Rule
from pyrules.packs.dnd5e import AttackRoll
from pyrules.testing import Refused, installed
from tests.cards.tables import PLAYER, answering, brawl, duel, health, hit, told, typed
from tests.dnd5e.party import AXE, SWORD, foe, hero, table
from tests.nwod import coterie


def test_willpower_added_to_the_first_of_two_hits():
    at = brawl()
    first = coterie.attack(at, 1)
    coterie.apply(at, first)
    coterie.apply(at, coterie.attack(at, 1))
    at.edit(first, willpower_dice=True, dice=[8, 2, 2])
    assert (coterie.wounds(at), at.sheet("A")["willpower"]) == ("3B", 3)
    assert [card["edited"] for card in at.log] == [True, False, False]
    assert sorted(told(at.log[2]["plays"][0])) == [
        "A: Willpower 4 → 3",
        "T: Wounds (Bashing) 2 → 3",
    ]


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


def test_a_later_hit_stands_on_one_whom_an_edit_kills():
    at = duel()
    miss = at.play("dnd5e.attack", "A", weapon="sword", dice=[3])
    later = hit(at, 4)
    at.edit(miss, modifier=5, dice=[20])
    assert health(at) == (0, "dead")
    at.undo(miss)
    assert health(at) == (11,)
    at.undo(later)
    assert health(at) == (15,)


def test_another_target_takes_the_hit_on_the_total_that_it_then_had():
    at = duel(foe("U", 5, 6))
    card, _ = hit(at, 4), hit(at, 3, "U")
    at.edit(card, target="U")
    assert card.said("dnd5e.damage.hp") == {"before": 10, "after": 6}
    assert (health(at), health(at, "U")) == ((15,), (3,))


def test_a_total_typed_since_outlasts_an_edit():
    at = duel()
    miss = at.play("dnd5e.attack", "A", weapon="sword", dice=[3])
    typed(at, "T", hp=12)
    at.edit(miss, modifier=5, dice=[6])
    assert health(at) == (12,)


def test_a_status_that_an_edit_gave_a_character_is_the_cards_own():
    at = table(hero() | {"character": "fighter"})
    card = at.play("dnd5e.conditions", affected=["A"], conditions=["stunned"])
    at.edit(card, conditions=["poisoned"])
    assert "effects" in at.command({"type": "undo", "card": card.id})
    assert health(at, "A") == (10,)


def flanked_giant():
    """The attacker needs the 18 of its two dice, and so its ally, who is behind ten minions."""
    cells = [(x, y) for x in range(4, 9) for y in (3, 7)]
    minions = [foe(f"minion {n}", x, y) for n, (x, y) in enumerate(cells)]
    giant = foe(x=5, y=4, width=3, height=3, size="huge", ac=20, hp=50, max_hp=50)
    return table(hero(items=[SWORD]), giant, *minions, hero("B", 8, 5))


@pytest.mark.parametrize(
    "since",
    [
        lambda at: None,
        lambda at: at.snapshot["tokens"].pop(),
        lambda at: typed(at, "B", hp=0),
        lambda at: at.token("B").update(x=20),
        lambda at: at.snapshot.update(walls=[{"from": [8, 0], "to": [8, 9]}]),
        lambda at: at.snapshot.update(options={"off": ["D2"]}),
        lambda at: typed(at, "T", ac=30),
        lambda at: at.sheet("A")["items"].clear(),
    ],
    ids=["crowd", "deleted", "dropped", "moved", "wall", "option", "armour", "weapon gone"],
)
def test_one_more_on_a_flanking_hit_is_a_hit(since):
    at = flanked_giant()
    card = at.play("dnd5e.attack", "A", target="T", dice=[3, 18, 8])
    since(at)
    at.edit(card, modifier=1)
    assert health(at) == (42,)


def aura(bonus=True):
    rule = Rule("banner", "dnd5e")

    @rule.on(AttackRoll)
    def inspire(attack):
        me = attack.attacker
        bearers = (c for c in me.world.creatures() if c.sheet.inspiration)
        if bonus and any(me.distance_to(each) <= 30 for each in bearers):
            attack.give_advantage()

    return rule


@pytest.mark.parametrize("is_deleted", [False, True])
def test_one_more_on_a_hit_in_a_written_rules_aura_is_a_hit(is_deleted):
    with installed(aura()):
        at = duel(hero("B", 4, 11, inspiration=True))
        card = at.play("dnd5e.attack", "A", weapon="sword", dice=[3, 18, 8])
        at.token("B")["y"] = 30
        if is_deleted:
            at.snapshot["tokens"].pop()
        at.edit(card, modifier=1)
    assert health(at) == (7,)


def test_one_who_has_come_to_flank_since_does_not_count():
    at = duel(hero("B", 9, 9))
    card = hit(at, 8)
    at.token("B").update(x=6, y=5)
    at.edit(card, modifier=1)
    assert health(at) == (7,)


def test_a_card_that_no_longer_comes_out_the_same_says_so_and_stays():
    with installed(aura()):
        at = duel(hero("B", 4, 11, inspiration=True))
        card = at.play("dnd5e.attack", "A", weapon="sword", dice=[3, 18, 8])
    before = deepcopy((at.snapshot, at.log))
    with installed(aura(bonus=False)), pytest.raises(Refused, match="differs"):
        at.edit(card, modifier=1)
    assert (at.snapshot, at.log) == before


def test_a_grapples_move_is_asked_again():
    at = brawl()
    at.play("nwod.grab", "A", dice=coterie.hits(1, coterie.pool(at, "nwod.grab")))
    dice = [*coterie.hits(3, 4), *coterie.hits(0, 4)]
    card = at.play("nwod.struggle", "A", dice=dice, choices=["hold"])
    at.edit(card, choices=["damage"])
    assert [(each["kind"], each["earlier"]) for each in card.requests] == [("choice", "hold")]
    for offer in card.offers:
        at.take(offer)
    assert coterie.wounds(at) == "3B"


def test_the_choice_between_aim_and_defense_is_asked_again():
    at = coterie.fight(coterie.ours(), coterie.theirs(ready=[coterie.PISTOL]))
    at.token("T")["memory"]["aim"] = {"at": "", "data": {"at": "A", "banked": 1}}
    card = at.play("nwod.attack", "A", force=True, choices=["keep_aim"], dice=[2] * 4)
    assert "aim" in at.token("T")["memory"]
    at.edit(card, choices=["keep_defense"])
    assert "aim" not in at.token("T")["memory"]


def test_closing_a_prompt_during_an_edit_changes_nothing():
    at = duel()
    card, _ = hit(at, 5), hit(at, 4)
    before = deepcopy((at.snapshot, at.log))
    params = {"target": "T", "weapon": "greatsword"}
    edit = {"type": "edit", "card": card.id, "params": params}
    assert answering(at, edit, None) == {"cancelled": True}
    assert answering(at, edit, {"faces": [6]}, None) == {"cancelled": True}
    assert (at.snapshot, at.log) == before


def test_an_award_can_be_edited():
    at = table(hero())
    first, _ = (at.play("dnd5e.give_xp", amount=xp) for xp in (600, 60))
    at.edit(first, amount=100)
    assert at.sheet("A")["xp"] == 160


def test_only_the_gm_labels_a_card_and_its_words_outlast_an_edit():
    at = duel()
    card = hit(at, 4)
    notes = {"type": "annotate", "card": card.id, "label": " On the stairs ", "prose": "Rain."}
    assert at.command(notes, user=PLAYER) == {"notice": "ui.notice.not_allowed"}
    at.command(notes | {"private": True})
    at.edit(card, modifier=1)
    assert (at.log[0]["label"], at.log[0]["prose"]) == ("On the stairs", "Rain.")
    assert at.log[0]["private"]
    assert "stairs" not in str(at.log[1])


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


def test_one_typed_back_to_life_stays_alive_when_an_earlier_miss_becomes_a_kill():
    at = table(hero(hp=0, statuses=["unconscious"]), foe(items=[SWORD]))
    miss = at.play("dnd5e.attack", "T", target="A", dice=[2, 2])
    for total in (5, 0):
        typed(at, "A", hp=total)
    at.edit(miss, modifier=20, dice=[20, 20])
    assert health(at, "A") == (0, "prone", "unconscious")


def test_a_kill_can_be_edited_once_the_comrade_who_saw_it_has_been_deleted():
    at = table(hero(), foe(items=[SWORD]), hero("B", 12, 12))
    card = at.play("dnd5e.attack", "T", target="A", extra_damage="30", dice=[18, 8])
    at.snapshot["tokens"].pop()
    assert "dnd5e.resolve.suggest_comrade_lost" in at.edit(card, modifier=1).keys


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
