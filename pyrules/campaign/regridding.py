"""Carries an encounter onto another grid, size or unit of length, with everything where it was."""

from collections import defaultdict
from collections.abc import Iterator
from math import dist, floor, isclose, sqrt
from typing import Any

from pydantic import Field

from pyrules import replies
from pyrules.engine import Json
from pyrules.engine.snapshot import GameId
from pyrules.grid import Cell, Grid, Position, Scene, SceneData, Token, hexes
from pyrules.grid.lattice import CELL
from pyrules.grid.models import Extent
from pyrules.grid.passages import Passages
from pyrules.grid.placing import space_of
from pyrules.grid.units import tidy
from pyrules.model import Model, Name

_ROW = sqrt(3) / 2
_FIRST_ROW = 1 / sqrt(3)
_TOKEN_LENGTHS = ("elevation", "blindsight", "truesight", "reach")
_WALL_LENGTHS = ("proximity", "reverse_proximity")


class _Units(Model):
    game: GameId
    grid: Grid
    units: Name


def cell_in_units(params: object) -> replies.CellDistance:
    """The `distance` across a grid's cell, in other units."""
    asked = _Units.parse(params)
    other = asked.grid.model_copy(update={"units": asked.units})
    distance = asked.grid.distance * _scale(asked.game, asked.grid, other)
    # A third of a yard must keep every digit, or six cells would be more than 30 ft.
    short = round(distance, 5)
    return {"distance": short if isclose(short, distance) else distance}


def _scale(game: GameId, old: Grid, new: Grid) -> float:
    """What a length is multiplied by. D&D rounds a foot to 0.3 m, and nWoD does not."""
    if old.units == new.units:
        return 1
    if game == "dnd5e":
        return new.from_feet(30) / old.from_feet(30)
    return new.from_yards(1) / old.from_yards(1)


class _Change(Model):
    game: GameId
    scene: SceneData
    memory: Json = Field(default_factory=dict)
    grid: Grid
    size: tuple[Extent, Extent]


def regrid(params: object) -> replies.Regridded:
    """The tokens, walls, difficult cells and memory on the new map; `fits` if all have room.

    In a memory, whatever has an `x` and a `y` is taken to be in a cell, as shelter and piles are.
    """
    asked = _Change.parse(params)
    move = _Move(asked)
    tokens = move.tokens(asked.scene.tokens)
    if tokens is None:
        return {"fits": False}
    cells = (move.cell(cell) for cell in asked.scene.difficult)
    return {
        "fits": True,
        "tokens": tokens,
        "walls": move.walls,
        "difficult": [[*cell] for cell in dict.fromkeys(cells) if move.is_on_the_map(cell)],
        "memory": move.memory(asked.memory),
    }


