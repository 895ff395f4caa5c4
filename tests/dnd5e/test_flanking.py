from itertools import combinations
from math import cos, radians, sin

import pytest

from pyrules.dnd5e.geometry.conditions import CANNOT_ACT
from pyrules.dnd5e.geometry.flanking import (
    FlankingOptions,
    flankers,
    flanking,
    flanking_spots,
)
from pyrules.errors import RulesError
from tests.grid.maps import GRIDS, scene, token, wall

HOUSE = FlankingOptions()
A, T, B = token("a", 4, 5, "party"), token("t", 5, 5, "foes"), token("b", 6, 5, "party")
ARCHER = token("archer", 5, 0, "party")


def but(creature, **changes):
    return creature.model_copy(update=changes)


def verdict(attacker, target, *others, grid="square", melee=True, **options):
    field = scene(attacker, target, *others, grid=grid)
    return flanking(field, attacker, target, melee=melee, options=FlankingOptions.parse(options))


def flanked(*things, **more):
    return verdict(*things, **more).advantage


@pytest.mark.parametrize("grid", GRIDS)
def test_opposite_sides_flank(grid):
    assert verdict(A, T, B, grid=grid) == (True, 0, [("a", "b")])
    assert verdict(A, T, grid=grid) == (False, 0, [])


def test_opposite_corners_flank():
    assert flanked(A.at(4, 4), T, B.at(6, 6))
    assert not flanked(A.at(4, 4), T, B.at(5, 6))


def test_a_large_target():
    ogre = token("t", 5, 5, "foes", size=2)
    assert flanked(A, ogre, B.at(7, 6))
    assert flanked(A.at(4, 4), ogre, B.at(7, 7))
    assert not flanked(A.at(4, 4), ogre, B.at(7, 6))


@pytest.mark.parametrize(
    ("grid", "size", "count"),
    [
        *[("square", size, count) for size, count in enumerate([4, 10, 20, 34], 1)],
        *[("hex", size, count) for size, count in enumerate([3, 9, 6, 15], 1)],
    ],
)
def test_the_pairs_of_cells_that_flank(grid, size, count):
    crowd = [token(f"{x},{y}", x, y, "party") for x in range(1, 11) for y in range(1, 11)]
    target = token("t", 5, 5, "foes", size=size)
    assert len(flankers(scene(target, *crowd, grid=grid), target, HOUSE)) == count


@pytest.mark.parametrize("grid", GRIDS)
def test_a_cell_inside_the_space_is_on_no_side(grid):
    assert not flanked(A.at(5, 5), T, B.at(5, 5), grid=grid)
    assert not flanked(A, T, B.at(5, 5), grid=grid)


@pytest.mark.parametrize("grid", GRIDS)
def test_any_cell_of_a_big_flanker_will_do_but_it_is_not_its_own_partner(grid):
    ogre = token("b", 6, 5, "party", size=2)
    assert flanked(A, T, ogre, grid=grid)
    assert not flanked(token("a", 4, 4, "party", size=5), T, grid=grid)


@pytest.mark.parametrize("grid", GRIDS)
def test_height(grid):
    assert not flanked(A, but(T, elevation=5), B, grid=grid)
    assert flanked(A, but(T, elevation=5), but(B, elevation=10), grid=grid)
    assert flanked(A.at(5, 5), but(T, elevation=5), but(B.at(5, 5), elevation=10), grid=grid)
    assert flanked(but(A, depth=2), but(T, elevation=5), but(B, depth=2), grid=grid)


@pytest.mark.parametrize("grid", ["square", "gridless"])
def test_a_token_is_as_tall_as_it_is_wide(grid):
    fliers = but(A, elevation=10), but(B.at(8, 7), elevation=10)
    giant = token("t", 5, 5, "foes", size=3)
    assert flanked(fliers[0], giant, fliers[1], grid=grid)
    assert flanked(A, giant, B.at(8, 7), grid=grid)
    assert not flanked(fliers[0], but(giant, depth=1), fliers[1], grid=grid)


