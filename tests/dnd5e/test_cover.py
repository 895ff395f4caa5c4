import pytest

from pyrules.dnd5e.geometry.cover import Cover, cover
from tests.grid.maps import GRIDS, chain, scene, token, wall

A, T, C = token("a", 0, 0), token("t", 4, 0), token("c", 2, 0)
SQUARES = ["square", "gridless"]


def against(*things, attacker=A, target=T, grid="square"):
    return cover(scene(attacker, target, *things, grid=grid), attacker, target)


def grade(*things, **more):
    return against(*things, **more).grade


@pytest.mark.parametrize("grid", GRIDS)
def test_a_creature_gives_half_cover_until_it_is_dead_or_hidden(grid):
    assert against(C, grid=grid) == Cover("half", "c")
    assert against(token("c", 2, 0, statuses=["dead"]), grid=grid) == Cover("none")
    assert against(token("c", 2, 0, hidden=True), grid=grid) == Cover("none")


@pytest.mark.parametrize("grid", SQUARES)
def test_a_wall_behind_either_gives_none(grid):
    assert grade(wall(5, -9, 5, 9), wall(0, -9, 0, 9), grid=grid) == "none"


@pytest.mark.parametrize("grid", SQUARES)
def test_a_corridor_gives_none(grid):
    assert grade(wall(-9, 0, 9, 0), wall(-9, 1, 9, 1), grid=grid) == "none"


def test_nor_does_one_with_joints_and_side_passages():
    pieces = [wall(x, y, x + 1, y) for x in range(-1, 6) for y in (0, 1) if x != 2]
    passages = [wall(x, y, x, far) for x in (2, 3) for y, far in ((0, -5), (1, 6))]
    assert grade(*pieces, *passages) == "none"


@pytest.mark.parametrize("grid", GRIDS)
def test_a_long_wall_gives_total_cover(grid):
    assert against(wall(2, -9, 2, 9), token("c", 3, 0), grid=grid) == Cover("total")


def test_a_line_through_a_joint_is_blocked():
    assert grade(*chain((2, -9), (2, 0), (2, 1), (2, 9))) == "total"
    assert grade(*chain((2, -9), (2, 0), (3, 0), (3, 9))) == "total"
    assert grade(*chain((1.5, -9), (2, 0), (2.5, -9)), *chain((1.5, 9), (2, 1), (2.5, 9))) == "half"


@pytest.mark.parametrize(("x", "behind_a_screen"), [(1, "half"), (4, "three_quarters")])
def test_a_line_that_starts_or_ends_on_a_wall_between_is_blocked(x, behind_a_screen):
    assert grade(wall(x, -9, x, 9)) == "total"
    assert grade(*chain((x, -9), (x, 0), (x, 1), (x, 9))) == "total"
    assert grade(wall(x, 0, x, 1)) == behind_a_screen


def test_neighbours_with_a_wall_between():
    assert grade(wall(1, -9, 1, 9), target=T.at(1, 0)) == "total"
    assert grade(wall(1, -9, 1, 9), target=T.at(1, 1)) == "total"
    assert grade(wall(-9, 11, 11, -9), target=T.at(1, 1)) == "total"
    assert grade(wall(-9, 0, 9, 0), wall(-9, 1, 9, 1), target=T.at(1, 0)) == "none"


@pytest.mark.parametrize("x", [1, 2, 4])
def test_a_door_gives_total_cover_until_it_opens(x):
    room = [wall(x, -9, x, 0), wall(x, 1, x, 9)]
    corridor = [wall(-9, 0, 9, 0), wall(-9, 1, 9, 1)]
    for walls in (room, corridor):
        assert grade(*walls, wall(x, 0, x, 1, door=True)) == "total"
        assert grade(*walls, wall(x, 0, x, 1, door=True, open=True)) == "none"


def test_a_window_gives_none():
    assert grade(wall(2, -9, 2, 9, sight=False)) == "none"


def test_a_pillar_gives_half():
    assert against(*chain((2, 0), (3, 0), (3, 1), (2, 1), (2, 0))) == Cover("half")


def test_a_slit_gives_three_quarters():
    slit = against(wall(3, -9, 3, 0.6), wall(3, 0.7, 3, 9))
    assert (slit.grade, slit.blocker, slit.bonus) == ("three_quarters", None, 5)


