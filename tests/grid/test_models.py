import pytest

from pyrules.errors import RulesError
from pyrules.grid import Grid, Scene, SceneData
from tests.grid.maps import token, wall

A = {"id": "a", "x": 0, "y": 0}


@pytest.mark.parametrize(
    ("units", "distance", "thirty_feet", "ten_yards"),
    [
        ("ft", 5, 30, 30),
        (" Фт. ", 5, 30, 30),
        ("m", 1.5, 9, 9.144),
        ("метры", 1, 9, 9.144),
        ("yd", 1, 10, 10),
        ("ярды", 2, 10, 10),
        ("km", 1, 0.009, 0.009144),
        ("squares", 1, 6, 6),
        ("", 10, 60, 60),
    ],
)
def test_units(units, distance, thirty_feet, ten_yards):
    grid = Grid(units=units, distance=distance)
    assert (grid.from_feet(30), grid.from_yards(10)) == (thirty_feet, ten_yards)
    assert grid.to_yards(ten_yards) == 10


def test_a_moved_copy_takes_its_hexes_along():
    ogre = token("ogre", 0, 0, cells=[(0, 0), (1, 0), (0, 1)])
    assert ogre.at(3, -1).cells == ((3, -1), (4, -1), (3, 0))
    assert (ogre.x, ogre.at(3, -1).x) == (0, 3)


def test_a_scene_survives_being_written_out():
    data = SceneData(tokens=[token("a", 1, 2, statuses=["made-up"])], walls=[wall(0, 0, 1, 1)])
    written = data.model_dump(mode="json")
    assert written["walls"][0]["from"] == [0, 0]
    assert SceneData.parse(written) == data


@pytest.mark.parametrize(
    ("data", "field", "problem"),
    [
        ({"tokens": [A, A]}, "tokens.1.id", "duplicate"),
        ({"tokens": [A | {"width": 51}]}, "tokens.0.width", "at_most"),
        ({"tokens": [A | {"height": 0}]}, "tokens.0.height", "above"),
        ({"tokens": [A | {"depth": 51}]}, "tokens.0.depth", "at_most"),
        ({"tokens": [A | {"x": float("inf")}]}, "tokens.0.x", "number"),
        ({"tokens": [A | {"x": float("nan")}]}, "tokens.0.x", "number"),
        ({"tokens": [A | {"cells": [[0, 0], [0, 900]]}]}, "tokens.0.cells", "too_far"),
        ({"tokens": [A | {"colour": "red"}]}, "tokens.0.colour", "unknown_field"),
        ({"tokens": [A] * 5_001}, "tokens", "too_long"),
        ({"tokens": [], "walls": [wall(0, 0, 1, 1)] * 50_001}, "walls", "too_long"),
        ({"tokens": [], "walls": [{"to": [0, 0]}]}, "walls.0.from", "missing"),
        ({"tokens": [], "grid": {"type": "round"}}, "grid.type", "one_of"),
        ({"tokens": [], "size": [0, 5]}, "size.0", "at_least"),
    ],
)
def test_bad_scenes_are_refused_by_name(data, field, problem):
    with pytest.raises(RulesError) as refusal:
        SceneData.parse(data, "scene")
    assert (refusal.value.field, refusal.value.problem) == (f"scene.{field}", problem)


def test_an_unknown_token_is_refused_by_name():
    with pytest.raises(RulesError, match="target: there is no token with the id b"):
        Scene.of(SceneData.parse({"tokens": [A]})).token("b", "target")