class _Move:
    """Matches places on two maps by where the table draws them, in cell widths."""

    def __init__(self, change: _Change) -> None:
        self._old, self._new, self._size = change.scene.grid, change.grid, change.size
        self._scale = _scale(change.game, self._old, self._new)
        self._same_cells = (self._old.type == "hex") == (self._new.type == "hex")
        moved = [
            wall.model_copy(
                update={
                    "from_": self._point(wall.from_),
                    "to": self._point(wall.to),
                    **self._lengths(wall, _WALL_LENGTHS),
                }
            )
            for wall in change.scene.walls
        ]
        self._scene: Scene[Token] = Scene(self._new, walls=moved)
        self.walls = [wall.model_dump(mode="json", exclude_defaults=True) for wall in moved]

    def tokens(self, tokens: tuple[Token, ...]) -> list[Json] | None:
        """What changes in each token. Only those that shared a cell before may share one now."""
        wanted = {token.id: self._carried(token) for token in tokens}
        loose = self._old.type == "gridless" != self._new.type
        before = {t.id: set() if loose else {*space_of(t, self._old).cells()} for t in tokens}
        standing: dict[Cell, list[str]] = defaultdict(list)

        def is_free(token: Token) -> bool:
            others = (other for cell in self._scene.cells(token) for other in standing[cell])
            return all(before[token.id] & before[other] for other in others)

        placed = {}
        for token in sorted(wanted.values(), key=lambda t: (not self._fits(t), -t.width)):
            found = next(filter(is_free, self._places(token)), None)
            if found is None:
                return None
            placed[token.id] = {"x": tidy(found.x), "y": tidy(found.y)}
            for cell in self._scene.cells(found):
                standing[cell].append(token.id)
        return [{**placed[token.id], **self._lengths(token, _TOKEN_LENGTHS)} for token in tokens]

    def cell(self, cell: Position) -> Cell:
        """The new cell under an old one's centre."""
        x, y = self._scene.space(self._carried(Token(id="cell", x=cell[0], y=cell[1]))).position
        return floor(x + 0.5), floor(y + 0.5)

    def is_on_the_map(self, cell: Cell) -> bool:
        """Whether a new cell is inside the new edges."""
        return self._fits(Token(id="cell", x=cell[0], y=cell[1]))

    def memory(self, value: Any, taken: set[Position] | None = None) -> Any:
        """A memory with its places moved. Those in one list are kept in different cells."""
        if isinstance(value, list):
            in_this_list: set[Position] = set()
            return [self.memory(each, in_this_list) for each in value]
        if not isinstance(value, dict):
            return value
        if not all(isinstance(value.get(axis), int | float) for axis in "xy"):
            return {key: self.memory(each) for key, each in value.items()}
        thing = self._carried(Token(id="thing", x=value["x"], y=value["y"]))
        taken = set() if taken is None else taken
        free = (each for each in self._places(thing) if (each.x, each.y) not in taken)
        found = next(free, thing)
        taken.add((found.x, found.y))
        height = {"elevation": tidy(up * self._scale)} if (up := value.get("elevation")) else {}
        return {**value, "x": tidy(found.x), "y": tidy(found.y), **height}

    def _lengths(self, thing: Model, names: tuple[str, ...]) -> Json:
        return {n: tidy(length * self._scale) for n in names if (length := getattr(thing, n))}

    def _point(self, at: Position) -> Position:
        if self._same_cells:
            return at
        if self._old.type == "hex":
            return round(at[0] + at[1] / 2 + 0.5, 3), round(at[1] * _ROW + _FIRST_ROW, 3)
        row = (at[1] - _FIRST_ROW) / _ROW
        return round(at[0] - 0.5 - row / 2, 4), round(row, 4)

    def _carried(self, token: Token) -> Token:
        """The token with its centre where it was, though perhaps between cells or off the map."""
        if self._same_cells:
            return token
        token = token.model_copy(update={"cells": None})
        centre = space_of(token, self._old).centre
        x, y = self._point((centre[0] / CELL, centre[1] / CELL))
        own_x, own_y = space_of(token.at(0, 0), self._new).centre
        return token.at(round(x - own_x / CELL, 3), round(y - own_y / CELL, 3))

    def _fits(self, token: Token) -> bool:
        return self._scene.space(token).margin(self._size) >= 0

    def _places(self, token: Token) -> Iterator[Token]:
        """The token at each position on the map, nearest first, and last of all beyond a wall."""
        unsnapped = self._new.type == "gridless" or (self._old.type == self._new.type)
        if unsnapped and self._fits(token):
            yield token
        x, y = self._start(token)
        beyond_walls = []
        for ring in range(max(self._size) + 1):
            cells = sorted(self._ring((x, y), ring), key=lambda at: dist(at, (token.x, token.y)))
            for place in filter(self._fits, (token.at(*cell) for cell in cells)):
                if ring <= 1 and self._fits(token) and self._is_walled_off(token, place):
                    beyond_walls.append(place)
                else:
                    yield place
            if ring == 1:
                yield from beyond_walls

    def _start(self, token: Token) -> Cell:
        """The cell on the map that is nearest a token."""
        columns, rows = self._size
        x, y = self._scene.space(token).position
        row = min(max(floor(y + 0.5), 0), rows - 1)
        if self._new.type != "hex":
            return min(max(floor(x + 0.5), 0), columns - 1), row
        return min(max(hexes.column((int(x), int(y))), 0), columns - 1) - row // 2, row

    def _ring(self, centre: Cell, radius: int) -> set[Cell]:
        """The cells at this many steps, counted in the map's columns and rows."""
        steps, shifted = range(-radius, radius + 1), self._new.type == "hex"
        column, row = hexes.column(centre) if shifted else centre[0], centre[1]
        edge = {at for n in steps for end in (-radius, radius) for at in ((n, end), (end, n))}
        return {(column + i - ((row + j) // 2 if shifted else 0), row + j) for i, j in edge}

    def _is_walled_off(self, token: Token, place: Token) -> bool:
        x, y = self._scene.space(place).centre
        was = x + round((token.x - place.x) * CELL), y + round((token.y - place.y) * CELL)
        return not Passages(self._scene, token.level).is_open(was, (x, y))
