"""Cover and flanking among hand-drawn walls, Foundry's kinds of wall, mounts and ghosts."""

from itertools import product
from math import cos, pi, sin
from random import Random

import pytest

from pyrules import call
from pyrules.dnd5e.geometry.cover import cover
from pyrules.dnd5e.geometry.flanking import FlankingOptions, flankers, flanking
from pyrules.engine.snapshot import TokenData
from pyrules.grid import Grid
from tests.grid.maps import GRIDS, chain, scene, token, wall

A, T = token("a", 0, 0), token("t", 4, 0)
LEFT, FOE, RIGHT = token("a", 4, 5, "party"), token("t", 5, 5, "foes"), token("b", 6, 5, "party")


def grade(*things, attacker=A, target=T, grid="square"):
    return cover(scene(attacker, target, *things, grid=grid), attacker, target).grade


def both_ways(*things, grid="square"):
    return grade(*things, grid=grid), grade(*things, attacker=T, target=A, grid=grid)


def flanked(*things, target=FOE, ally=RIGHT, grid="square"):
    field = scene(LEFT, target, ally, *things, grid=grid)
    return flanking(field, LEFT, target, melee=True, options=FlankingOptions()).advantage


def across(x, **more):
    return wall(x, -9, x, 19, **more)


def changed(creature, **more):
    return TokenData(**creature.model_dump() | more)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("inset", [0.01, 0.15, 0.4])
def test_walls_that_cut_through_cells_give_no_cover_unless_they_stand_between(grid, inset):
    low = -0.5 if grid == "hex" else 0
    corridor = [wall(-9, y, 9, y) for y in (low + inset, low + 1 - inset)]
    assert grade(*corridor, grid=grid) == "none"
    assert grade(*corridor, target=T.at(1, 0), grid=grid) == "none"
    assert both_ways(across(low + inset), across(low + 5 - inset), grid=grid) == ("none", "none")
    for x in (low + 1 - inset, low + 4 + inset):
        assert both_ways(*corridor, across(x), grid=grid) == ("total", "total")


@pytest.mark.parametrize("grid", GRIDS)
def test_a_round_tower_gives_no_cover_inside_it_and_total_cover_from_outside(grid):
    rng, centre = Random(5), 0 if grid == "hex" else 0.5
    for _ in range(3):
        x, y, radius = rng.random(), rng.random(), rng.uniform(2, 3)
        ring = [(x + radius * cos(n * pi / 9), y + radius * sin(n * pi / 9)) for n in range(18)]
        field = scene(*chain(*ring, ring[0]), grid=grid)
        away = {
            (i, j): ((i + centre - x) ** 2 + (j + centre - y) ** 2) ** 0.5 / radius
            for i, j in product(range(-4, 5), repeat=2)
        }
        inside = [cell for cell, share in away.items() if share < 0.98]
        outside = [cell for cell, share in away.items() if share > 1]
        for here in inside:
            me = token("a", *here)
            assert cover(field, me, token("t", *rng.choice(inside))).grade == "none"
            assert cover(field, me, token("t", *rng.choice(outside))).grade == "total"
            assert cover(field, token("t", *rng.choice(outside)), me).grade == "total"


def test_a_big_creature_is_on_the_side_of_a_wall_that_its_middle_is_on():
    ogre = token("t", 4, 0, size=2)
    assert grade(across(4.7), target=ogre) == "total"
    assert grade(across(4.7), attacker=ogre, target=A) == "total"
    assert grade(across(5.3), target=ogre) == "none"


@pytest.mark.parametrize("grid", GRIDS)
def test_a_terrain_wall_stops_a_line_only_as_the_second(grid):
    assert grade(across(2, terrain=True), grid=grid) == "none"
    assert grade(across(2, terrain=True), across(3, terrain=True), grid=grid) == "total"


def test_a_joint_in_a_terrain_wall_is_one_crossing_and_a_boulder_is_two():
    def terrain(*points):
        return [each.model_copy(update={"terrain": True}) for each in chain(*points)]

    assert grade(*terrain((2, -9), (2, 0), (2, 0.5), (2, 1), (2, 9))) == "none"
    boulder = terrain((2, 0), (3, 0), (3, 1), (2, 1), (2, 0))
    assert grade(*boulder) == "half"
    assert grade(*boulder, target=T.at(2, 0)) == "none"
    assert grade(*terrain((2, -9), (4.2, -9), (4.2, 9), (2, 9), (2, -9))) == "total"