def test_small_and_off_grid_tokens():
    assert flanked(token("a", 4.7, 5.5, "party", size=0.5), T, B.at(6.4, 4.6))
    assert not flanked(token("a", 4.8, 5.5, "party", size=0.5), T, B)
    assert flanked(A, token("t", 5.25, 5.25, "foes", size=0.5), B, grid="gridless")


@pytest.mark.parametrize("grid", GRIDS)
def test_a_wall_parts_a_flanker_from_the_target(grid):
    x = 5.5 if grid == "hex" else 6
    assert not flanked(A, T, B, wall(x, 3, x, 8), grid=grid)
    assert flanked(A, T, B, wall(x, 3, x, 8, open=True), grid=grid)
    assert flanked(A, T, B, wall(x + 1, 3, x + 1, 8), grid=grid)


def test_hexes():
    target = T.at(0, 0)
    assert flanked(A.at(-1, 0), target, B.at(1, 0), grid="hex")
    assert not flanked(A.at(-1, 0), target, B.at(0, 1), grid="hex")


def test_an_odd_ring_gives_each_hex_two_opposites():
    ogre = token("t", 0, 0, "foes", cells=[(0, 0), (1, 0), (0, 1)])
    ring = [(-1, 0), (0, -1), (1, -1), (2, -1), (2, 0), (1, 1), (0, 2), (-1, 2), (-1, 1)]
    for (i, one), (j, other) in combinations(enumerate(ring), 2):
        assert flanked(A.at(*one), ogre, B.at(*other), grid="hex") == (j - i in (4, 5))


@pytest.mark.parametrize(("degrees", "expected"), [(180, True), (150, True), (149.9, False)])
def test_without_a_grid_flankers_are_150_degrees_apart(degrees, expected):
    angle = radians(180 - degrees)
    partner = B.at(5 + 1.4 * cos(angle), 5 + 1.4 * sin(angle))
    assert flanked(A, T, partner, grid="gridless") is expected


def test_without_a_grid_flankers_are_less_than_a_cell_away():
    assert flanked(A, T, B.at(6.99, 5), grid="gridless")
    assert not flanked(A, T, B.at(7, 5), grid="gridless")


@pytest.mark.parametrize(
    "status",
    ["dead", "incapacitated", "paralyzed", "petrified", "stunned", "unconscious", "sleeping"],
)
def test_a_flanker_must_be_able_to_act(status):
    assert status in CANNOT_ACT
    assert not flanked(A, T, but(B, statuses=(status,)))


def test_prone_and_grappled_creatures_flank():
    assert flanked(A, T, but(B, statuses=("prone", "grappled", "made-up")))


@pytest.mark.parametrize("grid", GRIDS)
def test_a_flanker_must_see_the_target(grid):
    blind, invisible = but(B, statuses=("blinded",)), but(T, statuses=("invisible",))
    assert not flanked(A, T, blind, grid=grid)
    assert flanked(A, T, but(blind, blindsight=5), grid=grid)
    assert not flanked(A, T, but(blind.at(7, 5), blindsight=5, reach=10), flanking_reach=True)
    assert not flanked(A, invisible, but(B, blindsight=10), grid=grid)
    assert flanked(but(A, blindsight=10), invisible, but(B, blindsight=10), grid=grid)


def test_hidden_tokens_and_other_floors_never_count():
    assert not flanked(A, T, but(B, hidden=True))
    assert not flanked(but(A, level="up"), but(T, level="up"), but(B, level="down"))


def test_flankers_are_of_one_side_that_is_not_the_targets():
    for side in ("foes", "bandits", None):
        assert not flanked(A, T, but(B, side=side))
    assert not flanked(but(A, side=None), T, but(B, side=None))
    assert not flanked(A, but(T, side="party"), B)


def test_a_sideless_target_is_its_attackers_enemy_and_carries_no_marker():
    neutral = but(T, side=None)
    assert flanked(A, neutral, B)
    assert not flanked(but(ARCHER, side="foes"), neutral, A, B)
    assert not flanked(but(ARCHER, side=None), neutral, A, B)
    assert flankers(scene(A, neutral, B), neutral, HOUSE) == []


