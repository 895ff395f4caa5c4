"""A busy table for each game, and a player who presses whatever the menus and cards offer."""

from pyrules import RulesError, call
from pyrules.testing import Table

GAMES = ["dnd5e", "nwod"]
_FORMULAS = {"points", "formula", "extra_damage"}


def named(data):
    """A preset with its catalogue keys as names."""
    if isinstance(data, dict):
        return data["key"] if "key" in data else {k: named(v) for k, v in data.items()}
    return [named(each) for each in data] if isinstance(data, list) else data


def melee(game, rng, **rest):
    people = call("host.presets", {"game": game})["people"]
    cells = rng.sample([(x, y) for x in range(4) for y in range(4)], len(people))
    tokens = [
        {"id": who["id"], "x": x, "y": y, "side": "ab"[n % 2], "sheet": named(who["data"])}
        for n, (who, (x, y)) in enumerate(zip(people, cells, strict=True))
    ]
    return Table(game, tokens, size=[6, 6], **rest)


def any_value(field, rng):
    values = [option["value"] for option in field.get("options", ())]
    if field["kind"] in {"creatures", "choices"}:
        return rng.sample(values, rng.randint(0, min(3, len(values))))
    if values:
        return rng.choice(values)
    plain = {"number": rng.randint(0, 4), "toggle": rng.random() < 0.3, "cell": [2, 2]}
    words = "2d6+3" if field["name"] in _FORMULAS else "anything"
    return plain.get(field["kind"], words)


def any_intent(table, rng, wanted=()):
    """Something from a menu or the tracker, with some of its form changed. None if it is wrong.

    An action whose id is `wanted` comes before the others.
    """
    actor = rng.choice([each["id"] for each in table.snapshot["tokens"] if not each["away"]])
    pointing = {"actor": actor, "selected": [each["id"] for each in table.snapshot["tokens"]]}
    choices = table.ask("menu", **pointing)["entries"] + table.ask("tracker")["buttons"]
    choices = [each for each in choices if each["action"] in wanted] or choices
    intent = {"action": rng.choice(choices)["action"], "params": {}, **pointing}
    try:
        for field in table.ask("form", **intent)["fields"]:
            if field["value"] is None or rng.random() < 0.3:
                intent["params"][field["name"]] = any_value(field, rng)
        form = table.ask("form", **intent)
    except RulesError:
        return None
    settled = {"params": form["params"] | form["creatures"], "force": True}
    return intent | settled if form["ready"] else None


def any_answer(request, rng):
    open_options = [o["value"] for o in request.get("options", ()) if not o["refusal"]]
    faces = [rng.randint(1, request["sides"]) for _ in range(request.get("count", 0))]
    return {"faces": faces} | ({"choice": rng.choice(open_options)} if open_options else {})


def play_out(table, intent, rng):
    """The outcome, with random answers, and those answers. Nothing is applied."""
    answers = {}
    while request := (result := table.ask("play", **intent, answers=answers)).get("request"):
        answers[request["key"]] = any_answer(request, rng)
    return result["outcome"], answers
