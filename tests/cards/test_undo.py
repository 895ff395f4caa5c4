"""Undoing a card that is not the latest."""

from copy import deepcopy

import pytest

from pyrules.cards.upgrading import read_card
from pyrules.testing import Refused
from tests.cards.tables import (
    PLAYER,
    duel,
    heal,
    health,
    hit,
    review,
    states,
    told,
    typed,
)
from tests.dnd5e.party import SWORD, fight, foe, give, hero, hurt, table
from tests.nwod import coterie


def test_a_card_that_nothing_has_touched_undoes_in_one_click():
    at = duel(foe("U", 5, 6))
    first, _ = hit(at, 5), hit(at, 4, "U")
    assert "effects" in at.command({"type": "undo", "card": first.id})
    assert (health(at), health(at, "U")) == ((15,), (6,))


def test_any_other_first_lists_what_will_change_and_then_logs_it():
    at = duel()
    first, kill = hit(at, 9), hit(at, 8)
    stored = deepcopy(at.log[1])
    assert review(at, first) == (["T: HP 0 → 7", "T: alive"], ["undo", "cancel"])
    assert health(at) == (0, "dead")

    at.undo(first)
    assert health(at) == (7,)
    assert (at.log[0]["undone"], at.log[1]) == (True, stored)
    assert (at.log[2]["corrects"]["card"], at.log[2]["corrects"]["how"]) == (first.id, "undone")
    assert told(at.log[2]["plays"][0]) == ["T: HP 0 → 7", "T: alive"]

    assert "effects" in at.command({"type": "undo", "card": kill.id})
    assert health(at) == (15,)


def test_cancelling_the_list_changes_nothing():
    at = duel()
    first, _ = hit(at, 5), hit(at, 4)
    undo = {"type": "undo", "card": first.id}
    key = at.command(undo)["request"]["key"]
    for answer in ({"choice": "cancel"}, None):
        assert at.command(undo, [{"key": key, "answer": answer}]) == {"cancelled": True}
    assert (health(at), len(at.log)) == ((6,), 2)


@pytest.mark.parametrize(
    "since",
    [
        lambda scene: scene["tokens"].pop(),
        lambda scene: scene.update(walls=[{"from": [4, 0], "to": [4, 9]}]),
        lambda scene: scene.update(options={"off": ["D2"]}),
    ],
    ids=["a token deleted", "a wall drawn", "flanking switched off"],
)
def test_a_later_flanking_hit_stands_whatever_has_become_of_the_flank(since):
    at = table(hero(hp=20, max_hp=20, ac=18), foe(items=[SWORD]), foe("U", 3, 5))
    mistake = hurt(at, "A", "18")
    at.play("dnd5e.attack", "T", target="A", dice=[3, 18, 8])
    since(at.snapshot)
    at.undo(mistake)
    assert health(at, "A") == (12,)


def test_a_shot_keeps_its_wounds_under_other_ratings():
    shooter = coterie.ours(ready=[coterie.PISTOL])
    at = coterie.table(shooter, coterie.theirs(x=9), weapon_ratings="2e")
    bruise = at.play("nwod.wounds", "T", change="hurt", bashing=1)
    coterie.apply(at, coterie.attack(at, 2))
    assert coterie.wounds(at) == "5L 1B"
    at.snapshot["options"] = {"weapon_ratings": "1e"}
    at.undo(bruise)
    assert coterie.wounds(at) == "5L"


def test_the_track_is_added_up_again_and_torpor_follows_from_it():
    at = coterie.table(coterie.ours(vampire=True))
    first, _ = (at.play("nwod.wounds", "A", change="hurt", lethal=n) for n in (4, 4))
    assert (coterie.wounds(at, "A"), at.token("A")["statuses"]) == ("1A 6L", ["torpor"])
    assert "A: Wounds (Lethal) 6 → 4" in review(at, first)[0]
    at.undo(first)
    assert (coterie.wounds(at, "A"), at.token("A")["statuses"]) == ("4L", [])


