"""Undoing or editing any card leaves the table as a fresh play without it, or with it edited."""

from collections import Counter
from random import Random

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from tests.cards.evening import Evening, comparable
from tests.engine.games import GAMES

EVENINGS = 60

moves = st.tuples(st.sampled_from(Evening.MOVES), st.integers(0, 2**16))


def check(game, cast, script, pick, editing):
    """What sort of case it was."""
    played = Evening(game, cast)
    for move, luck in script:
        played.improvise(move, Random(luck))
    rng = Random(pick)
    cards = played.editable() if editing else played.carded()
    cards = [turn for turn in cards if played.changed_a_sheet(turn)] or cards
    if not cards:
        return "nothing to do"
    turn = min(rng.choice(cards), rng.choice(cards), key=played.turns.index)
    params = played.other_params(turn, rng) if editing else None
    if editing and params is None:
        return "nothing to do"

    fresh = Evening(game, cast)
    impossible = fresh.repeat(played, turn, params)
    before, log = comparable(played.table), [*played.table.log]
    named = played.revise(turn, params)

    assert named == impossible
    revised, expected = comparable(played.table), comparable(fresh.table)
    if fresh.passed_in_another_order:
        # A turn that has passed stays passed, and so does the record of who has had theirs.
        for each in (revised, expected):
            each["memory"].pop("phase", None)
    assert revised == expected
    if named:
        return "refused"
    later = log[[card["id"] for card in log].index(turn.card) + 1 :]
    if any(card not in played.table.log for card in later):
        return "reworked later cards"
    return "changed the table" if revised != before else "changed nothing"


@pytest.mark.parametrize("editing", [False, True], ids=["undo", "edit"])
@pytest.mark.parametrize("game", GAMES)
def test_any_card_undone_or_edited_equals_a_fresh_play(game, editing):
    cases = Counter()

    @seed(12)
    @settings(
        max_examples=EVENINGS, deadline=None, database=None, suppress_health_check=[*HealthCheck]
    )
    @given(st.integers(0, 999), st.lists(moves, min_size=10, max_size=24), st.integers(0, 999))
    def evening(cast, script, pick):
        cases[check(game, cast, script, pick, editing)] += 1

    evening()
    assert cases["refused"] <= EVENINGS / 5, cases
    assert cases["reworked later cards"] >= EVENINGS / 10, cases
    assert cases["nothing to do"] <= EVENINGS / 5, cases
