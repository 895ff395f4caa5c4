"""Which space a token counts as taking up."""

from math import floor

from pyrules.grid import hexes
from pyrules.grid.box_space import FreeSpace, SquareSpace
from pyrules.grid.footprint import listed_footprint, usual_footprint
from pyrules.grid.hex_space import HexSpace
from pyrules.grid.lattice import CELL
from pyrules.grid.models import Token
from pyrules.grid.space import Space, Span, whole_cells
from pyrules.grid.units import Grid


def space_of(token: Token, grid: Grid) -> Space:
    """A token is as tall as it is wide unless it has a `depth`. On a grid it fills whole cells."""
    z = grid.to_cells(token.elevation) if token.elevation else 0
    depth = token.width if token.depth is None else token.depth
    if grid.type == "square":
        x, y = whole_cells(token.x, token.width), whole_cells(token.y, token.height)
        return SquareSpace(x, y, whole_cells(z, depth))
    if grid.type == "gridless":
        x, y = _as_it_lies(token.x, token.width), _as_it_lies(token.y, token.height)
        return FreeSpace(x, y, _as_it_lies(z, depth))
    q, r = hexes.nearest(token.x, token.y)
    if token.cells:
        footprint = listed_footprint(frozenset((x - q, y - r) for x, y in token.cells))
        if token.depth is None and token.width == 1:
            depth = footprint.width
    else:
        footprint = usual_footprint(max(1, floor(max(token.width, token.height) + 0.5)))
    return HexSpace(footprint, q, r, whole_cells(z, depth))


def _as_it_lies(start: float, size: float) -> Span:
    low = round(start * CELL)
    return low, low + max(2, round(size * CELL))
