"""The board that a host keeps open answers as a fresh snapshot does."""

from random import Random

import pytest

from pyrules import RulesError, call

SIDE = 7


def any_token(name, rng):
    width = rng.choice([0.5, 1, 1, 1, 2, 3])
    place = {"x": rng.randrange(SIDE), "y": rng.randrange(SIDE), "width": width, "height": width}
    state = {"hidden": rng.random() < 0.1, "away": rng.random() < 0.1, "side": rng.choice("ab")}
    weapon = {"id": "arms", "equipped": True, "reach": rng.choice([5, 5, 10])}
    return {"id": name, "sheet": {"items": [weapon]}, **place, **state}


def any_door(rng):
    ends = [[rng.randrange(SIDE), rng.randrange(SIDE)] for _ in range(2)]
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
            for verdict in ("flanking", "cover"):
                asked = {"name": verdict, "params": {"attacker": attacker, "target": target}}
                assert call("host.query", asked) == call("host.query", asked | fresh)


def test_bad_news_changes_nothing():
    me = {"id": "a", "x": 0, "y": 0, "sheet": {}}
    call("host.sync", {"fresh": True, "setting": {"game": "dnd5e"}, "tokens": [me]})
    with pytest.raises(RulesError, match=r"tokens\.0\.width: must be at most 50"):
        call("host.sync", {"tokens_gone": ["a"], "tokens": [{**me, "id": "b", "width": 51}]})
    assert call("host.walk", {"token": "a", "path": [[1, 0]]})["refusals"] == []
