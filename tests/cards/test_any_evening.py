"""Random evenings under random sets of rules, in which every Undo and Edit must match the twin.

PYRULES_EVENINGS sets how many evenings of each theme are played.
"""

import os

import pytest

from tests.cards.evening import THEMES, Evening

EVENINGS = int(os.environ.get("PYRULES_EVENINGS", "2"))
LENGTHS = (30, 90)


@pytest.mark.parametrize("seed", range(EVENINGS))
@pytest.mark.parametrize("theme", THEMES)
def test_every_undo_and_edit_matches_the_twin(theme, seed):
    evening = Evening(theme, seed)
    try:
        evening.play(LENGTHS[seed % 2])
    finally:
        print(*evening.story, sep="\n")
    declined = {"refused", "card.not_edited.cannot_stand"}
    assert set(evening.counts) <= {"undo", "edit", "reviewed", *declined}, evening.counts
    assert evening.counts["undo"] or evening.counts["edit"], "nothing was corrected"
