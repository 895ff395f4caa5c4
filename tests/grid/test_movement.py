from itertools import accumulate, product
from random import Random

import pytest

from pyrules.errors import RulesError
from pyrules.grid import Crowd, Grid, Walk, reachable, route, walk
from pyrules.grid.limits import MAX_REACHABLE
from tests.grid import slow
from tests.grid.maps import chain, random_wall, scene, token, wall

A = token("a", 0, 0)


def test_a_walk_lists_the_spaces_stepped_on():
    expected = Walk(25, 3, [(1, 1), (2, 2), (3, 3), (4, 3)], blocked=False)
    assert walk(scene(), A, [(3, 3), (4, 3)]) == expected
    assert walk(scene(), A, [(0, 0), (3, 3), (4, 3)]) == expected
    assert walk(scene(), A, [(1, 1)], diagonals=1)[:2] == (10, 2)


def test_a_flier_keeps_its_height_unless_the_path_changes_it():
    bird = token("bird", 0, 0, elevation=20)
    assert walk(scene(), bird, [(4, 0)]).distance == 20
    assert walk(scene(), bird, [(4, 0, 0)]).distance == 30


def test_tumbling_through_an_enemy_is_fifteen_feet():
    assert walk(scene(), A.at(4, 5), [(6, 5)], crowd=Crowd(slow={(5, 5)})).distance == 15


def test_a_crowd_on_difficult_terrain_doubles_once():
    assert walk(scene(difficult=[(1, 0)]), A, [(2, 0)], crowd=Crowd(slow={(1, 0)})).distance == 15


@pytest.mark.parametrize(("size", "steps_in_mud"), [(1, 0), (2, 2), (6, 6)])
def test_a_big_token_pays_for_its_dearest_cell(size, steps_in_mud):
    moved = walk(scene(difficult=[(10, 1)]), token("a", 0, 0, size=size), [(20, 0)])
    assert moved.distance == 100 + 5 * steps_in_mud


def test_walks_on_hexes_and_without_a_grid():
    assert walk(scene(grid="hex"), A, [(2, -2)]) == (10, 0, [(1, -1), (2, -2)], False)
    mud = scene(grid="gridless", difficult=[(1, 0)])
    assert walk(mud, A, [(2.5, 0)]).distance == 17.5
    assert walk(mud, A, [(0, 1.5)]).spaces == [(0, 0.75), (0, 1.5)]


@pytest.mark.parametrize(
    ("kind", "blocked"),
    [({}, True), ({"sight": False}, True), ({"move": False}, False), ({"open": True}, False)],
)
def test_walls_and_windows_block_but_curtains_and_open_doors_do_not(kind, blocked):
    assert walk(scene(wall(2, -1, 2, 1, **kind)), A, [(4, 0)]).blocked is blocked


def test_a_step_cannot_cut_the_end_of_a_wall():
    corner = scene(wall(1, -5, 1, 1))
    assert walk(corner, A, [(1, 1)]).blocked
    assert not walk(corner, A, [(0, 1), (1, 1)]).blocked


def test_an_endless_walk_is_refused():
    with pytest.raises(RulesError, match="path: spans more than"):
        walk(scene(), A, [(10**6, 0)])


def test_what_is_reachable_depends_on_the_diagonals_taken():
    assert len(reachable(scene(), A, 5)) == 8
    assert reachable(scene(), A, 5, diagonals=1) == [(-1, 0), (0, -1), (0, 1), (1, 0)]
    assert reachable(scene(), A, 4) == []
    assert len(reachable(scene(grid="hex"), A, 10)) == 18
    assert reachable(scene(grid="gridless"), A, 30) == []


def test_a_crowd_is_crossed_but_not_stopped_in_and_a_bar_is_not_crossed():
    corridor = scene(size=(9, 1))
    assert reachable(corridor, A, 20, crowd=Crowd(slow={(1, 0)}, taken={(1, 0)})) == [
        (2, 0),
        (3, 0),
    ]
    assert reachable(corridor, A, 20, crowd=Crowd(barred={(2, 0)})) == [(1, 0)]


