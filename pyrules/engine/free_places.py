"""Finding room on the map for a token that arrives."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import hypot

from pyrules.engine.snapshot import TokenData
from pyrules.grid import Scene
from pyrules.grid.placing import places_around

_FURTHEST = 12
_SIDES_FROM_THE_MIDDLE = 4
"""Both in cells."""


def nearest_free_place(
    scene: Scene[TokenData], token: TokenData, taken: Sequence[TokenData] = ()
) -> TokenData | None:
    """The token, moved if need be to the nearest free place that no wall cuts off.

    `taken` holds tokens that are about to be added to the scene.
    """
    spot = token.model_copy(update={"width": 1, "height": 1, "cells": None})
    free = _free_places(scene, token, taken)
    return next((there for there in free if not _is_walled_off(scene, spot, there)), None)


def in_free_places(scene: Scene[TokenData], tokens: Sequence[TokenData]) -> list[TokenData]:
    """Place each new token: behind a wall if need be, or on top of another if the map is full."""
    placed: list[TokenData] = []
    for token in tokens:
        there = nearest_free_place(scene, token, placed)
        placed.append(there or next(_free_places(scene, token, placed), token))
    return placed


def free_cells_around(
    scene: Scene[TokenData], token: TokenData, counts: Callable[[str], bool]
) -> list[tuple[float, float]]:
    """The empty cells next to a token, with no wall between.

    `counts` says, by id, whether another token takes up its cells.
    """
    cell = token.model_copy(update={"width": 1, "height": 1, "depth": None, "cells": None})
    taken = [scene.space(each) for each in scene.near(token, 1) if counts(each.id)]
    return [
        space.position
        for space in places_around(scene.space(cell), scene.space(token), 1)
        if (scene.size is None or space.margin(scene.size) >= 0)
        and not any(map(space.overlaps, taken))
        and not scene.wall_between(token, cell.at(*space.position), "move")
    ]


def shares_its_space(
    scene: Scene[TokenData], token: TokenData, changed: Sequence[TokenData] = ()
) -> bool:
    """Whether a living creature stands in a token's space.

    `changed` holds the tokens that are about to move, leave, die or come back to life.
    """
    others = {each.id: each for each in (*scene.near(token, 1), *changed) if each.id != token.id}
    living = (each for each in others.values() if not each.away and "dead" not in each.statuses)
    space = scene.space(token)
    return any(scene.space(each).overlaps(space) for each in living if each.sheet is not None)


def mustering_place(scene: Scene[TokenData], side: str | None) -> tuple[int, int]:
    """Where a side's new tokens go by default: the party left of the centre, and foes right."""
    columns, rows = scene.size or (0, 0)
    apart = min(_SIDES_FROM_THE_MIDDLE, columns // 3)
    column, row = columns // 2 + {"party": -apart, "foes": apart}.get(side or "", 0), rows // 2
    return column - row // 2 if scene.grid.type == "hex" else column, row


def _free_places(
    scene: Scene[TokenData], token: TokenData, taken: Sequence[TokenData]
) -> Iterator[TokenData]:
    arriving = [scene.space(each) for each in taken]
    for across, down in _offsets(on_hexes=scene.grid.type == "hex"):
        there = token.at(token.x + across, token.y + down)
        space = scene.space(there)
        if scene.size is not None and space.margin(scene.size) < 0:
            continue
        if any(map(space.overlaps, arriving)):
            continue
        if not any(scene.space(each).overlaps(space) for each in scene.near(there, 1)):
            yield there


def _is_walled_off(scene: Scene[TokenData], spot: TokenData, token: TokenData) -> bool:
    """Whether a wall stands between the spot and any cell that the token would cover."""
    return any(scene.wall_between(spot, spot.at(*cell), "move") for cell in scene.cells(token))


@cache
def _offsets(*, on_hexes: bool) -> list[tuple[int, int]]:
    def distance(step: tuple[int, int]) -> float:
        x, y = step
        return abs(x) + abs(y) + abs(x + y) if on_hexes else hypot(x, y)

    steps = range(-_FURTHEST, _FURTHEST + 1)
    return sorted(((x, y) for x in steps for y in steps), key=distance)
