"""Where a token can get to, and the cheapest way there."""

from collections.abc import Iterator
from collections.abc import Set as AbstractSet
from heapq import heappop, heappush
from math import inf
from typing import Generic, NamedTuple

from pyrules.grid import hexes
from pyrules.grid.ground import Ground
from pyrules.grid.hexes import Cell
from pyrules.grid.lattice import CELL, Point, box_of, corners_of, grown
from pyrules.grid.limits import MAX_REACHABLE, Effort
from pyrules.grid.measure import snapped, steps, stride
from pyrules.grid.models import Token
from pyrules.grid.scene import Scene, T
from pyrules.grid.walls import Walls

_SQUARE_NEIGHBOURS = tuple((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y)
_BLOCK = 6
_LONGEST_LEG = 40


class _Stop(NamedTuple):
    """A position, the cells spent on getting there, and whether the diagonals taken are odd."""

    at: Cell
    spent: int
    odd: int


def reachable(
    scene: Scene[T],
    token: Token,
    budget_units: float,
    diagonals: int = 0,
    crowded: AbstractSet[Cell] = frozenset(),
    barred: AbstractSet[Cell] = frozenset(),
) -> list[Cell]:
    """The other positions where a token can end a move, nearest first. Empty without a grid.

    It can cross `crowded` cells but not stop on them, and cannot enter `barred` ones.
    """
    if scene.grid.type == "gridless":
        return []
    search = _Search(scene, token, diagonals, crowded, barred)
    taken = Ground(scene.space(token), crowded)
    found = dict.fromkeys(stop.at for stop in search.stops(scene.grid.to_cells(budget_units)))
    return [at for at in found if at != search.start.at and not taken(at)]


def route(
    scene: Scene[T],
    token: Token,
    to: tuple[float, float],
    diagonals: int = 0,
    crowded: AbstractSet[Cell] = frozenset(),
    barred: AbstractSet[Cell] = frozenset(),
) -> list[Cell] | None:
    """The waypoints of the cheapest way to a position, that one last, for `walk`.

    None without a grid, or if there is no way among the positions that one search may try.
    """
    if scene.grid.type == "gridless":
        return None
    search = _Search(scene, token, diagonals, crowded, barred)
    goal = snapped(scene.grid, (*scene.space(token.at(*to)).position, 0))[:2]
    if goal == search.start.at:
        return [goal]
    if not search.may_stand(goal):
        return None
    end = next((stop for stop in search.stops(inf, goal) if stop.at == goal), None)
    return None if end is None else search.waypoints(end)


class _Search(Generic[T]):
    """Goes outward from a token, by the steps that walls, bars and the map's edge leave it."""

    def __init__(
        self,
        scene: Scene[T],
        token: Token,
        diagonals: int,
        crowded: AbstractSet[Cell],
        barred: AbstractSet[Cell],
    ) -> None:
        self._scene, self._level, self._space = scene, token.level, scene.space(token)
        self._slow = Ground(self._space, scene.difficult, crowded)
        self._barred = Ground(self._space, barred)
        self._origin = self._space.at(0, 0).centre
        self._neighbours = hexes.NEIGHBOURS if scene.grid.type == "hex" else _SQUARE_NEIGHBOURS
        self._effort = Effort()
        self._blocks: dict[Cell, Walls] = {}
        self._exits: dict[Cell, list[Cell]] = {}
        self._fits: dict[Cell, bool] = {}
        self._came_from: dict[_Stop, _Stop] = {}
        self.start = _Stop(snapped(scene.grid, (*self._space.position, 0))[:2], 0, diagonals % 2)

    def stops(self, budget: float, goal: Cell | None = None) -> Iterator[_Stop]:
        """The stops within a budget, cheapest first; with a goal, most promising first."""
        frontier = [(0, 0, self.start)]
        cheapest = {(self.start.at, self.start.odd): 0}
        seen: set[Cell] = set()
        while frontier and len(seen) <= MAX_REACHABLE:
            *_, stop = heappop(frontier)
            if stop.spent > cheapest[stop.at, stop.odd]:
                continue
            seen.add(stop.at)
            yield stop
            for there in self._ways_out(stop.at) if stop.spent + 1 <= budget else ():
                _, spent, odd = after = self._step(stop, there)
                if spent <= budget and spent < cheapest.get((there, odd), inf):
                    cheapest[there, odd] = spent
                    self._came_from[after] = stop
                    left = stride(self._scene.grid, (*there, 0), (*goal, 0), odd)[0] if goal else 0
                    heappush(frontier, (spent + left, left, after))

    def waypoints(self, end: _Stop) -> list[Cell]:
        """The way that was found to a stop, in straight legs as long as they can be."""
        trail = [end]
        while trail[-1] != self.start:
            trail.append(self._came_from[trail[-1]])
        waypoints = []
        while len(trail) > 1:
            here = trail.pop()
            ahead = range(max(0, len(trail) - _LONGEST_LEG), len(trail))
            turn = next(i for i in ahead if self._straight(here, trail[i], last=i == 0))
            del trail[turn + 1 :]
            waypoints.append(trail[turn].at)
        return waypoints

    def may_stand(self, at: Cell) -> bool:
        """Whether the token is on the map there, and on no barred cell."""
        if at not in self._fits:
            size = self._scene.size
            on_map = size is None or self._space.at(*at).margin(size) >= 0
            self._fits[at] = on_map and not self._barred(at)
        return self._fits[at]

    def _step(self, stop: _Stop, there: Cell) -> _Stop:
        cells, diagonals = stride(self._scene.grid, (*stop.at, 0), (*there, 0), stop.odd)
        if self._slow and self._slow(there):
            cells *= 2
        return _Stop(there, stop.spent + cells, diagonals % 2)

    def _straight(self, start: _Stop, end: _Stop, *, last: bool) -> bool:
        """Whether a straight leg does as well as the way that was found between two stops."""
        stop = start
        for x, y, _ in steps(self._scene.grid, (*start.at, 0), (*end.at, 0)):
            if (x, y) not in self._ways_out(stop.at):
                return False
            stop = self._step(stop, (x, y))
        if stop.spent > end.spent or (stop.odd != end.odd and not last):
            return False
        leg = self._centre(start.at), self._centre(end.at)
        walls = self._scene.walls_in(box_of(leg), self._level, "move", self._effort)
        return not walls.stop_step(*leg)

    def _ways_out(self, here: Cell) -> list[Cell]:
        if here not in self._exits:
            x, y = centre = self._centre(here)
            walls = self._walls_near(here).close_to(centre, CELL)
            self._exits[here] = [
                there
                for i, j in self._neighbours
                if self.may_stand(there := (here[0] + i, here[1] + j))
                and not (walls and walls.stop_step(centre, (x + i * CELL, y + j * CELL)))
            ]
        return self._exits[here]

    def _walls_near(self, here: Cell) -> Walls:
        x, y = block = here[0] - here[0] % _BLOCK, here[1] - here[1] % _BLOCK
        if block not in self._blocks:
            far = self._centre((x + _BLOCK - 1, y + _BLOCK - 1))
            box = grown(box_of([self._centre(block), far]), 1)
            walls = self._scene.walls_in(box, self._level, "move", self._effort)
            self._blocks[block] = walls.across(corners_of(box))
        return self._blocks[block]

    def _centre(self, at: Cell) -> Point:
        return self._origin[0] + at[0] * CELL, self._origin[1] + at[1] * CELL
