"""A token's move across a scene, and where it can still get to."""

from bisect import bisect_left
from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from heapq import heappop, heappush
from itertools import pairwise
from math import ceil, dist
from typing import NamedTuple

from pyrules.grid import hexes
from pyrules.grid.footprint import runs_of
from pyrules.grid.hexes import Cell
from pyrules.grid.lattice import CELL, box_of, grown
from pyrules.grid.limits import MAX_REACHABLE, Effort
from pyrules.grid.measure import Cube, Place, measure, refuse_too_long, snapped, steps, stride
from pyrules.grid.models import Token
from pyrules.grid.scene import Scene, T
from pyrules.grid.space import Position, Space
from pyrules.grid.units import Grid, tidy

_SQUARE_NEIGHBOURS = tuple((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y)
_FEW_CELLS = 16


class Walk(NamedTuple):
    """`spaces` are the positions stepped on, without the start. `blocked`: it met a wall."""

    distance: float
    diagonals: int
    spaces: list[Position]
    blocked: bool


class _Ground:
    """Tells whether a token, standing at a whole position, is on any of some cells."""

    def __init__(self, space: Space, *marked: AbstractSet[Cell]) -> None:
        self._marked = [cells for cells in marked if cells]
        self._under = space.at(0, 0).cells()
        self._runs = runs_of(self._under)
        self._columns: dict[int, list[int]] = {}
        if len(self._under) > _FEW_CELLS:
            for x, y in sorted(cell for cells in marked for cell in cells):
                self._columns.setdefault(x, []).append(y)

    def __bool__(self) -> bool:
        return bool(self._marked)

    def __call__(self, at: Cell | Cube) -> bool:
        x, y = at[:2]
        if not self._columns:
            return any((x + i, y + j) in cells for cells in self._marked for i, j in self._under)
        return any(
            bisect_left(ys, y + run[0][1]) < bisect_left(ys, y + run[-1][1] + 1)
            for run in self._runs
            if (ys := self._columns.get(x + run[0][0]))
        )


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
        scene.walls_in(box_of(leg), token.level, "move", effort).stop_step(*leg)
        for leg in pairwise(space.at(x, y).centre for x, y, _ in places)
    )
    spaces = [position for leg in pairwise(places) for position in _stepped_on(grid, *leg)]
    if grid.type == "gridless":
        # The cell under this point is the whole position nearest the token's.
        inset_x, inset_y = min(token.width, 1) / 2, min(token.height, 1) / 2
        places = [(x + inset_x, y + inset_y, z) for x, y, z in places]
    slow = _Ground(space, scene.difficult, crowded)
    return Walk(*measure(grid, places, diagonals, slow or None), spaces, blocked)


def reachable(
    scene: Scene[T],
    token: Token,
    budget_units: float,
    diagonals: int = 0,
    crowded: AbstractSet[Cell] = frozenset(),
    barred: AbstractSet[Cell] = frozenset(),
) -> list[Cell]:
    """The other positions where a token can end a move, nearest first. None without a grid.

    It can cross `crowded` cells but not stop on them, and cannot enter `barred` ones.
    """
    grid, space = scene.grid, scene.space(token)
    if grid.type == "gridless":
        return []
    budget = grid.to_cells(budget_units)
    slow, taken = _Ground(space, scene.difficult, crowded), _Ground(space, crowded)
    ways = _Ways(scene, token, _Ground(space, barred))
    start = snapped(grid, (*space.position, 0))[:2]
    frontier = [(0, start, diagonals % 2)]
    cheapest = {(start, diagonals % 2): 0}
    found: dict[Cell, None] = {}
    while frontier and len(found) <= MAX_REACHABLE:
        spent, here, odd = heappop(frontier)
        found[here] = None
        if spent > cheapest[here, odd] or spent + 1 > budget:
            continue
        for there in ways.out_of(here):
            cells, count = stride(grid, (*here, 0), (*there, 0), odd)
            cost = spent + (cells * 2 if slow and slow(there) else cells)
            if cost <= budget and cost < cheapest.get((there, count % 2), cost + 1):
                cheapest[there, count % 2] = cost
                heappush(frontier, (cost, there, count % 2))
    return [position for position in found if position != start and not taken(position)]


class _Ways:
    """The steps that walls, the map's edge and barred cells leave a token."""

    def __init__(self, scene: Scene[T], token: Token, barred: _Ground) -> None:
        self._walls_in, self._size, self._level = scene.walls_in, scene.size, token.level
        self._space, self._barred = scene.space(token), barred
        self._origin = self._space.at(0, 0).centre
        self._neighbours = hexes.NEIGHBOURS if scene.grid.type == "hex" else _SQUARE_NEIGHBOURS
        self._effort = Effort()
        self._known: dict[Cell, list[Cell]] = {}
        self._fits: dict[Cell, bool] = {}

    def out_of(self, here: Cell) -> list[Cell]:
        if here not in self._known:
            x, y = centre = self._origin[0] + here[0] * CELL, self._origin[1] + here[1] * CELL
            walls = self._walls_in(grown(box_of([centre]), 1), self._level, "move", self._effort)
            self._known[here] = [
                there
                for i, j in self._neighbours
                if self._may_stand(there := (here[0] + i, here[1] + j))
                and not walls.stop_step(centre, (x + i * CELL, y + j * CELL))
            ]
        return self._known[here]

    def _may_stand(self, at: Cell) -> bool:
        if at not in self._fits:
            on_map = self._size is None or self._space.at(*at).margin(self._size) >= 0
            self._fits[at] = on_map and not self._barred(at)
        return self._fits[at]


def _stepped_on(grid: Grid, start: Place, end: Place) -> list[Position]:
    if grid.type != "gridless":
        return [cube[:2] for cube in steps(grid, snapped(grid, start), snapped(grid, end))]
    count = ceil(dist(start, end))
    (x, y, _), (to_x, to_y, _) = start, end
    return [
        (tidy(x + (to_x - x) * step / count), tidy(y + (to_y - y) * step / count))
        for step in range(1, count + 1)
    ]