@pytest.mark.parametrize("grid", GRIDS)
def test_one_way_and_proximity_walls_depend_on_who_looks(grid):
    assert both_ways(across(2, one_way=True), grid=grid) == ("total", "none")
    assert both_ways(wall(2, 9, 2, -9, one_way=True), grid=grid) == ("none", "total")
    assert both_ways(across(1.2, proximity=8), grid=grid) == ("none", "total")
    assert both_ways(across(1.2, reverse_proximity=8), grid=grid) == ("total", "none")


def test_those_walls_hold_for_flanking():
    assert flanked(across(6, terrain=True))
    assert not flanked(across(5.9, terrain=True), across(6.1, terrain=True))
    assert flanked(across(6, one_way=True))
    assert not flanked(across(5, one_way=True))
    assert flanked(across(6, proximity=5))
    assert not flanked(across(6, reverse_proximity=5))


@pytest.mark.parametrize("grid", GRIDS)
def test_a_mount_gives_no_cover_to_its_rider_or_from_it(grid):
    horse = token("horse", 0, 0, size=3, depth=1)
    assert both_ways(horse, grid=grid) == ("none", "none")
    assert grade(horse, attacker=token("a", 0, 0, elevation=5), grid=grid) == "none"
    assert grade(horse, attacker=A.at(-3, 1), target=T.at(5, 0), grid=grid) == "half"


def test_the_ethereal_flank_and_give_cover_only_to_the_ethereal():
    ghost = token("c", 2, 0, statuses=["ethereal"])
    assert grade(ghost) == "none"
    assert grade(ghost, target=changed(T, statuses=["ethereal"])) == "half"
    assert not flanked(ally=changed(RIGHT, statuses=["ethereal"]))
    ghosts = [changed(each, statuses=["ethereal"]) for each in (LEFT, FOE, RIGHT)]
    assert flankers(scene(*ghosts), ghosts[1], FlankingOptions()) == [("a", "b")]


@pytest.mark.parametrize(
    ("sheet", "stands"),
    [({"hp": 0, "max_hp": 7}, False), ({"hp": 0, "max_hp": 0}, True), ({"hp": 1}, True)],
)
def test_a_creature_at_0_hp_neither_flanks_nor_gives_cover(sheet, stands):
    assert flanked(ally=changed(RIGHT, sheet=sheet)) == stands
    assert (grade(changed(token("c", 2, 0), sheet=sheet)) == "half") == stands


@pytest.mark.parametrize(
    ("senses", "sees"),
    [
        ({}, False),
        ({"truesight": 5}, True),
        ({"sheet": {"senses": {"truesight": 30}}}, True),
        ({"truesight": 60, "statuses": ["blinded"]}, False),
    ],
)
@pytest.mark.parametrize("cell", [5, 10])
def test_truesight_sees_the_invisible_unless_blinded(senses, sees, cell):
    unseen, grid = changed(FOE, statuses=["invisible"]), Grid(distance=cell)
    field = scene(changed(LEFT, blindsight=5), unseen, changed(RIGHT, **senses), grid=grid)
    assert bool(flankers(field, unseen, FlankingOptions())) == sees


def test_on_10_ft_squares_a_5_ft_reach_gets_to_the_next_cell_and_no_further():
    field = scene(A, T.at(1, 1), token("far", 2, 0), grid=Grid(distance=10))
    assert field.within(A, T.at(1, 1), 5)
    assert not field.within(A, T.at(2, 0), 5)
    assert [each.id for each in field.near(A, 0.5)] == ["t"]


def test_a_side_or_a_status_means_the_same_however_it_is_typed():
    def asked(op, ally, target=None):
        tokens = [
            {"id": "a", "x": 4, "y": 5, "side": " PARTY "},
            {"id": "t", "x": 5, "y": 5, "side": "Foes", **(target or {})},
            {"id": "b", "x": 6, "y": 5, "side": "party", **ally},
        ]
        return call(f"dnd5e.{op}", {"scene": {"tokens": tokens}, "attacker": "a", "target": "t"})

    assert asked("flanking", {})["advantage"]
    assert not asked("flanking", {"statuses": [" Stunned\t"]})["advantage"]
    assert not asked("flanking", {}, {"side": "Party"})["advantage"]
    for typed in ("coverThreeQuarters", " COVERTHREEQUARTERS ", "cover three-quarters"):
        assert asked("cover", {}, {"statuses": [typed]})["cover"] == "three_quarters"
