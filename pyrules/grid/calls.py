"""The public calls about the map."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field

from pyrules.grid import limits
from pyrules.grid.measure import Cube, measure
from pyrules.grid.models import Coordinate, WholeCoordinate
from pyrules.grid.units import Grid
from pyrules.model import Model, Whole

_TWO_OR_THREE = Field(min_length=2, max_length=3)

Waypoints = Annotated[
    list[Annotated[list[Coordinate], _TWO_OR_THREE]],
    Field(min_length=1, max_length=limits.MAX_WAYPOINTS),
]
Diagonals = Annotated[Whole, Field(ge=0, le=10**12)]


class MeasureParams(Model):
    """A difficult cell given without a height is difficult at every height."""

    path: Waypoints
    grid: Grid = Field(default_factory=Grid.model_construct)
    diagonals: Diagonals = 0
    difficult: list[Annotated[list[WholeCoordinate], _TWO_OR_THREE]] = Field(
        default_factory=list, max_length=limits.MAX_DIFFICULT_CELLS
    )


def _measure(raw: object) -> dict[str, Any]:
    params = MeasureParams.parse(raw)
    path = [(x, y, z[0] if z else 0) for x, y, *z in params.path]
    cells = set(map(tuple, params.difficult))

    def difficult(cube: Cube) -> bool:
        return cube[:2] in cells or cube in cells

    return measure(params.grid, path, params.diagonals, difficult if cells else None)._asdict()


CALLS: dict[str, Callable[[object], dict[str, Any]]] = {"grid.measure": _measure}
