"""The sample files, and ways of changing them."""

import json
from pathlib import Path

import pytest

from pyrules import RulesError, call

SAMPLES = Path(__file__).parent / "samples"
GONE = object()


def sample(name):
    return json.loads((SAMPLES / name).read_bytes())


def changed(data, field, value):
    """A copy with `value` at a dotted path."""
    copy = node = json.loads(json.dumps(data))
    *path, last = (int(part) if part.isdigit() else part for part in field.split("."))
    for part in path:
        node = node[part]
    if value is GONE:
        del node[last]
    else:
        node[last] = value
    return copy


def fields_of(data, field=""):
    """The dotted path of every value."""
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            if "." not in str(key):
                yield f"{field}{key}"
                yield from fields_of(value, f"{field}{key}.")


def checked(campaign, thorough=True):
    """A campaign's parts after the calls that the table makes, and what they lost."""
    apart = {"format", "current", "encounters", "pictures"}
    shared = {name: value for name, value in campaign.items() if name not in apart}
    found = call("campaign.check_shared", {"shared": shared, "thorough": thorough})
    games = {each["id"]: each["game"] for each in found["shared"]["characters"]}
    encounters, losses = [], found["losses"]
    for encounter in campaign["encounters"]:
        own = {name: value for name, value in encounter.items() if name != "cards"}
        asked = {"encounter": own, "characters": games, "thorough": thorough}
        answer = call("campaign.check_encounter", asked)
        encounters.append(answer["encounter"] or own)
        losses += answer["losses"]
    lost = [(loss["part"], loss["name"]) for loss in losses]
    return {**found["shared"], "encounters": encounters}, lost


def imported_map(data):
    return call("campaign.import_map", {"text": json.dumps(data)})


def refusal(read, *given):
    with pytest.raises(RulesError) as refused:
        read(*given)
    return refused.value.field, refused.value.problem


def as_people_save_it(data):
    text = json.dumps(data, ensure_ascii=False, indent=1)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be"):
        yield text.encode(encoding)
        yield text.replace("\n", "\r\n").encode(encoding)
