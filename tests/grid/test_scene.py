from math import inf
from random import Random

import pytest

from pyrules.dnd5e.geometry.cover import cover
from pyrules.dnd5e.geometry.flanking import FlankingOptions, flankers
from pyrules.grid import Grid, Scene, reachable
from pyrules.grid.index import Index
from tests.grid import slow
from tests.grid.maps import GRIDS, chain, random_token, random_wall, scene, token, wall

A, T = token("a", 0, 0), token("t", 4, 0)


def ids(tokens):
    return [token.id for token in tokens]


def test_tokens_off_the_grid_count_at_whole_cells():
    assert scene().cells(token("rat", 4.6, 5.8, size=0.5)) == [(4, 6)]
    assert scene().cells(token("ogre", 4.6, 5.4, size=2)) == [(5, 5), (5, 6), (6, 5), (6, 6)]
    assert scene(grid="hex").cells(token("a", 0.45, 0.4)) == [(1, 0)]


@pytest.mark.parametrize(("size", "count"), [(0.5, 1), (1, 1), (2, 3), (3, 7), (4, 12), (5, 19)])
def test_the_usual_footprints_on_hexes(size, count):
    cells = scene(grid="hex").cells(token("a", 2, 3, size=size))
    assert len(cells) == count
    assert (2, 3) in cells


def test_range_is_five_ten_five_between_the_nearest_cells():
    assert scene().distance(A, token("b", 4, 4, size=2)) == 30
    assert scene().distance(A, token("b", 4, 0, elevation=20)) == 30
    assert scene().distance(token("giant", 0, 0, size=3), token("b", 3, 0, elevation=10)) == 5
    metric = scene(grid=Grid(distance=1.5, units="m"))
    assert metric.distance(A, token("b", 2, 0, elevation=3)) == 4.5


def test_without_a_grid_less_than_a_cell_away_is_adjacent():
    free = scene(grid="gridless")
    assert free.distance(A, token("b", 3, 4)) == 25
    places = [(1, 1), (1.9, 0), (2, 0), (1.8, 1.8)]
    assert [free.adjacent(A, token("b", *at)) for at in places] == [True, True, False, False]


def test_floors_never_meet():
    upstairs, cellar = token("u", 0, 0, level="up"), token("c", 1, 0, level="down")
    house = scene(upstairs, cellar, A, wall(2, -9, 2, 9, level="down"))
    assert house.distance(upstairs, cellar) == inf
    assert not house.adjacent(upstairs, cellar)
    assert house.wall_between(upstairs, cellar)
    assert ids(house.near(upstairs, 3)) == ["a"]
    assert (house.wall_between(upstairs, T), house.wall_between(cellar, T)) == (False, True)


def test_what_counts_as_a_wall_between():
    assert scene(wall(2, -1, 2, 1)).wall_between(A, T)
    assert scene(*chain((2, -1), (2, 0.5), (2, 1))).wall_between(A, T)
    assert not scene(wall(2, -1, 2, 0.5)).wall_between(A, T)
    assert not scene(wall(2, -1, 2, 1, open=True)).wall_between(A, T)
    window = scene(wall(2, -1, 2, 1, sight=False))
    assert (window.wall_between(A, T), window.wall_between(A, T, "sight")) == (True, False)


def test_one_open_line_between_big_tokens_is_enough():
    a, b = token("a", 0, 0, size=2), token("b", 2, 0, size=2)
    assert not scene(wall(2, 0, 2, 1)).wall_between(a, b)
    assert scene(wall(2, 0, 2, 2)).wall_between(a, b)


@pytest.mark.parametrize("grid", GRIDS)
def test_the_tokens_between_come_nearest_the_target_first(grid):
    others = [token("near", 1, 0), token("far", 3, 0), token("aside", 2, 1)]
    line = scene(A, T, *others, token("bird", 2, 0, elevation=10), grid=grid)
    assert ids(line.between(A, T)) == ["far", "near"]


@pytest.mark.parametrize(
    ("grid", "edge", "inside"),
    [
        ("square", [(0, 4), (4, 0), (9, 4), (4, 7), (-2, 4)], [(1, 1), (8, 6)]),
        ("gridless", [(0.9, 4), (8.1, 4)], [(1, 1), (8, 6)]),
        ("hex", [(-2, 4), (7, 4), (7, 5), (3, 0), (0, 7)], [(-1, 4), (6, 4), (6, 5)]),
    ],
)
def test_the_edge_of_the_map(grid, edge, inside):
    field = scene(grid=grid, size=(10, 8))
    assert [at for at in edge + inside if field.at_edge(A.at(*at))] == edge
    assert not scene(grid=grid).at_edge(A)


