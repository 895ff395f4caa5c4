from itertools import pairwise
from random import Random

import pytest

from pyrules.errors import RulesError
from pyrules.grid import Grid
from pyrules.grid.calls import CALLS
from pyrules.grid.measure import steps
from tests.grid import slow

HEX, GRIDLESS = {"type": "hex"}, {"type": "gridless"}


def measure(*path, **more):
    return CALLS["grid.measure"]({"path": path, **more})


@pytest.mark.parametrize(("count", "feet"), list(enumerate([5, 15, 20, 30, 35, 45], 1)))
def test_diagonals_cost_five_ten_five(count, feet):
    assert measure([0, 0], [count, count]) == {"distance": feet, "diagonals": count}


def test_the_count_runs_through_waypoints_and_straight_steps():
    assert measure([0, 0], [3, 3], [4, 4])["distance"] == 30
    assert measure([0, 0], [1, 1], [2, 1], [3, 2])["distance"] == 20


def test_the_count_runs_through_separate_moves():
    first = measure([0, 0], [1, 1])
    second = measure([1, 1], [2, 2], diagonals=first["diagonals"])
    assert (first["distance"] + second["distance"], second["diagonals"]) == (15, 2)


def test_difficult_terrain_doubles_the_step_into_it():
    assert measure([0, 0], [2, 2], difficult=[[1, 1], [2, 2]])["distance"] == 10 + 20
    assert measure([0, 0], [2, 2], difficult=[[0, 0], [2, 2]])["distance"] == 5 + 20


def test_a_difficult_cell_may_have_a_height():
    assert measure([0, 0, 1], [2, 0, 1], difficult=[[1, 0, 0], [2, 0, 1]])["distance"] == 15


def test_a_step_on_two_or_three_axes_is_one_diagonal():
    assert measure([0, 0], [4, 0, 4])["distance"] == 30
    assert measure([0, 0, 0], [2, 2, 2]) == {"distance": 15, "diagonals": 2}


def test_every_step_on_hexes_costs_one_cell():
    assert measure([0, 0], [3, -3], [5, -1], grid=HEX) == {"distance": 35, "diagonals": 0}
    assert measure([0, 0], [4, 0, 4], grid=HEX)["distance"] == 20
    assert measure([0, 0], [3, 0], grid=HEX, difficult=[[2, 0]])["distance"] == 20


def test_without_a_grid_it_is_the_straight_line():
    assert measure([0, 0], [3, 4], grid=GRIDLESS)["distance"] == 25
    assert measure([0, 0], [2, 3, 6], grid=GRIDLESS)["distance"] == 35
    assert measure([0.5, 0.5], [2.5, 0.5], grid=GRIDLESS, difficult=[[2, 0]])["distance"] == 12.5


def test_it_counts_in_cells_and_converts_last():
    assert measure([0, 0], [2, 2], grid={"distance": "1,5", "units": "м"})["distance"] == 4.5
    assert measure([0, 0], [3, 0], grid={"distance": 0.1})["distance"] == 0.3
    assert repr(measure([0, 0], [2, 0], grid={"distance": 1.5})["distance"]) == "3"


def test_points_off_the_grid_count_at_the_nearest_cell():
    assert measure([0.4, -0.4], [2.6, 0.2])["distance"] == 15
    assert measure([7, 7]) == {"distance": 0, "diagonals": 0}


@pytest.mark.parametrize(
    ("params", "field", "problem"),
    [
        ({}, "path", "missing"),
        ({"path": []}, "path", "too_short"),
        ({"path": [[0]]}, "path.0", "too_short"),
        ({"path": [[0, float("nan")]]}, "path.0.1", "number"),
        ({"path": [[0, 1e300]]}, "path.0.1", "at_most"),
        ({"path": [[0, 0]], "diagonals": -1}, "diagonals", "at_least"),
        ({"path": [[0, 0]], "grid": {"distance": 0}}, "grid.distance", "at_least"),
        ({"path": [[0, 0], [10**6, 0]], "difficult": [[1, 0]]}, "path", "too_far"),
    ],
)
def test_bad_input_is_refused_by_name(params, field, problem):
    with pytest.raises(RulesError) as refusal:
        CALLS["grid.measure"](params)
    assert (refusal.value.field, refusal.value.problem) == (field, problem)


def test_a_long_path_is_not_walked_step_by_step():
    assert measure(*[[0, 0], [10**6, 0]] * 500)["distance"] == 999 * 5 * 10**6


def test_it_agrees_with_walking_step_by_step():
    rng = Random(1)
    for _ in range(200):
        path = [tuple(rng.randint(-6, 6) for _ in "xyz") for _ in range(4)]
        cost, diagonals = 0, (taken := rng.randrange(3))
        for leg in pairwise(path):
            cells, diagonals = slow.square_steps(*leg, diagonals)
            cost += cells
        expected = {"distance": 5 * cost, "diagonals": diagonals}
        assert measure(*path, diagonals=taken) == expected
        assert measure(*path, diagonals=taken, difficult=[[99, 99]]) == expected


def test_a_line_of_hexes_goes_from_neighbour_to_neighbour():
    rng = Random(2)
    for _ in range(200):
        start, end = ((rng.randint(-9, 9), rng.randint(-9, 9), 0) for _ in "ab")
        line = [start, *steps(Grid(type="hex"), start, end)]
        assert line[-1] == end
        assert [slow.hex_steps(*step) for step in pairwise(line)] == [1] * slow.hex_steps(
            start, end
        )
