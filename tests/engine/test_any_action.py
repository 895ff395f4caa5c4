"""Whatever is played, in either game: it can be undone, and replayed from its card."""

from copy import deepcopy
from random import Random

import pytest

from pyrules import call
from tests.engine.games import GAMES, any_intent, melee, play_out

TURNS = 60


def comparable(snapshot):
    snapshot = deepcopy(snapshot)
    for token in snapshot["tokens"]:
        token["sheet"]["items"].sort(key=lambda item: item["id"])
    return snapshot


def evening(game, seed):
    """Each action with its outcome, just before it is applied."""
    rng = Random(seed)
    table, offers = melee(game, rng), []
    for _ in range(TURNS):
        if offers and rng.random() < 0.8:
            offer = rng.choice(offers)
            intent = {name: offer[name] for name in ("action", "actor", "params")}
            intent |= {"vouched": True, "force": True}
        elif not (intent := any_intent(table, rng)):
            continue
        outcome, answers = play_out(table, intent, rng)
        yield table, intent, answers, outcome
        table.apply(outcome)
        offers = outcome["offers"]
        table.ask("marks")


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAMES)
def test_an_action_and_its_undo_leave_the_table_as_it_was(game, seed):
    changed = 0
    for table, intent, _, outcome in evening(game, seed):
        before = comparable(table.snapshot)
        card = table.apply(outcome)
        changed += comparable(table.snapshot) != before
        table.undo(card)
        assert comparable(table.snapshot) == before, intent["action"]
    assert changed > 10


@pytest.mark.parametrize("seed", range(6, 9))
@pytest.mark.parametrize("game", GAMES)
def test_the_snapshot_on_a_card_gives_the_same_outcome_again(game, seed):
    replayed = 0
    for _, intent, answers, outcome in evening(game, seed):
        if outcome["basis"]:
            asked = {**intent, "params": outcome["params"], "snapshot": outcome["basis"]}
            again = call("host.play", {**asked, "answers": answers})["outcome"]
            assert again["steps"] == outcome["steps"]
            assert sorted(map(str, again["effects"])) == sorted(map(str, outcome["effects"]))
            replayed += 1
    assert replayed > 5
