from hypothesis import given, seed, settings
from hypothesis import strategies as st

from pyrules.engine.slots.patches import around, patch_between

leaves = st.none() | st.integers(0, 3) | st.sampled_from("ab")
values = st.recursive(
    leaves, lambda v: st.lists(v) | st.dictionaries(st.sampled_from("abc"), v), max_leaves=12
)


@seed(1)
@settings(database=None, deadline=None)
@given(st.lists(values), st.lists(values))
def test_a_patch_can_be_taken_back(before, after):
    patch = [*patch_between(before, after)]
    assert around(after, patch) == (before, after)
