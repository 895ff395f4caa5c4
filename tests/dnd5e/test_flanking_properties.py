from itertools import combinations, product
from random import Random

import pytest

from pyrules.dnd5e.geometry.flanking import (
    MAX_PAIRS,
    FlankingOptions,
    flankers,
    flanking,
    flanking_spots,
)
from tests.grid import slow
from tests.grid.maps import GRIDS, random_token, scene, stray_wall, token


def sides_held(flanker, target, walls, reach):
    cubes = slow.cubes(target)
    spans = [(min(axis), max(axis)) for axis in zip(*cubes, strict=True)]
    held = set()
    for cube in slow.cubes(flanker):
        nearest = tuple(min(max(v, low), high) for v, (low, high) in zip(cube, spans, strict=True))
        line = [(x + 0.5, y + 0.5) for x, y, _ in (cube, nearest)]
        walled = any(slow.crosses(*line, wall) for wall in walls)
        if 0 < slow.square_steps(cube, nearest)[0] <= reach and not walled:
            held.add(tuple((v > n) - (v < n) for v, n in zip(cube, nearest, strict=True)))
    return held


@pytest.mark.parametrize("reach", [False, True])
def test_pairs_agree_with_trying_every_cell(reach):
    rng, options, found = Random(9), FlankingOptions(flanking_reach=reach), 0
    for _ in range(80):
        target = random_token(rng, "t", side="foes").at(3, 3)
        party = [random_token(rng, str(n), 7, side="party") for n in range(8)]
        walls = [stray_wall(rng) for _ in range(3)]
        held = {
            one.id: sides_held(one, target, walls, one.reach / 5 if reach and one.reach else 1)
            for one in party
        }
        expected = [
            (a, b)
            for a, b in combinations(held, 2)
            if any((-x, -y, -z) in held[b] for x, y, z in held[a])
        ]
        assert sorted(flankers(scene(target, *party, *walls), target, options)) == expected
        found += len(expected)
    assert found > 10


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("reach", [False, True])
def test_spots_agree_with_trying_every_position(grid, reach):
    rng, found = Random(10), 0
    options = FlankingOptions(flanking_benefits="flankers", flanking_reach=reach)
    for _ in range(6):
        mover = random_token(rng, "m", side="party", elevation=0)
        target = random_token(rng, "t", side="foes", elevation=0).at(2, 2)
        allies = [random_token(rng, str(n), 5, side="party", elevation=0) for n in range(2)]
        field = scene(mover, target, *allies, stray_wall(rng), grid=grid)
        spots = flanking_spots(field, mover, options)
        expected = []
        for at in spots if grid == "gridless" else product(range(-4, 9), repeat=2):
            moved = mover.at(*at)
            if flanking(field, moved, target, melee=True, options=options).advantage and not any(
                field.space(moved).overlaps(field.space(other)) for other in (target, *allies)
            ):
                expected.append(at)
        assert spots == expected
        found += len(spots)
    assert found


@pytest.mark.parametrize("grid", GRIDS)
def test_a_heap_of_tokens_gives_a_bounded_list(grid):
    target = token("t", 5, 5, "foes")
    heap = [token(str(n), 4 + 2 * (n % 2), 5, "party") for n in range(200)]
    options = FlankingOptions(flanking_benefits="flankers")
    verdict = flanking(
        scene(target, *heap, grid=grid), heap[-1], target, melee=True, options=options
    )
    assert (verdict.advantage, len(verdict.pairs)) == (True, MAX_PAIRS)
