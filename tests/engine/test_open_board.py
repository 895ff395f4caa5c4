"""The board that a host keeps open answers as a fresh snapshot does."""

from itertools import chain
from random import Random

import pytest

from pyrules import RulesError, call

SIDE = 7


def any_token(name, rng, side=SIDE):
    width = rng.choice([0.5, 1, 1, 1, 2, 3])
    place = {"x": rng.randrange(side), "y": rng.randrange(side), "width": width, "height": width}
    state = {"hidden": rng.random() < 0.1, "away": rng.random() < 0.1, "side": rng.choice("ab")}
    state["statuses"] = rng.choice([[], [], [], ["prone"], ["stunned"]])
    weapon = {"id": "arms", "equipped": True, "reach": rng.choice([5, 5, 10])}
    return {"id": name, "sheet": {"items": [weapon]}, **place, **state}


def any_door(rng):
    ends = [[rng.randrange(SIDE), rng.randrange(SIDE)] for _ in range(2)]
    ends = [[x + rng.choice([0, 0.2]), y + rng.choice([0, -0.3])] for x, y in ends]
    return {"from": ends[0], "to": ends[1], "door": True, "open": rng.random() < 0.5}


def any_setting(rng):
    grid = {"type": rng.choice(["square", "square", "hex", "gridless"])}
    grid["distance"] = rng.choice([5, 5, 10])
    options = {"off": rng.choice([[], ["D1"]]), "flanking_reach": rng.random() < 0.5}
    return {"game": "dnd5e", "grid": grid, "options": options}


@pytest.mark.parametrize("seed", range(4))
def test_moves_resizes_doors_and_deletions(seed):
    rng = Random(seed)
    setting, tokens, walls = any_setting(rng), {}, {}
    call("host.sync", {"fresh": True, "setting": setting})
    for _ in range(70):
        name, key, dice = f"t{rng.randrange(12)}", f"w{rng.randrange(5)}", rng.random()
        if dice < 0.6:
            tokens[name] = any_token(name, rng)
            news = {"tokens": [tokens[name]]}
        elif dice < 0.8:
            walls[key] = any_door(rng)
            news = {"walls": {key: walls[key]}}
        elif dice < 0.92:
            tokens.pop(name, None)
            walls.pop(key, None)
            news = {"tokens_gone": [name], "walls_gone": [key]}
        else:
            setting = any_setting(rng)
            news = {"setting": setting}
        call("host.sync", news)

        fresh = {"snapshot": {**setting, "tokens": [*tokens.values()], "walls": [*walls.values()]}}
        marks = [sorted(map(str, call("host.marks", asked)["marks"])) for asked in ({}, fresh)]
        assert marks[0] == marks[1]
        if len(tokens) > 1:
            attacker, target = rng.sample([*tokens], 2)
            for melee in (True, False):
                facts = {"kind": "attack", "targets": [target], "melee": melee}
                asked = {"name": "advice", "params": {"actor": attacker, "facts": facts}}
                assert call("host.query", asked) == call("host.query", asked | fresh)


class Host:
    """Keeps the marks as the mirror does, from the changes alone."""

    def __init__(self):
        self.version, self.by_token, self.resent = 0, {}, None

    def marks(self, viewer):
        news = call("host.mark_changes", {"viewer": viewer, "version": self.version})
        self.version, self.resent = news["version"], None if news["whole"] else {*news["tokens"]}
        self.by_token = ({} if news["whole"] else self.by_token) | news["tokens"]
        return sorted(map(str, chain(news["others"], *self.by_token.values())))


