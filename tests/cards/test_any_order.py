"""Undoing or editing any card leaves the table as a fresh play without it, or with it edited.

`PYRULES_EVENINGS=300` plays that many evenings of each theme, and shrinks one that fails.
"""

import os
from collections import Counter
from copy import deepcopy
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from tests.cards.fresh_play import FreshPlay, comparable
from tests.cards.improvising import THEMES, Improvised, new_table

EVENINGS = int(os.environ.get("PYRULES_EVENINGS", "6"))
PHASES = [Phase.generate, Phase.shrink] if "PYRULES_EVENINGS" in os.environ else [Phase.generate]

# From bits: Hypothesis mixes the source's constants into integers, so any commit would change them.
numbers = st.tuples(*[st.booleans()] * 16).map(lambda bits: sum(b << n for n, b in enumerate(bits)))
scripts = st.lists(numbers, min_size=14, max_size=24, unique=True)


def check(played, table, turn, params):
    """Revise one turn in both ways. `table` is as the evening began. Gives what came of it."""
    fresh = FreshPlay(played, table, turn, params)
    before, log = comparable(played.table), [*played.table.log]

    assert played.revise(turn, params) == fresh.impossible
    revised, expected = comparable(played.table), comparable(fresh.table)
    if fresh.passed_in_another_order:
        # A turn that has passed stays passed, and so does the record of who has had theirs.
        for each in (revised, expected):
            each["memory"].pop("phase", None)
    assert revised == expected

    if fresh.impossible:
        return "refused"
    later = log[[card["id"] for card in log].index(turn.card) + 1 :]
    if any(card not in played.table.log for card in later):
        return "reworked later cards"
    return "changed the table" if revised != before else "changed nothing"


def an_early_one(turns, played, rng):
    """So that there are later cards for it to bear on."""
    return min(rng.choices(turns, k=2), key=played.turns.index)


def undo_one(played, table, rng):
    turns = played.with_cards()
    return check(played, table, an_early_one(turns, played, rng), None) if turns else "no card"


def edit_one(played, table, rng):
    turns = [turn for turn in played.with_cards() if played.card(turn.card)["editable"]]
    turn = an_early_one(turns, played, rng) if turns else None
    params = played.other_params(turn, rng) if turn else None
    return "no card" if params is None else check(played, table, turn, params)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_any_card_undone_or_edited_equals_a_fresh_play(theme):
    cases, actions = Counter(), set()

    @seed(12)
    @settings(
        max_examples=EVENINGS,
        phases=PHASES,
        deadline=None,
        database=None,
        suppress_health_check=[*HealthCheck],
    )
    @given(cast=numbers, script=scripts, pick=numbers)
    def evening(cast, script, pick):
        played, table = Improvised(theme, cast, script), new_table(theme, cast)
        actions.update(turn.command.get("action") for turn in played.turns if turn.command)
        for revise_one in (undo_one, edit_one):
            cases[revise_one(deepcopy(played), deepcopy(table), Random(pick))] += 1

    evening()
    assert actions >= theme.actions
    assert cases["reworked later cards"], cases
    assert cases["refused"] + cases["no card"] <= cases.total() / 2, cases
