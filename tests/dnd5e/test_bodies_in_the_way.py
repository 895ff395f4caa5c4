"""Whose space a creature may cross or stop in, and how fast it goes."""

import pytest

from tests.dnd5e.party import foe, hero, table


def walk(at, *to):
    return at.ask("walk", token="A", path=[[*to]])


@pytest.mark.parametrize(("nimble", "barred"), [(False, True), (True, False)])
def test_a_halfling_slips_past_a_larger_enemy(nimble, barred):
    at = table(hero(size="small", nimble=nimble), foe())
    assert bool(walk(at, 6, 5)["refusals"]) is barred


def test_a_swarm_may_stop_in_anothers_space():
    assert walk(table(hero(), foe()), 5, 5)["refusals"]
    assert not walk(table(hero(creature_type="swarm"), foe()), 5, 5)["refusals"]


@pytest.mark.parametrize(("edition", "feet"), [("legacy", 15), ("modern", 10)])
def test_an_allys_space_costs_double_only_before_2024(edition, feet):
    at = table(hero(), hero("B", 5, 5), system={"edition": edition})
    assert walk(at, 6, 5)["length"]["args"]["distance"] == feet


@pytest.mark.parametrize(("movement", "over"), [(None, False), ("fly", False), ("swim", True)])
def test_a_flier_swims_at_its_walking_speed(movement, over):
    at = table(hero(speed=10, speeds={"fly": 60}) | {"movement": movement})
    assert walk(at, 10, 5)["over"] is over


@pytest.mark.parametrize(
    ("size", "start", "end"),
    [("small", (4, 5), (4, 5)), ("large", (4, 5), (3, 5)), ("huge", (9, 0), (7, 0))],
)
def test_one_that_grows_makes_room_for_itself(size, start, end):
    at = table(hero("A", *start), foe(), size=[10, 10])
    card = at.play("core.edit_sheet", "A", changes={"size": size})
    assert (at.token("A")["x"], at.token("A")["y"]) == end
    at.undo(card)
    assert (at.token("A")["x"], at.token("A")["y"]) == start