@pytest.mark.parametrize("game", ["dnd5e", "nwod"])
@pytest.mark.parametrize("grid", ["square", "hex", "gridless"])
def test_marks_kept_from_changes_are_those_of_a_fresh_snapshot(game, grid):
    rng, host, viewer, partly = Random(grid), Host(), {"gm": True}, 0
    options = {"flanking_reach": True} if game == "dnd5e" else {}
    setting = {"game": game, "grid": {"type": grid}, "options": options}
    names, walls = [f"t{n}" for n in range(40)], {}

    def any_creature(name):
        return any_token(name, rng, 10) | ({"sheet": {}} if game == "nwod" else {})

    tokens = {name: any_creature(name) for name in names}
    call("host.sync", {"fresh": True, "setting": setting, "tokens": [*tokens.values()]})
    for _ in range(100):
        name, key, dice, news = rng.choice(names), f"w{rng.randrange(4)}", rng.random(), {}
        if dice < 0.6:
            tokens[name] = any_creature(name)
            news = {"tokens": [tokens[name]]}
        elif dice < 0.8:
            walls[key] = any_door(rng)
            news = {"walls": {key: walls[key]}}
        elif dice < 0.86:
            tokens.pop(name, None)
            walls.pop(key, None)
            news = {"tokens_gone": [name], "walls_gone": [key]}
        elif dice < 0.98:
            viewer = {
                "gm": dice < 0.9,
                "owns": rng.sample(names, 3),
                "unseen": rng.sample(names, 2),
            }
        else:
            setting = setting | {"options": options | {"off": rng.choice([[], ["D1", "N4"]])}}
            news = {"setting": setting}
        call("host.sync", news)
        snapshot = {**setting, "tokens": [*tokens.values()], "walls": [*walls.values()]}
        fresh = call("host.marks", {"viewer": viewer, "snapshot": snapshot})["marks"]
        assert host.marks(viewer) == sorted(map(str, fresh))
        partly += bool(fresh) and host.resent is not None and len(host.resent) < len(tokens) - 5
    assert partly > 50


def test_a_move_has_only_the_tokens_round_it_marked_again():
    row = [{"id": f"t{x}", "x": x, "y": 0, "side": "ab"[x % 2], "sheet": {}} for x in range(40)]
    call("host.sync", {"fresh": True, "setting": {"game": "dnd5e"}, "tokens": row})
    host = Host()
    before = host.marks({})
    call("host.sync", {"tokens": [{**row[20], "y": 9}]})
    assert len(host.marks({})) == len(before) - 6
    assert host.resent == {f"t{x}" for x in range(18, 23)}


def test_a_viewer_who_was_sent_with_the_board_is_kept_until_another_is():
    row = [{"id": f"t{x}", "x": x, "y": 0, "side": "ab"[x % 2], "sheet": {}} for x in range(3)]
    call("host.sync", {"fresh": True, "setting": {"game": "dnd5e"}, "tokens": row})
    host = Host()
    flank = host.marks({})
    call("host.sync", {"viewer": {"gm": False, "unseen": ["t0"]}})
    call("host.sync", {"tokens": [row[1]]})
    assert host.marks(None) == []
    call("host.sync", {"viewer": {"gm": False, "unseen": ["another"]}})
    assert host.marks(None) == flank != []


def test_a_few_boards_stay_open_and_one_that_was_closed_says_so():
    def sync(name, **news):
        return call("host.sync", {"board": name, **news})

    for name in "abcde":
        sync(name, fresh=True, setting={"game": "dnd5e"}, tokens=[{"id": name, "x": 0, "y": 0}])
    assert sync("b") == {}
    assert call("host.hints", {"token": "b"}) == {"cells": []}
    assert sync("a") == {"closed": True}


def test_a_route_is_found_again_when_a_door_opens():
    sides = [([4, 0], [5, 0]), ([5, 0], [5, 1]), ([5, 1], [4, 1]), ([4, 1], [4, 0])]
    walls = {str(n): {"from": a, "to": b} for n, (a, b) in enumerate(sides)}
    me = {"id": "a", "x": 0, "y": 0, "sheet": {}}
    call("host.sync", {"fresh": True, "setting": {"game": "dnd5e"}, "tokens": [me], "walls": walls})
    asked = {"token": "a", "path": [[4, 0]], "around": True}
    assert call("host.walk", asked)["refusals"]
    call("host.sync", {"walls": {"1": {**walls["1"], "open": True}}})
    assert not call("host.walk", asked)["refusals"]


def test_bad_news_changes_nothing():
    me = {"id": "a", "x": 0, "y": 0, "sheet": {}}
    call("host.sync", {"fresh": True, "setting": {"game": "dnd5e"}, "tokens": [me]})
    with pytest.raises(RulesError, match=r"tokens\.0\.width: must be at most 50"):
        call("host.sync", {"tokens_gone": ["a"], "tokens": [{**me, "id": "b", "width": 51}]})
    assert call("host.walk", {"token": "a", "path": [[1, 0]]})["refusals"] == []