@pytest.mark.parametrize("x", [0.9, 4.1])
def test_a_wall_that_cuts_through_either_cell_still_gives_total_cover(x):
    assert grade(wall(x, -9, x, 9)) == "total"


@pytest.mark.parametrize("grid", GRIDS)
def test_creatures_alone_give_at_most_half(grid):
    giant = token("c", 4, 0, size=3) if grid == "hex" else token("c", 3, -1, size=3)
    behind = against(giant, target=T.at(8, 0), grid=grid)
    assert (behind.grade, behind.blocker, behind.bonus) == ("half", "c", 2)


def test_grazing_a_creature_is_not_blocked():
    assert grade(C.at(2, 1), token("d", 2, -1)) == "none"
    assert grade(C.at(1, 0), token("d", 0, 1), target=T.at(1, 1)) == "none"


def test_walls_and_creatures_add_up():
    low_wall, ogre = wall(3.5, 0.5, 3.5, 9), token("c", 1.5, -1.4, size=2)
    assert grade(low_wall, grid="gridless") == "half"
    assert grade(ogre, grid="gridless") == "half"
    assert grade(low_wall, ogre, grid="gridless") == "three_quarters"


def test_the_attacker_takes_its_best_corner_and_the_targets_best_cell():
    assert grade(C, attacker=token("a", -1, -1, size=2, depth=1), target=T.at(8, 0)) == "none"
    assert grade(C.at(3, 0), target=token("t", 4, 0, size=3, depth=1)) == "none"


@pytest.mark.parametrize("grid", GRIDS)
def test_a_line_may_pass_over_or_under_a_creature(grid):
    fliers = {"attacker": token("a", 0, 0, elevation=5), "target": token("t", 4, 0, elevation=5)}
    assert grade(token("c", 2, 0, elevation=5), grid=grid) == "none"
    assert grade(C, **fliers, grid=grid) == "none"
    assert grade(token("c", 2, 0, depth=2), **fliers, grid=grid) == "half"
    assert grade(C, attacker=token("a", 0, 0, elevation=30), grid=grid) == "none"


@pytest.mark.parametrize("grid", GRIDS)
def test_the_blocker_is_the_cover_nearest_the_target(grid):
    assert against(C.at(1, 0), token("d", 3, 0), grid=grid).blocker == "d"
    assert against(C.at(3, 0), token("d", 1, 0), grid=grid).blocker == "c"


def test_a_wall_nearer_the_target_is_the_blocker():
    assert against(C.at(1, 0), wall(3, 0.1, 3, 0.9)) == Cover("half")
    assert against(C.at(3, 0), wall(2, 0.1, 2, 0.9)) == Cover("half", "c")


def test_on_hexes_up_to_three_of_six_lines_is_half():
    grades = [grade(wall(3, -9, 3, end), grid="hex") for end in (-0.6, 0.1, 0.5, 0.7)]
    assert grades == ["none", "half", "three_quarters", "total"]


def test_on_hexes_a_wall_along_the_edges_holds():
    corners = [(1, 1), (-1, 2), (-2, 1), (-1, -1), (1, -2), (2, -1), (1, 1)]
    cage = chain(*((4 + q / 3, r / 3) for q, r in corners))
    assert grade(*cage, grid="hex") == "total"
    assert grade(*cage, attacker=A.at(3, 0), grid="hex") == "total"


@pytest.mark.parametrize(
    ("status", "expected", "bonus"),
    [
        ("coverHalf", "half", 2),
        ("coverThreeQuarters", "three_quarters", 5),
        ("coverTotal", "total", 0),
    ],
)
def test_cover_set_by_hand_wins(status, expected, bonus):
    target = token("t", 4, 0, statuses=["coverHalf", status])
    for things in ([], [C], [wall(2, -9, 2, 9)]):
        result = against(*things, target=target)
        assert (result.grade, result.bonus, result.by_hand) == (expected, bonus, True)


def test_floors():
    upstairs = {"attacker": token("a", 0, 0, level="up"), "target": token("t", 4, 0, level="up")}
    assert grade(token("c", 2, 0, level="down"), **upstairs) == "none"
    assert grade(**upstairs | {"target": token("t", 4, 0, level="down")}) == "total"
