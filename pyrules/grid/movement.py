"""A token's move across a scene."""

from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from itertools import pairwise
from math import ceil, dist
from typing import NamedTuple

from pyrules.grid.ground import Ground
from pyrules.grid.hexes import Cell
from pyrules.grid.lattice import box_of
from pyrules.grid.limits import Effort
from pyrules.grid.measure import Place, measure, refuse_too_long, snapped, steps
from pyrules.grid.models import Token
from pyrules.grid.scene import Scene, T
from pyrules.grid.space import Position
from pyrules.grid.units import Grid, tidy


class Walk(NamedTuple):
    """`spaces` are the positions stepped on, without the start. `blocked`: it met a wall."""

    distance: float
    diagonals: int
    spaces: list[Position]
    blocked: bool


def walk(
    scene: Scene[T],
    token: Token,
    path: Sequence[Sequence[float]],
    diagonals: int = 0,
    crowded: AbstractSet[Cell] = frozenset(),
) -> Walk:
    """Take a token from where it stands through waypoints, `[x, y]` or `[x, y, z]` in cells.

    Difficult terrain and `crowded` cells double a step, once, if any part of the token is on them.
    """
    grid, space = scene.grid, scene.space(token)
    places: list[Place] = [(*space.position, grid.to_cells(token.elevation))]
    for x, y, *z in path:
        position = scene.space(token.at(x, y)).position
        places.append((*position, z[0] if z else places[-1][2]))
    refuse_too_long(grid, places)

    effort = Effort("path")
    blocked = any(
        scene.walls_in(box_of(leg), token.level, "move", effort).facing(space).stop_step(*leg)
        for leg in pairwise(space.at(x, y).centre for x, y, _ in places)
    )
    spaces = [position for leg in pairwise(places) for position in _stepped_on(grid, *leg)]
    if grid.type == "gridless":
        # The cell under this point is the whole position nearest the token's.
        inset_x, inset_y = min(token.width, 1) / 2, min(token.height, 1) / 2
        places = [(x + inset_x, y + inset_y, z) for x, y, z in places]
    slow = Ground(space, scene.difficult, crowded)
    return Walk(*measure(grid, places, diagonals, slow or None), spaces, blocked)


def _stepped_on(grid: Grid, start: Place, end: Place) -> list[Position]:
    if grid.type != "gridless":
        return [cube[:2] for cube in steps(grid, snapped(grid, start), snapped(grid, end))]
    count = ceil(dist(start, end))
    (x, y, _), (to_x, to_y, _) = start, end
    return [
        (tidy(x + (to_x - x) * step / count), tidy(y + (to_y - y) * step / count))
        for step in range(1, count + 1)
    ]