def test_a_critical_hit_on_the_paralysed_still_kills():
    at = duel()
    paralysis = give(at, "T", "paralyzed")
    at.play("dnd5e.attack", "A", weapon="sword", dice=[12, 12, 8, 8])
    at.undo(paralysis)
    assert health(at) == (0, "dead")


def test_no_miss_becomes_a_hit_and_nothing_is_rolled():
    at = duel()
    poison = give(at, "A", "poisoned")
    for _ in range(100):
        at.play("dnd5e.attack", "A", weapon="sword", dice=[18, 2])
    assert "effects" in at.command({"type": "undo", "card": poison.id})
    assert (health(at), health(at, "A")) == ((15,), (10,))


@pytest.mark.parametrize("is_the_kill", [True, False])
def test_one_who_comes_back_to_life_gets_a_cell_of_its_own(is_the_kill):
    at = duel()
    first, kill = hit(at, 9), hit(at, 8)
    at.token("A")["x"] = 5
    at.undo(kill if is_the_kill else first)
    cells = [(each["x"], each["y"]) for each in at.snapshot["tokens"]]
    assert cells[0] == (5, 5) != cells[1]
    assert "dead" not in health(at)


def test_two_who_shared_a_cell_before_the_kill_share_it_again():
    at = table(hero(items=[SWORD]), foe(x=4))
    at.undo(hit(at, 18))
    assert (at.token("T")["x"], at.token("T")["y"]) == (4, 5)


def test_a_status_that_was_given_twice_outlasts_the_first():
    at = duel()
    first, second = give(at, "T", "poisoned"), give(at, "T", "poisoned")
    at.undo(first)
    assert health(at) == (15, "poisoned")
    at.undo(second)
    assert health(at) == (15,)


def test_one_who_was_asleep_before_falling_stays_asleep():
    at = table(hero())
    give(at, "A", "unconscious")
    first, _ = hurt(at, "A", "6"), hurt(at, "A", "6")
    at.undo(first)
    assert health(at, "A") == (4, "prone", "unconscious")


def test_later_damage_comes_off_temporary_hit_points_that_are_back():
    at = table(hero())
    hurt(at, "A", "5", effect="temp_hp")
    first, _ = hurt(at, "A", "5"), hurt(at, "A", "7")
    at.undo(first)
    assert (at.sheet("A")["hp"], at.sheet("A")["temp_hp"]) == (8, 0)


def test_later_healing_stops_at_the_maximum():
    at = table(hero(hp=20, max_hp=20))
    first, _, _ = hurt(at, "A", "8"), heal(at, "A", "5"), hurt(at, "A", "3")
    at.undo(first)
    assert health(at, "A") == (17,)


def test_massive_damage_is_measured_against_the_maximum_of_the_time():
    at = table(hero(hp=5, max_hp=20))
    card, _ = heal(at, "A", "10"), hurt(at, "A", "26")
    typed(at, "A", max_hp=30)
    at.undo(card)
    assert health(at, "A") == (0, "dead")


def test_a_maximum_typed_since_is_kept_to():
    at = table(hero(hp=20, max_hp=20))
    card = hurt(at, "A", "15")
    typed(at, "A", max_hp=12)
    at.undo(card)
    assert health(at, "A") == (12,)


def test_death_saves_are_counted_again_and_go_with_the_fall():
    at = table(hero())
    fall = hurt(at, "A", "10")
    saves = [at.play("dnd5e.death_save", "A", dice=[5]) for _ in range(3)]
    at.undo(saves[0])
    assert (health(at, "A"), at.sheet("A")["death_saves"]["failure"]) == (
        (0, "prone", "unconscious"),
        2,
    )
    with pytest.raises(Refused) as refused:
        at.undo(fall)
    assert refused.value.cards == saves[1:]
    at.undo(fall, along=True)
    assert (health(at, "A"), at.sheet("A")["death_saves"]["failure"]) == ((10,), 0)


