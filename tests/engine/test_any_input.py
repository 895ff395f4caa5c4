"""Every call, given any JSON, has a result or raises `RulesError`."""

import json
from contextlib import suppress
from random import Random

import pytest

from pyrules import RulesError, bridge, call
from pyrules.api import FAMILIES, calls_of
from tests.engine.games import GAMES, any_intent, melee, play_out

OPS = [op for family in FAMILIES for op in calls_of(family)]
# fmt: off
ODD = [
    None, True, False, 0, 1, -1, 2, 11, 0.5, -0.0, 1e-320, 1e308, 10**30,
    float("nan"), float("inf"),
    "", "a", "t", "1,5", "1 200", "−", "٣", "\ud800", "\x00", "x" * 600, "hex", "gridless", "dead",
    [], [[]], [0, 0], [[0, 0], [9e5, 9e5]], ["a"], {}, {"": {}}, {"id": "a"},
]
# fmt: on
SCENE = {
    "grid": {"type": "square", "distance": 5, "units": "ft"},
    "tokens": [
        {"id": "a", "x": 4, "y": 5, "side": "party", "statuses": [], "elevation": 0, "depth": 1},
        {"id": "b", "x": 7, "y": 6, "side": "party", "blindsight": 10, "cells": None},
        {"id": "t", "x": 5, "y": 5, "side": "foes", "width": 2, "height": 2},
    ],
    "walls": [{"from": [6, 3], "to": [6, 4], "open": False}],
}
ATTACK = {"scene": SCENE, "attacker": "a", "target": "t"}
TRACK = {"bashing": 1, "lethal": 2, "aggravated": 0}
GOOD = {
    "grid.measure": {"path": [[0, 0], [3, 3, 1]], "diagonals": 1, "difficult": [[1, 1]]},
    "dnd5e.flanking": {**ATTACK, "melee": True, "options": {"flanking_bonus": 2}},
    "dnd5e.cover": ATTACK,
    "dnd5e.milestone": {"level": 2, "xp": 600},
    "dnd5e.award_xp": {"amount": 700, "resolve": 4},
    "nwod.roll": {"pool": 2, "dice": [10, 3, 8], "again": 10},
    "nwod.odds": {"pool": 10, "successes": 5, "again": 9},
    "nwod.defense": {"defense": 2, "athletics": 3, "earlier_attackers": 1},
    "nwod.aim": {"celerity": 1, "banked": 1, "fire": True, "draw": False},
    "nwod.damage": {
        "successes": 3, "dodge_successes": 0, "location": "head", "shelter": 1,
        "weapon": {"kind": "firearm", "damage": 3, "piercing": 1, "aggravated": False},
        "target": {"vampire": True, "resilience": 1, "armor": "4/2/-1,0"},
        "options": {"weapon_ratings": "1e"},
    },
    "nwod.wound": {"boxes": 7, "marked": TRACK, "damage": TRACK},
}  # fmt: skip


def any_json(rng, depth=2):
    if depth and rng.random() < 0.2:
        values = [any_json(rng, depth - 1) for _ in range(rng.randint(0, 3))]
        return values if rng.random() < 0.5 else {str(rng.choice(ODD)): v for v in values}
    return rng.choice(ODD)


def spoilt(data, rng):
    """Good input with one thing wrong, which gets further in than noise does."""
    if not isinstance(data, dict | list) or not data or rng.random() < 0.1:
        return any_json(rng)
    copy = data.copy()
    place = rng.choice([*data] if isinstance(data, dict) else range(len(data)))
    if rng.random() < 0.1:
        del copy[place]
    else:
        copy[place] = spoilt(data[place], rng)
    return copy


def survives(op, params):
    with suppress(RulesError):
        json.dumps(call(op, params), allow_nan=False)
        return True
    return False


@pytest.mark.parametrize("op", OPS)
def test_noise_is_refused(op):
    rng = Random(op)
    assert False in {survives(op, any_json(rng)) for _ in range(100)}


@pytest.mark.parametrize("op", GOOD)
def test_a_public_call_with_one_thing_wrong(op):
    rng = Random(op)
    assert survives(op, GOOD[op])
    assert {survives(op, spoilt(GOOD[op], rng)) for _ in range(400)} == {True, False}


@pytest.mark.parametrize("game", GAMES)
def test_a_call_of_the_shims_with_one_thing_wrong(game):
    rng = Random(game)
    table, results = melee(game, rng), set()
    for intent in filter(None, (any_intent(table, rng) for _ in range(50))):
        outcome, answers = play_out(table, intent, rng)
        here, token = {"snapshot": table.snapshot}, {"token": intent["actor"]}
        plain = {name: value for name, value in intent.items() if name != "force"}
        asked = {
            "play": {**intent, "answers": answers},
            "form": plain,
            "menu": {"actor": intent["actor"]},
            "walk": {**token, "path": [[3, 3]], "around": True},
            **dict.fromkeys(("hints", "reach"), token),
            **dict.fromkeys(("marks", "tracker"), {"viewer": {"gm": False}}),  # noqa: RUF024
        }
        for op, params in asked.items():
            results.add(survives(f"host.{op}", {**params, **spoilt_or(here, rng)}))
            results.add(survives(f"host.{op}", {**spoilt_or(params, rng), **here}))
        table.apply(outcome)
    assert results == {True, False}


def spoilt_or(params, rng):
    wrong = spoilt(params, rng)
    return wrong if isinstance(wrong, dict) else params


@pytest.mark.parametrize(
    ("op", "params", "message"),
    [
        ("grid.mesure", {}, "op: there is no call named grid.mesure"),
        ("dnd5e.cover", {**ATTACK, "melee": True}, "melee: is not a known field"),
        ("dnd5e.cover", {**ATTACK, "target": "x"}, "target: there is no token with the id x"),
        ("dnd5e.cover", {**ATTACK, "target": "a"}, "target: must be a different token"),
        ("dnd5e.award_xp", {"amount": 1, "resolve": 11}, "resolve: must be at most 10"),
        ("dnd5e.award_xp", {"amount": True, "resolve": 1}, "amount: must be a finite number"),
        ("dnd5e.award_xp", {"amount": "1,5", "resolve": 1}, "amount: must be a whole number"),
        ("dnd5e.award_xp", [], "params: must be an object"),
        ("grid.measure", {"path": [[0, float("nan")]]}, "path.0.1: must be a finite number"),
    ],
)
def test_a_refusal_names_the_field_and_the_fault(op, params, message):
    with pytest.raises(RulesError) as refused:
        call(op, params)
    assert str(refused.value) == message


def test_data_that_contains_itself_is_refused():
    loop = []
    loop += [loop, loop]
    with pytest.raises(RulesError, match="nested more than"):
        call("grid.measure", {"path": loop})


@pytest.mark.parametrize(
    ("text", "problem"),
    [("[" * 200_000, "too_deep"), ('{"path": [', "not_json"), ('{"[[[\\"[": 1}', "missing")],
    ids=["deep", "truncated", "brackets in a string"],
)
def test_the_bridge_refuses_broken_text(text, problem):
    assert json.loads(bridge.call("grid.measure", text))["error"]["problem"] == problem
