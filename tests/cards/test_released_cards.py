"""Cards that each earlier release's own referee made, with the scenes that they left."""

import json
from pathlib import Path

import pytest

from pyrules.cards.upgrading import read_card
from pyrules.testing import Table
from tests.cards.tables import carried, health, hit, on_the_ground, size, states, typed
from tests.nwod.coterie import wounds

FORMATS = Path(__file__).parent.parent / "formats"


def samples(number):
    return json.loads((FORMATS / f"cards-{number}.json").read_text("utf-8"))


def table_of(sample, *, upgraded=False):
    at = Table(**sample["snapshot"])
    at.log += [read_card(card).to_json() if upgraded else card for card in sample["cards"]]
    return at


@pytest.fixture(params=["1", "1 upgraded", "2", "2 upgraded"])
def opened(request):
    number, _, upgraded = request.param.partition(" ")
    return lambda name: table_of(samples(number)[name], upgraded=bool(upgraded))


def give(at, kind, card, faces=(), **rest):
    """A command on the log's nth card. Gives the cards that the GM agreed to lose."""
    command, replies, dependent = {"type": kind, "card": at.log[card]["id"], **rest}, [], []
    while request := (result := at.command(command, replies)).get("request"):
        dependent += request.get("cards", [])
        answers = {"dice": {"faces": [*faces]}, "choice": {"choice": "undo"}, "lookup": {}}
        assert request["kind"] != "dice" or request["count"] == len(faces)
        replies.append({"key": request["key"], "answer": answers[request["kind"]]})
    assert "effects" in result, result
    return dependent


def test_a_hit_before_a_kill(opened):
    at = opened("kill")
    assert give(at, "undo", 0) == []
    assert health(at) == (7,)
    give(at, "undo", 1)
    assert health(at) == (15,)


def test_a_maximum_typed_since_is_kept_to(opened):
    at = opened("kill")
    give(at, "undo", 1)
    typed(at, "T", max_hp=9)
    give(at, "undo", 0)
    assert health(at) == (9,)


def test_an_old_card_under_a_new_one(opened):
    at = opened("kill")
    give(at, "undo", 1)
    hit(at, 7)
    give(at, "undo", 0)
    assert health(at) == (8,)


def test_another_weapon(opened):
    at = opened("kill")
    give(at, "edit", 0, [3], params={"target": "T", "weapon": "dagger"})
    assert health(at) == (4,)


@pytest.mark.parametrize("card", [0, 1])
def test_one_of_two_arrows(opened, card):
    at = opened("arrows")
    assert give(at, "undo", card) == []
    assert (carried(at, "A", "Arrow"), on_the_ground(at)) == (19, {"Arrow": 1})
    assert health(at) == (11 + card,)


def test_a_disarm_and_the_picking_up(opened):
    at = opened("disarm")
    assert give(at, "undo", 0) == [at.log[1]["id"]]
    assert (carried(at, "A", "Axe"), carried(at, "T", "Axe"), on_the_ground(at)) == (0, 1, {})


def test_the_first_of_two_awards(opened):
    at = opened("xp")
    give(at, "undo", 0)
    assert at.sheet("A")["xp"] == 60


def test_hits_that_were_applied_and_one_that_still_waits(opened):
    at = opened("punches")
    give(at, "edit", 0, [8, 2, 2], params={"target": "T", "willpower_dice": True})
    assert wounds(at) == "3B"
    give(at, "take", 2, offer=0, seen="1/1")
    give(at, "undo", 1)
    assert (wounds(at), states(at.log[2])) == ("3B", ["applied"])


@pytest.mark.parametrize("number", [1, 2])
def test_an_upgraded_card_keeps_its_words_and_is_small(number):
    for sample in samples(number).values():
        for old in sample["cards"]:
            new = read_card(old).to_json()
            assert [play["steps"] for play in new["plays"]] == [p["steps"] for p in old["plays"]]
            assert read_card(new).to_json() == new
            assert size(new) <= 4096


def test_one_entry_of_a_long_log():
    at = table_of(samples(2)["resolve"])
    give(at, "undo", 0)
    log = at.sheet("A")["resolve_log"]
    assert (at.sheet("A")["resolve"], len(log), log[-1]["reason"]) == (4, 31, "endured")


def test_cards_that_had_been_undone_and_edited():
    at = table_of(samples(2)["corrected"])
    assert at.command({"type": "undo", "card": at.log[0]["id"]}) == {"notice": "ui.notice.gone"}
    give(at, "undo", 1)
    assert health(at) == (11,)


def test_a_card_that_waits_for_its_damage():
    at = table_of(samples(2)["paused"])
    give(at, "resume", 0, [6])
    assert health(at) == (9,)