def test_a_big_token_stays_on_the_map():
    assert reachable(scene(size=(3, 2)), token("ogre", 0, 0, size=2), 30) == [(1, 0)]


def test_a_wall_through_the_centres_of_cells_does_not_leak():
    diamond = chain((2.5, 0.5), (0.5, 2.5), (-1.5, 0.5), (0.5, -1.5), (2.5, 0.5))
    assert reachable(scene(*diamond), A, 60) == [(-1, 0), (0, -1), (0, 1), (1, 0)]


def test_an_endless_budget_gives_the_nearest_positions():
    assert len(reachable(scene(grid="hex"), A, 10**9)) == MAX_REACHABLE


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_reachable_agrees_with_trying_every_walk(grid):
    rng = Random(8)
    around = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    for _ in range(6):
        mud = [(rng.randrange(8), rng.randrange(8)) for _ in range(15)]
        field = scene(*(random_wall(rng) for _ in range(4)), grid=grid, difficult=mud)
        mover, taken = token("a", 4, 4, size=rng.choice([1, 1, 2])), rng.randrange(2)
        ways, ends = slow.HEX_STEPS if grid == "hex" else around, set()
        for steps in (each for count in (1, 2, 3) for each in product(ways, repeat=count)):
            path = [*accumulate(steps, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=(4, 4))]
            moved = walk(field, mover, path, taken)
            if not moved.blocked and moved.distance <= 15:
                ends.add(path[-1])
        assert set(reachable(field, mover, 15, taken)) == ends - {(4, 4)}


def test_without_the_rule_a_diagonal_costs_one_cell():
    plain = scene(grid=Grid(alternating=False))
    assert walk(plain, A, [(4, 4)]).distance == 20
    assert plain.distance(A, token("b", 4, 4)) == 20
    assert len(reachable(plain, A, 10)) == 24


def test_a_route_is_straight_when_nothing_is_in_the_way():
    assert route(scene(), A, (7, 3)) == [(7, 3)]
    assert route(scene(grid="hex"), A, (7.1, -3)) == [(7, -3)]
    assert route(scene(), A, (0, 0)) == [(0, 0)]


def test_a_route_goes_round_walls_and_bars():
    field = scene(wall(2, 0, 2, 2), size=(5, 3))
    moved = walk(field, A, route(field, A, (4, 0)))
    assert (moved.distance, moved.blocked) == (30, False)
    assert route(field, A, (4, 0), crowd=Crowd(barred={(2, 2)})) is None
    assert route(field, A, (4, 0), crowd=Crowd(barred={(4, 0)})) is None


def test_there_is_no_route_into_a_sealed_room():
    cell = chain((4, 0), (5, 0), (5, 1), (4, 1), (4, 0))
    assert route(scene(*cell, size=(9, 9)), A, (4, 0)) is None
    assert route(scene(*cell, grid="gridless"), A, (4, 0)) is None


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_route_costs_the_least_budget_that_reaches_its_end(grid):
    rng, found = Random(14), 0
    for _ in range(25):
        mud = [(rng.randrange(8), rng.randrange(8)) for _ in range(15)]
        walls = [random_wall(rng) for _ in range(4)]
        field, taken = scene(*walls, grid=grid, difficult=mud, size=(8, 8)), rng.randrange(2)
        mover, to = token("a", 1, 1), (rng.randrange(2, 5), rng.randrange(8))
        if (way := route(field, mover, to, taken)) is None:
            assert to not in reachable(field, mover, 999, taken)
            continue
        moved = walk(field, mover, way, taken)
        assert (way[-1], moved.blocked) == (to, False)
        assert to in reachable(field, mover, moved.distance, taken)
        assert to not in reachable(field, mover, moved.distance - 5, taken)
        found += 1
    assert found > 10