def test_both_middle_tokens_of_a_row_are_flanked():
    row = [A, T, B, token("u", 7, 5, "foes")]
    marks = [flankers(scene(*row), one, HOUSE) for one in row]
    assert marks == [[], [("a", "b")], [("t", "u")], []]


def test_who_benefits():
    assert flanked(ARCHER, T, A, B, melee=False)
    assert not flanked(ARCHER, T, A, B, melee=False, flanking_benefits="flankers")
    assert not flanked(ARCHER.at(5, 4), T, A, B, flanking_benefits="flankers")
    assert not flanked(A, T, B, melee=False, flanking_benefits="flankers")
    assert flanked(A, T, B, flanking_benefits="flankers")


def test_a_flat_bonus_replaces_advantage():
    assert verdict(A, T, B, flanking_bonus=2)[:2] == (False, 2)
    assert verdict(A, T, flanking_bonus="2")[:2] == (False, 0)


@pytest.mark.parametrize("bonus", ["lots", 1.5, -1, True, None])
def test_a_bad_bonus_is_refused_by_name(bonus):
    with pytest.raises(RulesError, match=r"^flanking_bonus: must be one of 'advantage'"):
        FlankingOptions.parse({"flanking_bonus": bonus})


@pytest.mark.parametrize("grid", GRIDS)
def test_reach_weapons(grid):
    pike = but(B.at(7, 5), reach=10)
    assert not flanked(A, T, pike, grid=grid, flanking_reach="off")
    assert flanked(A, T, pike, grid=grid, flanking_reach="on")
    assert not flanked(A, T, pike.at(8, 5), grid=grid, flanking_reach=True)
    assert not flanked(A, T, B.at(7, 5), grid=grid, flanking_reach=True)


def test_reach_is_measured_five_ten_five():
    assert not flanked(A.at(4, 4), T, but(B.at(7, 7), reach=10), flanking_reach=True)
    assert flanked(A.at(4, 4), T, but(B.at(7, 7), reach=15), flanking_reach=True)


def test_a_moved_copy_stands_in_for_its_token():
    field = scene(A, T, B)
    assert not flanking(field, A.at(5, 4), T, melee=True, options=HOUSE).advantage


def test_the_attackers_pair_comes_first():
    others = A, B, token("c", 5, 4, "party")
    assert verdict(token("z", 5, 6, "party"), T, *others).pairs == [("c", "z"), ("a", "b")]


def test_the_marker_betrays_no_unseen_token_and_leaves_the_dead():
    field = scene(A, T, B)
    assert flankers(field, T, HOUSE, unseen={"b"}) == []
    assert flankers(field, T, HOUSE, unseen={"t"}) == []
    assert flankers(field, but(T, statuses=("dead",)), HOUSE) == []


@pytest.mark.parametrize("grid", GRIDS)
def test_spots_light_up_opposite_an_ally(grid):
    assert flanking_spots(scene(ARCHER, T, B, grid=grid), ARCHER, HOUSE) == [(4, 5)]


def test_spots_are_free_on_the_map_and_betray_nobody():
    assert flanking_spots(scene(T, B, A), ARCHER, HOUSE) == []
    assert flanking_spots(scene(T, B, A), ARCHER, HOUSE, unseen={"a"}) == [(4, 5)]
    assert flanking_spots(scene(T, B), ARCHER, HOUSE, unseen={"b"}) == []
    assert flanking_spots(scene(T, B), ARCHER, HOUSE, unseen={"t"}) == []
    assert flanking_spots(scene(T, A, size=(6, 9)), ARCHER, HOUSE) == []


def test_a_large_creature_is_shown_no_spot_astride_a_wall():
    horse = token("horse", 0, 0, "party", size=2)
    assert flanking_spots(scene(T, B), horse, HOUSE) == [(3, 4), (3, 5)]
    assert flanking_spots(scene(T, B, wall(0, 5, 9, 5)), horse, HOUSE) == [(3, 5)]
