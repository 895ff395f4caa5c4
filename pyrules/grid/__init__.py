"""The map: cells, distance, walls and sight, on squares, on hexes and without a grid."""

from pyrules.grid.hexes import Cell
from pyrules.grid.measure import Measure, measure
from pyrules.grid.models import SceneData, Token, Wall
from pyrules.grid.movement import Crowd, Walk, walk
from pyrules.grid.routes import reachable, route
from pyrules.grid.scene import Scene
from pyrules.grid.space import Position
from pyrules.grid.units import Grid

__all__ = [
    "Cell",
    "Crowd",
    "Grid",
    "Measure",
    "Position",
    "Scene",
    "SceneData",
    "Token",
    "Walk",
    "Wall",
    "measure",
    "reachable",
    "route",
    "walk",
]
