"""Big tokens in narrow places, and ways round without a grid."""

from itertools import product
from random import Random

import pytest

from pyrules.grid import Crowd, reachable, route, walk
from pyrules.grid.passages import Passages
from tests.grid.maps import GRIDS, chain, scene, stray_wall, token, wall


def doorway(width, grid):
    """A long wall with an opening so many cells wide. On hexes it runs between two rows."""
    if grid == "hex":
        return [wall(-40, 5.5, 5.5 - 0.2, 5.5), wall(5.5 + width / 1.001 - 0.3, 5.5, 60, 5.5)]
    return [wall(-40, 6, 6, 6), wall(6 + width, 6, 60, 6)]


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(
    ("size", "width", "passes"),
    [(1, 1, True), (2, 1, True), (3, 1, False), (3, 2, True), (4, 2, False), (4, 3, True)],
)
def test_a_creature_squeezes_through_an_opening_one_size_smaller(grid, size, width, passes):
    field, mover = (
        scene(*doorway(width, grid), grid=grid, size=(16, 14)),
        token("a", 2, 1, size=size),
    )
    way = route(field, mover, (2, 9))
    assert (way is not None) == passes
    assert walk(field, mover, [(2, 9)]).blocked
    if way:
        assert not walk(field, mover, way).blocked


@pytest.mark.parametrize("grid", ["square", "gridless"])
def test_a_huge_creature_cannot_walk_straight_through_a_door_but_a_huge_swarm_can(grid):
    field, huge = scene(*doorway(1, grid), grid=grid), token("a", 5, 1, size=3)
    assert walk(field, huge, [(5, 8)]).blocked
    assert walk(field, huge, [(5, 8)], crowd=Crowd(flows=True))[::3] == (35, False)


def test_squeezing_costs_double():
    field, ogre = scene(*doorway(1, "square")), token("a", 6, 3, size=2)
    assert walk(field, ogre, [(6, 7)])[::3] == (25, False)
    assert walk(scene(*doorway(2, "square")), ogre, [(6, 7)])[::3] == (20, False)


def test_a_large_creature_stops_in_a_corridor_and_cannot_leave_through_its_side():
    corridor = [*chain((0, 3), (5, 3), (5, 9)), *chain((12, 3), (6, 3), (6, 9))]
    field, ogre = scene(*corridor, size=(12, 12)), token("a", 5, 0, size=2)
    assert not walk(field, ogre, [(5, 5)]).blocked
    assert walk(field, ogre.at(5, 5), [(7, 5)]).blocked
    assert not walk(field, ogre.at(5, 5), [(5, 10)]).blocked


def test_a_big_creature_cannot_stop_across_a_solid_wall():
    field, ogre = scene(wall(-20, 6, 20, 6)), token("a", 0, 3, size=2)
    assert walk(field, ogre, [(0, 5)]).blocked
    assert max(y for _, y in reachable(field, ogre, 30)) == 4


def test_one_that_was_put_where_it_cannot_fit_can_leave():
    corridor = [wall(5, 0, 5, 9), wall(6, 0, 6, 9)]
    assert not walk(scene(*corridor), token("a", 4, 3, size=3), [(4, 10)]).blocked


@pytest.mark.parametrize("grid", GRIDS)
def test_no_token_gets_out_of_a_shut_room_and_every_route_can_be_walked(grid):
    rng, found = Random(3), 0
    room = chain((-0.7, -0.6), (9.2, -0.8), (9.1, 9.3), (-0.8, 9.2), (-0.7, -0.6))
    for size, _ in product((1, 2, 3), range(5)):
        field = scene(*room, *(stray_wall(rng) for _ in range(4)), grid=grid)
        mover = token("a", 2, 2, size=size)
        assert route(field, mover, (12, 3)) is None
        if way := route(field, mover, (rng.randrange(4, 7), rng.randrange(1, 7))):
            assert not walk(field, mover, way).blocked
            found += 1
    assert found > 8


def test_without_a_grid_a_route_goes_through_a_door_once_it_is_open():
    field = scene(wall(4.3, -20, 4.1, 5.2), wall(4.1, 6.1, 4.4, 30), grid="gridless", size=(9, 9))
    mover = token("a", 1.2, 0.4)
    field.put_wall("door", wall(4.1, 5.2, 4.1, 6.1, door=True))
    assert route(field, mover, (7, 1)) is None
    field.put_wall("door", wall(4.1, 5.2, 4.1, 6.1, door=True, open=True))
    way = route(field, mover, (7, 1))
    moved = walk(field, mover, way)
    assert (way[-1], moved.blocked) == ((7, 1), False)
    assert 48 < moved.distance < 55


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("size", [1, 2])
def test_a_shut_room_is_found_out_without_searching_the_map(grid, size, monkeypatch):
    looked_at, ways_out = set(), Passages.ways_out
    monkeypatch.setattr(Passages, "ways_out", lambda me, at: looked_at.add(at) or ways_out(me, at))
    room = chain((20.2, 20.2), (25.1, 20.2), (25.1, 25.1), (20.2, 25.1), (20.2, 20.2))
    field = scene(*room, grid=grid, size=(60, 40))
    assert route(field, token("a", 3, 3, size=size), (22, 22)) is None
    assert len(looked_at) < 200
