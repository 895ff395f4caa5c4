"""0 HP, death saves and massive damage."""

import pytest

from tests.dnd5e.party import (
    KIT,
    SWORD,
    fight,
    foe,
    give,
    hero,
    hit_points,
    hurt,
    next_turn,
    statuses,
    table,
)
from tests.playing import refusals

DOWN = {"unconscious", "prone"}


def dying(*others, traits=None, **rest):
    return table(hero(**{"hp": 0, "statuses": sorted(DOWN), **(traits or {})}), *others, **rest)


def saves(at):
    tally = at.sheet("A")["death_saves"]
    return tally["success"], tally["failure"]


@pytest.mark.parametrize(("damage", "state"), [(6, DOWN), (17, DOWN), (18, {"dead"})])
def test_a_cleric_at_6_of_12_is_killed_outright_by_18(damage, state):
    at = table(hero(hp=6, max_hp=12))
    hurt(at, "A", damage)
    assert (statuses(at, "A"), saves(at)) == (state, (0, 0))


def test_a_monster_dies_at_zero_unless_it_is_spared():
    at = table(foe())
    assert "dnd5e.death.massive_damage" not in hurt(at, "T", 50).keys
    assert statuses(at, "T") == {"dead"}
    give(at, "T", "stable", ended=["dead"])
    assert (hit_points(at, "T"), statuses(at, "T")) == ([0], {"stable", *DOWN})


@pytest.mark.parametrize(
    ("faces", "tally", "state", "hp"),
    [
        ([10], (1, 0), DOWN, 0),
        ([9], (0, 1), DOWN, 0),
        ([1], (0, 2), DOWN, 0),
        ([10, 9, 19, 2], (2, 2), DOWN, 0),
        ([10, 9, 10, 9, 10], (0, 0), {"stable", *DOWN}, 0),
        ([9, 10, 9, 9], (1, 3), {"dead", "prone"}, 0),
        ([9, 9, 1], (0, 3), {"dead", "prone"}, 0),
        ([9, 10, 20], (0, 0), {"prone"}, 1),
    ],
)
def test_death_saves(faces, tally, state, hp):
    at = dying(traits={"saves": {"constitution": 9}, "hit_dice": {"d8": 1}})
    for face in faces:
        at.play("dnd5e.death_save", "A", dice=[face])
    assert (saves(at), statuses(at, "A"), hit_points(at, "A")) == (tally, state, [hp])


def test_the_save_is_offered_on_its_turn_and_rolled_once():
    at = dying(foe(), combat=fight("T", "A"))
    [offer] = next_turn(at).offers
    at.take(offer, dice=[12])
    assert refusals(at, "dnd5e.death_save", "A") == ["already"]
    assert not next_turn(at).offers
    at.take(next_turn(at).offers[0], dice=[12])
    assert saves(at) == (2, 0)


def test_the_stable_make_no_saves_until_they_are_hurt_again():
    at = dying(foe(), traits={"death_saves": {"failure": 2}}, combat=fight("T", "A"))
    give(at, "A", "stable")
    assert not next_turn(at).offers
    assert refusals(at, "dnd5e.death_save", "A") == ["not_dying"]
    hurt(at, "A", 1)
    assert (statuses(at, "A"), saves(at)) == (DOWN, (0, 1))


@pytest.mark.parametrize(("damage", "dead"), [(9, False), (10, True)])
def test_damage_at_zero_that_reaches_the_maximum_kills(damage, dead):
    at = dying()
    hurt(at, "A", damage)
    assert ("dead" in statuses(at, "A")) is dead


def test_a_blow_from_next_to_the_dying_is_critical_and_fails_two_saves():
    at = dying(foe(items=[SWORD]))
    at.play("dnd5e.attack", "T", dice=[10, 3, 1, 1])
    assert saves(at) == (0, 2)


def test_healing_clears_the_saves_and_the_dead_need_raising():
    at = dying(traits={"death_saves": {"success": 1, "failure": 2}})
    hurt(at, "A", 3, effect="healing")
    assert (saves(at), statuses(at, "A")) == ((0, 0), {"prone"})
    hurt(at, "A", 99)
    hurt(at, "A", 3, effect="healing")
    assert hit_points(at, "A") == [0]
    give(at, "A", ended=["dead"])
    assert (hit_points(at, "A"), statuses(at, "A")) == ([1], {"prone"})


def test_only_healing_wakes_one_at_zero():
    asked = {"affected": ["A"], "ended": ["unconscious"]}
    assert refusals(dying(), "dnd5e.conditions", **asked) == ["needs_healing"]


@pytest.mark.parametrize("status", ["stable", "dead"])
def test_i_can_walk_is_only_for_the_dying(status):
    at = dying(hero("B", 5, 5, items=[KIT]), traits={"hit_dice": {"d8": 1}})
    give(at, "A", status)
    assert refusals(at, "dnd5e.stabilise", "B") == ["nobody"]


@pytest.mark.parametrize(
    "kill",
    [
        lambda at: hurt(at, "A", 99),
        lambda at: at.play("dnd5e.death_save", "A", dice=[5, 15]),
        lambda at: at.play("dnd5e.adjust_hp", "A", typed="-1"),
        lambda at: give(at, "A", "dead"),
        lambda at: give(at, "A", "exhaustion"),
    ],
    ids=["massive damage", "a death save", "the tracker", "by hand", "exhaustion"],
)
def test_any_death_suggests_a_loss_of_resolve_once(kill):
    at = dying(hero("B", 5, 5), traits={"death_saves": {"failure": 2}, "exhaustion": 5})
    [offer] = kill(at).offers
    assert offer["params"] == {"characters": ["B"], "reason": "comrade_lost"}
    assert not hurt(at, "A", 1).offers


def test_the_turn_passes_over_the_dead_but_not_the_dying():
    at = dying(foe(), foe("U", 9, 9), combat=fight("U", "T", "A"))
    hurt(at, "T", 10)
    next_turn(at)
    assert at.snapshot["combat"]["current"] == "A"
