import pytest

from pyrules import RulesError
from pyrules.testing import Table


def test_a_player_can_end_their_own_turn_and_nobody_elses():
    at = Table("nwod", [{"id": "quick", "x": 0, "y": 0}, {"id": "slow", "x": 3, "y": 0}])
    at.play("nwod.initiative", dice=[9, 1])
    asked = {"action": "nwod.next", "viewer": {"gm": False, "owns": ["slow"]}}
    at.apply(at.ask("play", **asked)["outcome"])
    assert at.snapshot["combat"]["current"] == "quick"
    with pytest.raises(RulesError, match="not yours"):
        at.ask("play", **asked)
