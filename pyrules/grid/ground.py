"""Marked cells under a moving token."""

from bisect import bisect_left
from collections.abc import Set as AbstractSet

from pyrules.grid.footprint import runs_of
from pyrules.grid.hexes import Cell
from pyrules.grid.measure import Cube
from pyrules.grid.space import Space

# A token on more cells than this is looked up a column at a time.
_FEW_CELLS = 16


class Ground:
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
