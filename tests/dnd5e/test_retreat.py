"""D9."""

import pytest

from tests.dnd5e.party import fight, foe, hero, table
from tests.playing import refusals

SIZE = [10, 10]


def test_a_refusal_lists_every_condition_that_fails():
    at = table(hero(statuses=["grappled", "stunned", "blinded"]), foe(), size=SIZE)
    wrong = ["not_at_edge", "enemy_near", "grappled", "incapacitated", "blinded"]
    assert refusals(at, "dnd5e.retreat", "A") == wrong


@pytest.mark.parametrize("status", ["dead", "unconscious"])
def test_fallen_enemies_do_not_count_and_blindsight_will_do(status):
    me = hero(x=0, statuses=["blinded", "concentrating"], blindsight=10)
    at = table(me, foe(x=1, statuses=[status]), size=SIZE)
    at.play("dnd5e.retreat", "A")
    assert (at.token("A")["away"], at.token("A")["statuses"]) == (True, ["blinded"])


def test_a_hidden_enemy_is_told_to_the_gm_alone():
    at = table(hero(x=0), foe(x=1, hidden=True), size=SIZE)
    player = {"action": "dnd5e.retreat", "actor": "A", "viewer": {"gm": False, "owns": ["A"]}}
    assert at.ask("form", **player)["refusals"] == []
    refused = at.ask("play", **player)["refused"]
    assert (len(refused["all"]), refused["told"]) == (1, [])


@pytest.mark.parametrize(
    ("leaver", "current", "then"),
    [("R", "R", (2, "P")), ("Q", "Q", (1, "R")), ("P", "Q", (1, "Q")), ("R", "P", (1, "P"))],
)
def test_nobody_loses_or_repeats_a_turn(leaver, current, then):
    party = [hero(name, 0, y) for y, name in enumerate("PQR")]
    at = table(*party, size=SIZE, combat=fight(*"PQR", current=current))
    at.play("dnd5e.retreat", leaver)
    combat = at.snapshot["combat"]
    assert (combat["round"], combat["current"]) == then
    assert leaver not in [each["token"] for each in combat["order"]]


def test_it_lets_go_of_whoever_nobody_else_holds():
    at = table(hero(x=0), hero("B", 2, 4), foe(x=1), foe("U", 1, 4), size=SIZE)
    for holder, held in ("AT", "AU", "BU"):
        at.play("dnd5e.hold", holder, target=held)
    at.play("dnd5e.retreat", "A", force=True)
    assert [at.token(each)["statuses"] for each in "TU"] == [[], ["grappled"]]


def test_one_who_retreated_shares_in_the_xp_and_can_come_back():
    at = table(hero(x=0), hero("B"), size=SIZE)
    at.play("dnd5e.retreat", "A")
    at.play("dnd5e.give_xp", amount=100)
    at.play("dnd5e.come_back")
    assert (at.sheet("A")["xp"], at.token("A")["away"]) == (50, False)


def test_the_next_turn_begins_properly_after_a_retreat():
    at = table(hero(x=0), foe(hp=0, statuses=["dead"]), hero("B", hp=0), size=SIZE)
    at.snapshot["combat"] = fight("A", "T", "B")
    [offer] = at.play("dnd5e.retreat", "A").offers
    assert (at.snapshot["combat"]["current"], offer["action"]) == ("B", "dnd5e.death_save")


def place(at):
    return at.token("A")["x"], at.token("A")["y"]


@pytest.mark.parametrize("grid", ["square", "hex", "gridless"])
def test_one_who_comes_back_to_a_taken_place_stands_beside_it(grid):
    at = table(hero(x=0, y=0), hero("B", 3, 0), size=SIZE, grid={"type": grid})
    at.play("dnd5e.retreat", "A")
    at.play("core.move", "B", path=[[0, 0]])
    card = at.play("dnd5e.come_back")
    assert place(at) in {(0, 1), (1, 0)}
    at.undo(card)
    assert (place(at), at.token("A")["away"]) == ((0, 0), True)


def test_it_does_not_come_back_beyond_a_wall():
    closet = [{"from": [1, 0], "to": [1, 1]}, {"from": [0, 1], "to": [1, 1]}]
    at = table(hero(x=0, y=0), hero("B"), size=SIZE, walls=closet)
    at.play("dnd5e.retreat", "A")
    at.token("B").update(x=0, y=0)
    assert refusals(at, "dnd5e.come_back") == ["no_room"]
