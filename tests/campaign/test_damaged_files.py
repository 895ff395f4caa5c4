"""Whatever is done to a file, the answer is JSON that a browser can read, or a `RulesError`."""

import json
import re
from math import isfinite
from random import Random

import pytest

from pyrules import RulesError, call
from pyrules.campaign.universal_vtt import read_map
from tests.campaign.files import GONE, SAMPLES, changed, checked, fields_of, sample

ODDITIES = [
    *(GONE, None, True, 0, -1, 0.5, 11, 10**7, 10**400, 1e308, float("nan"), float("-inf")),
    *("", " ", "1,5", "__proto__", "\ud800", "\0", "я" * 600, "data:image/png;base64,====="),
    *([], [[]], [None], [1, 2], {}, {"": {}}, {"x": 1, "y": 1}, {"at": [], "data": 0}),
]


def outcomes(read, files):
    """Whether each file was read. Both must happen, or the damage proves nothing."""
    seen = set()
    for file in files:
        try:
            json.dumps(read(file), allow_nan=False)
            seen.add("read")
        except RulesError as error:
            seen.add("refused" if error.field else "unnamed")
    return seen


@pytest.mark.parametrize("seed", range(3))
def test_an_odd_value_anywhere_in_a_map(seed):
    random, data = Random(seed), sample("cellar.dd2vtt")
    fields = [*fields_of(data)]
    files = (
        json.dumps(changed(data, random.choice(fields), random.choice(ODDITIES)))
        for _ in range(200)
    )
    assert outcomes(read_map, files) == {"read", "refused"}


def test_bytes_cut_out_or_overwritten():
    random, whole = Random(7), (SAMPLES / "cellar.dd2vtt").read_bytes()

    def damaged():
        start = random.randrange(len(whole))
        end = start + random.choice([0, 1, 1, 9, len(whole)])
        return whole[:start] + random.randbytes(random.randrange(3)) + whole[end:]

    assert outcomes(read_map, (damaged() for _ in range(300))) == {"read", "refused"}


@pytest.mark.parametrize("seed", range(3))
def test_an_odd_value_in_a_campaign_leaves_both_encounters_playable(seed):
    random, data = Random(seed), sample("campaign-1.json")
    inside = re.compile(r"(characters|options)\.|encounters\.\d\.(?!cards|id$|game$)")
    fields = [field for field in fields_of(data) if inside.match(field)]
    losses = 0
    for _ in range(150):
        oddity = random.choice([each for each in ODDITIES if is_json(each)])
        campaign, lost = checked(changed(data, random.choice(fields), oddity))
        losses += len(lost)
        json.dumps(campaign, allow_nan=False)
        for encounter in campaign["encounters"]:
            own = {"id", "name", "backdrop", "scenery"}
            snapshot = {part: value for part, value in encounter.items() if part not in own}
            snapshot["options"] = campaign["options"].get(encounter["game"], {})
            assert "rows" in call("host.tracker", {"snapshot": snapshot})
    assert losses > 0


def is_json(value):
    """A browser's parser lets nothing else through."""
    return not isinstance(value, float) or isfinite(value)