def test_a_big_token_is_at_the_edge_by_any_cell():
    assert scene(size=(10, 8)).at_edge(token("ogre", 8, 3, size=2))


def test_around_keeps_what_is_close():
    long_wall = wall(2, -900, 2, 900)
    field = scene(A, T, token("close", 6, 1), token("far", 9, 0), long_wall, wall(9, 0, 9, 1))
    tokens, walls = field.around([A, T], 2)
    assert (ids(tokens), walls) == (["a", "close", "t"], [long_wall])
    assert field.around([], 2) == ([], [])


def test_distance_on_squares_agrees_with_trying_every_cell():
    rng = Random(3)
    for _ in range(100):
        a, b = random_token(rng, "a"), random_token(rng, "b")
        steps = min(slow.square_steps(p, q)[0] for p in slow.cubes(a) for q in slow.cubes(b))
        assert scene().distance(a, b) == 5 * steps


def test_distance_on_hexes_agrees_with_trying_every_cell():
    rng, field = Random(4), scene(grid="hex")
    for _ in range(150):
        ragged = [(rng.randrange(5), rng.randrange(5)) for _ in range(rng.randrange(6))]
        a, b = random_token(rng, "a", depth=1, cells=ragged), random_token(rng, "b")
        assert field.distance(a, b) == 5 * min(
            max(slow.hex_steps(p, q), abs(p[2] - q[2]))
            for p in slow.cubes(a, field.cells(a))
            for q in slow.cubes(b, field.cells(b))
        )


@pytest.mark.parametrize("grid", GRIDS)
def test_near_agrees_with_looking_at_every_token(grid):
    rng = Random(5)
    tokens = [random_token(rng, f"{n:02}", 30) for n in range(60)]
    field = scene(*tokens, grid=grid)
    for one in tokens[:25]:
        cells = rng.choice([0, 1, 2, 7, 500])
        expected = [t for t in tokens if t is not one and field.within(one, t, 5 * cells)]
        assert field.near(one, cells) == expected


def test_the_index_agrees_with_looking_at_every_box():
    rng, index, boxes = Random(6), Index(), {}

    def box():
        x, y = rng.randint(-60, 60), rng.randint(-60, 60)
        return x, y, x + rng.choice([0, 1, 4, 5, 16, 900]), y + rng.choice([0, 1, 4, 17])

    for _ in range(500):
        key = str(rng.randrange(150))
        if rng.random() < 0.2:
            index.drop(key)
            boxes.pop(key, None)
        else:
            boxes[key] = box()
            index.put(key, boxes[key])
        left, top, right, bottom = asked = box()
        assert index.touching(asked) == sorted(
            key
            for key, (x0, y0, x1, y1) in boxes.items()
            if max(x0, left) <= min(x1, right) and max(y0, top) <= min(y1, bottom)
        )


def answers(field):
    tokens = sorted(field.tokens.values(), key=lambda token: token.id)
    reach = FlankingOptions(flanking_reach=True)
    return [
        (
            field.near(a, 2),
            flankers(field, a, reach),
            cover(field, a, b),
            field.between(a, b),
            field.wall_between(a, b),
        )
        for a, b in zip(tokens, reversed(tokens), strict=True)
    ], reachable(field, A, 10)


@pytest.mark.parametrize("grid", GRIDS)
def test_a_changed_scene_answers_as_a_fresh_one(grid):
    rng, field = Random(7), scene(grid=grid)
    for change in range(240):
        name, key, roll = f"t{rng.randrange(14)}", f"w{rng.randrange(6)}", rng.random()
        if roll < 0.35:
            field.put(random_token(rng, name))
        elif roll < 0.6 and name in field.tokens:
            field.put(field.tokens[name].at(rng.randrange(8), rng.randrange(8)))
        elif roll < 0.7:
            field.drop(name)
        elif roll < 0.8:
            field.put_wall(key, random_wall(rng))
        elif roll < 0.9 and key in field.walls:
            door = field.walls[key]
            field.put_wall(key, door.model_copy(update={"open": not door.open}))
        else:
            field.drop_wall(key)
        if change % 24 == 23:
            tokens, walls = reversed(field.tokens.values()), reversed(field.walls.values())
            assert answers(field) == answers(Scene(field.grid, tokens, walls))
