"""Whatever is played, in either game: it can be undone, and played again from its card."""

from random import Random

import pytest

from tests.cards.fresh_play import comparable
from tests.engine.games import GAMES, any_answer, any_intent, melee

TURNS = 60


def played(table, command, rng):
    """The card of a command, with random answers."""
    replies = []
    while request := (result := table.command(command, replies)).get("request"):
        replies.append({"key": request["key"], "answer": any_answer(request, rng)})
    return result["cards"][0]


def any_command(table, rng):
    card = table.log[-1] if table.log else {"offers": []}
    waiting = [n for n, offer in enumerate(card["offers"]) if "state" not in offer]
    if waiting and rng.random() < 0.8:
        about = {"card": card["id"], "seen": f"{len(card['plays'])}/{len(waiting)}"}
        return {"type": "take", "offer": rng.choice(waiting), "force": True, **about}
    intent = any_intent(table, rng)
    names = ("action", "actor", "params", "force")
    return intent and {"type": "play", **{name: intent[name] for name in names}}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", GAMES)
def test_an_action_and_its_undo_leave_the_table_as_it_was(game, seed):
    rng = Random(seed)
    table, changed = melee(game, rng), 0
    for _ in range(TURNS):
        if not (command := any_command(table, rng)):
            continue
        before, luck = comparable(table), rng.random()
        card = played(table, command, Random(luck))
        changed += comparable(table) != before
        table.command({"type": "undo", "card": card["id"], "play": len(card["plays"]) - 1})
        assert comparable(table) == before, command
        played(table, command, Random(luck))
        table.ask("marks")
    assert changed > 10


@pytest.mark.parametrize("seed", range(6, 9))
@pytest.mark.parametrize("game", GAMES)
def test_an_edit_that_changes_no_field_asks_for_nothing_and_changes_nothing(game, seed):
    rng = Random(seed)
    table = melee(game, rng)
    for _ in range(TURNS // 2):
        if command := any_command(table, rng):
            played(table, command, rng)
    before, cards = comparable(table), [card for card in table.log if card["editable"]]
    for card in cards:
        first = card["plays"][0]
        edit = {"type": "edit", "card": card["id"], "params": first["params"]}
        assert table.command(edit)["effects"] == [], first["action"]
        now = next(each for each in table.log if each["id"] == card["id"])
        assert [play["steps"] for play in now["plays"]] == [p["steps"] for p in card["plays"]]
    assert comparable(table) == before
    assert len(cards) > 3
