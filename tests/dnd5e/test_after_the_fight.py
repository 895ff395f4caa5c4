"""Rests, and the XP for the defeated."""

import pytest

from tests.dnd5e.party import fight, foe, hero, hurt, statuses, table, value
from tests.playing import refusals

FIFTH = {"level": 5, "max_hp": 40, "abilities": {"constitution": 2}}


def dice(at):
    return {die: left for die, left in at.sheet("A")["hit_dice"].items() if left}


@pytest.mark.parametrize(
    ("hp", "faces", "after"), [(20, [4, 6], 34), (33, [10], 40), (34, [], 34), (1, [1] * 5, 16)]
)
def test_a_short_rest_spends_dice_while_an_average_roll_would_not_be_wasted(hp, faces, after):
    at = table(hero(**FIFTH, hp=hp, hit_dice={"d10": 5}))
    at.play("dnd5e.short_rest", dice=faces)
    assert (at.sheet("A")["hp"], at.sheet("A")["hit_dice"]["d10"]) == (after, 5 - len(faces))


def test_it_can_ask_for_each_die_or_spend_none():
    at = table(hero(**FIFTH, hp=1, hit_dice={"d10": 3, "d6": 2}))
    at.play("dnd5e.short_rest", spend_dice="no_dice")
    at.play("dnd5e.short_rest", spend_dice="die_by_die", choices=["d6", "none"], dice=[3])
    assert (at.sheet("A")["hp"], dice(at)) == (6, {"d10": 3, "d6": 1})


@pytest.mark.parametrize(
    ("level", "left", "whole", "after"),
    [
        (5, {"d10": 1}, {}, {"d10": 3}),
        (5, {"d10": 4}, {}, {"d10": 5}),
        (1, {}, {"d8": 1}, {"d8": 1}),
        (6, {}, {"d10": 2, "d6": 4}, {"d10": 2, "d6": 1}),
    ],
)
def test_a_long_rest_gives_back_half_of_the_dice_and_at_least_one(level, left, whole, after):
    at = table(hero(level=level, hit_dice=left, all_hit_dice=whole))
    at.play("dnd5e.long_rest")
    assert dice(at) == after


def test_dice_that_were_all_spent_come_back_and_a_new_level_adds_one():
    at = table(hero(level=2, xp=300, hp=1, max_hp=40, hit_dice={"d8": 2}))
    at.play("dnd5e.short_rest", dice=[1, 1])
    at.play("dnd5e.milestone")
    for _ in range(4):
        at.play("dnd5e.long_rest")
    assert dice(at) == {"d8": 3}


def test_a_long_rest_heals_eases_exhaustion_and_ends_temporary_hit_points():
    at = table(hero(**FIFTH, hp=0, temp_hp=5, exhaustion=4, statuses=["stable", "unconscious"]))
    at.play("dnd5e.long_rest")
    assert [at.sheet("A")[name] for name in ("hp", "temp_hp", "exhaustion")] == [40, 0, 3]
    assert statuses(at, "A") == set()


@pytest.mark.parametrize("rest", ["dnd5e.short_rest", "dnd5e.long_rest"])
def test_nobody_rests_in_a_fight_or_while_dying(rest):
    assert refusals(table(hero(hp=0), combat=fight("A")), rest) == ["in_a_fight", "dying"]


def test_monsters_and_the_dead_do_not_rest():
    at = table(hero(hp=1), hero("B", 0, 0, hp=0, statuses=["dead"]), foe(hp=1))
    at.play("dnd5e.long_rest")
    assert [at.sheet(each)["hp"] for each in "ABT"] == [10, 0, 1]


def won():
    """T is slain and U has fled. V stands, and W was the party's. B retreated, and C died."""
    foes = foe(worth=700), foe("U", 9, 0, worth=200), foe("V", 7, 7, worth=50)
    party = hero(), hero("B", 0, 0), hero("C", 2, 2), hero("D", 3, 3)
    at = table(*foes, *party, foe("W", 2, 7, worth=25) | {"side": "party"}, size=[10, 10])
    hurt(at, "TWC", 99)
    for who in "UB":
        at.play("dnd5e.retreat", who)
    return at


@pytest.mark.parametrize(
    "route",
    [{}, {"actor": "A"}, {"actor": "T"}, {"selected": [*"AD"]}, {"selected": [*"ACDTV"]}],
    ids=["the map", "a hero", "the slain", "a selection", "everyone"],
)
def test_every_route_proposes_the_defeated_for_the_living_and_the_retreated(route):
    form = won().ask("form", action="dnd5e.give_xp", **route)
    assert sorted(form["creatures"]["characters"]) == [*"ABD"]
    assert (form["creatures"]["defeated"], value(form, "amount")) == ([*"TU"], 900)


def test_an_enemy_is_paid_for_once_unless_that_is_undone():
    at = won()
    card = at.play("dnd5e.give_xp")
    assert [at.sheet(each)["xp"] for each in "ABCD"] == [300, 300, 0, 300]
    assert card.keys.count("dnd5e.give_xp.level") == 3
    assert value(at.form("dnd5e.give_xp"), "amount") is None
    at.undo(card)
    assert value(at.form("dnd5e.give_xp", defeated=["U"]), "amount") == 200


def test_the_amount_can_go_to_each():
    at = won()
    at.play("dnd5e.give_xp", amount=100, shared=False)
    assert [at.sheet(each)["xp"] for each in "ABD"] == [100] * 3
