from itertools import product
from random import Random

import pytest

from pyrules.dnd5e.geometry.cover import cover
from pyrules.errors import RulesError
from pyrules.grid import limits
from pyrules.grid.lattice import point
from tests.grid import slow
from tests.grid.maps import GRIDS, random_token, random_wall, scene, stray_wall, token, wall

GRADES = ["none", "half", "three_quarters", "total"]


def slow_cover(attacker, target, creatures, walls):
    def walled(a, b):
        return any(slow.crosses(a, b, wall) for wall in walls)

    def kept_inside(creature, cell, corner):
        """Found by halving the way from the centre, until it is just short of the walls."""
        cells = slow.ground(creature)
        middle = [sum(axis) / len(cells) + 0.5 for axis in zip(*cells, strict=True)]
        centre = (cell[0] + 0.5, cell[1] + 0.5)
        if walled(middle, centre):
            centre = middle
        if not walled(centre, corner):
            return corner

        def at(share):
            return tuple(a + (b - a) * share for a, b in zip(centre, corner, strict=True))

        share = 0
        for halving in range(1, 12):
            share += 0 if walled(centre, at(share + 2**-halving)) else 2**-halving
        return at(share)

    xs, ys = slow.axis(attacker.x, attacker.width), slow.axis(attacker.y, attacker.height)
    starts = [
        kept_inside(attacker, (x, y), (x + i, y + j))
        for (x, i), (y, j) in product([(xs[0], 0), (xs[-1], 1)], [(ys[0], 0), (ys[-1], 1)])
    ]
    riders = {*slow.ground(attacker)}, {*slow.ground(target)}
    creatures = [
        creature
        for creature in creatures
        if not any(
            cells.intersection(slow.ground(creature))
            and min(abs(a - b) for a in slow.layers(creature) for b in slow.layers(other)) <= 1
            for cells, other in zip(riders, (attacker, target), strict=True)
        )
    ]
    grades, gets_past = [], False
    for start, height, (x, y, z) in product(starts, slow.layers(attacker), slow.cubes(target)):
        corners = (kept_inside(target, (x, y), end) for end in product((x, x + 1), (y, y + 1)))
        ends = [end for end in corners if not walled(start, end)]
        clear = sum(
            not any(
                slow.passes_through((*start, height + 0.5), (*end, z + 0.5), c) for c in creatures
            )
            for end in ends
        )
        gets_past = gets_past or bool(ends)
        grades.append(0 if clear == 4 else 1 if clear >= 2 or len(ends) == 4 else 2)
    return GRADES[min(grades)] if gets_past else "total"


def test_cover_agrees_with_drawing_every_line():
    rng, seen = Random(11), set()
    for _ in range(100):
        attacker, target, *creatures = (random_token(rng, str(n)) for n in range(6))
        walls = [stray_wall(rng) for _ in range(rng.randrange(9))]
        grade = cover(scene(attacker, target, *creatures, *walls), attacker, target).grade
        assert grade == slow_cover(attacker, target, creatures, walls)
        seen.add(grade)
    assert seen == set(GRADES)


def test_a_ragged_room_is_sealed():
    rng = Random(12)
    for _ in range(150):
        room = {(rng.randrange(4), rng.randrange(4)) for _ in range(8)}
        walls = [
            wall(x + i, y, x + i, y + 1)
            for x, y in room
            for i in (0, 1)
            if (x + 2 * i - 1, y) not in room
        ]
        walls += [
            wall(x, y + i, x + 1, y + i)
            for x, y in room
            for i in (0, 1)
            if (x, y + 2 * i - 1) not in room
        ]
        outside = sorted(set(product(range(-1, 5), repeat=2)) - room)
        a, b = token("a", *rng.choice(sorted(room))), token("b", *rng.choice(outside))
        field = scene(a, b, *walls)
        assert (cover(field, a, b).grade, cover(field, b, a).grade) == ("total", "total")
        assert field.wall_between(a, b)


def test_the_walls_of_a_plain_room_give_no_cover_inside_it():
    walls = [wall(n, edge, n + 1, edge) for n in range(3) for edge in (0, 3)]
    walls += [wall(edge, n, edge, n + 1) for n in range(3) for edge in (0, 3)]
    for here, there in product(product(range(3), repeat=2), repeat=2):
        assert cover(scene(*walls), token("a", *here), token("b", *there)).grade == "none"


def test_mirroring_the_map_or_splitting_its_walls_changes_nothing():
    rng = Random(13)
    for _ in range(200):
        places = [(rng.randrange(6), rng.randrange(6)) for _ in range(3)]
        ends = [(*w.from_, *w.to) for w in (random_wall(rng, 6) for _ in range(4))]
        halves = [
            (x, y, (x0 + x1) / 2, (y0 + y1) / 2)
            for x0, y0, x1, y1 in ends
            for x, y in ((x0, y0), (x1, y1))
        ]
        mirrored = [(y, -x - 1) for x, y in places], [(b, -a, d, -c) for a, b, c, d in ends]
        grades = set()
        for cells, segments in ((places, ends), (places, halves), mirrored):
            tokens = [token(str(n), *cell) for n, cell in enumerate(cells)]
            grades.add(cover(scene(*tokens, *(wall(*s) for s in segments)), *tokens[:2]).grade)
        assert len(grades) == 1


def test_a_line_between_two_hexes_of_one_creature_goes_through_it():
    seam = point(1 / 3, 1 / 3), point(2 / 3, -1 / 3), (1, 1)
    one, both = token("c", 0, 0), token("c", 0, 0, cells=[(0, 0), (1, 0)])
    field = scene(grid="hex")
    assert not any(solid.exit(*seam) for solid in field.space(one).solids())
    assert any(solid.exit(*seam) for solid in field.space(both).solids())


@pytest.mark.parametrize("grid", GRIDS)
def test_the_largest_tokens_get_an_answer(grid):
    giant, other, target = token("a", 0, 0, size=50), token("c", 60, 0, size=50), token("t", 112, 9)
    field = scene(giant, other, target, grid=grid)
    assert cover(field, giant, target)[:2] == ("half", "c")
    field.drop("c")
    field.put_wall("long", wall(80, -900, 80, 900))
    assert cover(field, target, giant).grade == "total"


def test_a_question_that_would_hang_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_EFFORT", 100)
    a, t = token("a", 0, 0), token("t", 40, 0)
    with pytest.raises(RulesError, match="scene: needs more work"):
        cover(scene(*(wall(x, 0.4, x, 0.6) for x in range(2, 39))), a, t)
