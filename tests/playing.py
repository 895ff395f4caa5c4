"""What the tests of both games ask of a table."""

import pytest

from pyrules.testing import Refused


def refusals(at, action, actor=None, /, **params):
    with pytest.raises(Refused) as refused:
        at.play(action, actor, **params)
    return [reason.rpartition(".")[2] for reason in refused.value.reasons]


def marks(at, kind, token=None, **params):
    found = at.ask("marks", **params)["marks"]
    return [m for m in found if m["kind"] == kind and token in {None, m.get("token")}]