def test_a_death_save_that_cannot_stand_is_named_and_its_turn_stays_passed():
    at = table(hero(), foe(), combat=fight("T", "A"))
    fall = hurt(at, "A", "10")
    at.take(at.play("core.next_turn").offers[0], dice=[5])
    assert review(at, fall)[0][-1].endswith("Death save, from “Next turn”")
    at.undo(fall, along=True)
    assert (health(at, "A"), at.snapshot["combat"]["current"]) == ((10,), "A")


def test_a_sheet_that_was_past_its_maximum_is_not_cut_down():
    at = table(hero(items=[SWORD]), foe(hp=30))
    card, _ = hit(at, 5), hit(at, 1)
    at.undo(card)
    assert health(at) == (29,)


def test_a_cleave_stands_though_its_kill_does_not():
    at = duel(foe("U", 5, 6, hp=15, max_hp=15))
    first, kill = hit(at, 9), hit(at, 10)
    at.take(kill.offers[0])
    at.undo(first)
    assert (health(at), health(at, "U"), states(at.log[1])) == ((5,), (11,), ["applied"])


def test_an_offer_taken_after_later_cards_keeps_its_place_in_time():
    at = coterie.table(coterie.ours(), coterie.theirs())
    early, late = coterie.attack(at, 1), coterie.attack(at, 2)
    coterie.apply(at, late)
    coterie.apply(at, early)
    at.undo(late)
    assert coterie.wounds(at) == "1B"
    at.undo(early)
    assert coterie.wounds(at) == ""


def test_a_card_on_a_token_that_has_been_deleted_says_so():
    at = duel()
    card = hit(at, 5)
    at.snapshot["tokens"].pop()
    assert review(at, card)[0] == ["T has been deleted, so there is nothing to put back"]


@pytest.mark.parametrize("damage", ["deleted", "its packing", "a result"])
def test_it_asks_about_a_later_card_that_it_cannot_read(damage):
    at = duel()
    first, _ = hit(at, 5), hit(at, 4)
    card = read_card(at.log[1])
    card.plays[0].results[0]["amount"] = "many"
    damaged = {"a result": [card.to_json()], "its packing": [at.log[1] | {"packed": "eJw="}]}
    at.log[1:] = damaged.get(damage, [])
    assert review(at, first)[0] == ["T: HP is now 6. Changed, it would be 11"]


def test_a_player_undoes_only_what_nothing_has_built_on():
    at = table(hero(), foe())
    command = {"type": "play", "action": "dnd5e.attack", "actor": "A"}
    replies = [
        {"key": "A/attack", "answer": {"faces": [15]}},
    ]
    first, second = (at.command(command, replies, PLAYER)["cards"][0] for _ in range(2))
    assert first["open_to"] == {"undo": ["player"]}
    undo = {"type": "undo", "card": first["id"]}
    assert at.command(undo, user=PLAYER) == {"notice": "ui.notice.changed_since"}
    assert at.command(undo, user=PLAYER | {"id": "other"}) == {"notice": "ui.notice.not_allowed"}
    at.command({"type": "undo", "card": second["id"]}, user=PLAYER)
    at.command(undo, user=PLAYER)
    assert health(at) == (10,)


def test_a_correction_cannot_be_undone_and_is_as_hidden_as_its_card():
    at = duel()
    at.token("A")["hidden"] = True
    card = hit(at, 5)
    at.token("A")["hidden"] = False
    at.undo(card)
    assert [each["hidden"] for each in at.log] == [True, True]
    assert at.command({"type": "undo", "card": at.log[1]["id"]}) == {"notice": "ui.notice.gone"}


def test_healing_that_was_wasted_ends_a_rules_state_once_it_counts():
    at = table(hero(), options={"on": ["bloodied"]})
    hurt(at, "A", "7")
    card, _ = heal(at, "A", "7"), heal(at, "A", "7")
    at.undo(card)
    assert health(at, "A") == (10,)
