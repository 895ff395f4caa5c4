"""Whatever is done to a file, the answer is JSON that a browser can read, or a `RulesError`."""

import json
from random import Random

import pytest

from pyrules import RulesError, call
from pyrules.campaign.importing import read_campaign
from pyrules.campaign.universal_vtt import read_map
from tests.campaign.files import GONE, SAMPLES, changed, fields_of, sample

READERS = {"campaign-1.json": read_campaign, "cellar.dd2vtt": read_map}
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


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize("seed", range(3))
def test_an_odd_value_anywhere(name, seed):
    random, data = Random(seed), sample(name)
    fields = [*fields_of(data)]
    files = (
        json.dumps(changed(data, random.choice(fields), random.choice(ODDITIES)))
        for _ in range(200)
    )
    assert outcomes(READERS[name], files) == {"read", "refused"}


@pytest.mark.parametrize("name", READERS)
def test_bytes_cut_out_or_overwritten(name):
    random, whole = Random(7), (SAMPLES / name).read_bytes()

    def damaged():
        start = random.randrange(len(whole))
        end = start + random.choice([0, 1, 1, 9, len(whole)])
        return whole[:start] + random.randbytes(random.randrange(3)) + whole[end:]

    assert outcomes(READERS[name], (damaged() for _ in range(300))) == {"read", "refused"}


def test_a_campaign_that_is_let_in_can_be_put_on_the_board():
    random, data = Random(11), sample("campaign-1.json")
    fields = [field for field in fields_of(data) if ".cards." not in field]
    shown = 0
    for _ in range(300):
        try:
            file = json.dumps(changed(data, random.choice(fields), random.choice(ODDITIES)))
            campaign = read_campaign(file)
        except RulesError:
            continue
        for encounter in campaign["encounters"]:
            own = {"id", "name", "backdrop", "scenery", "cards"}
            snapshot = {part: value for part, value in encounter.items() if part not in own}
            snapshot["options"] = campaign["options"].get(encounter["game"], {})
            shown += len(call("host.tracker", {"snapshot": snapshot})["rows"])
    assert shown > 0
