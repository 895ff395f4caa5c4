"""Finding room on the map for a token that arrives."""

from math import hypot

from pyrules.engine.snapshot import TokenData
from pyrules.grid import Scene

_FURTHEST = 8
"""In cells."""


def nearest_free_place(scene: Scene[TokenData], token: TokenData) -> TokenData | None:
    """The token where it stands, or else at the nearest free place that no wall cuts off."""
    steps = range(-_FURTHEST, _FURTHEST + 1)
    offsets = sorted(((x, y) for x in steps for y in steps), key=lambda at: hypot(*at))
    for across, down in offsets:
        there = token.at(token.x + across, token.y + down)
        if _is_free(scene, there) and not scene.wall_between(token, there, "move"):
            return there
    return None


def _is_free(scene: Scene[TokenData], token: TokenData) -> bool:
    space = scene.space(token)
    if scene.size is not None and space.margin(scene.size) < 0:
        return False
    others = (each for each in scene.near(token, 1) if each.sheet is not None)
    return not any(scene.space(each).overlaps(space) for each in others)
