import json

import pytest

from pyrules import call
from pyrules.campaign.format import FORMAT
from tests.campaign.files import GONE, SAMPLES, changed, checked, refusal, sample

CAMPAIGN = sample("campaign-1.json")
WHOLE, _ = checked(CAMPAIGN)


@pytest.mark.parametrize("name", sorted(each.name for each in SAMPLES.glob("campaign-*.json")))
@pytest.mark.parametrize("thorough", [True, False])
def test_every_sample_opens_whole(name, thorough):
    saved = sample(name)
    campaign, lost = checked(saved, thorough)
    assert lost == []
    for read, was in zip(campaign["characters"], saved["characters"], strict=True):
        filled = call("host.sheet", {"game": was["game"], "sheet": was["sheet"]})["sheet"]
        assert (read["name"], read["sheet"]) == (was["name"], filled if thorough else was["sheet"])


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_every_format_has_samples_for_the_browser_tests(number):
    assert sample(f"campaign-{number}.json")["format"] == number
    assert sample(f"store-{number}.json")["campaign"]["format"] == number


def test_checking_what_was_checked_changes_nothing():
    assert checked(WHOLE) == (WHOLE, [])


def test_a_campaign_written_by_hand_is_filled_in():
    token = {"id": "a", "x": "1,5", "y": 0, "sheet": {"xp": "1 200"}}
    encounter = {"id": "e", "name": "", "game": "dnd5e", "size": [5, 5], "tokens": [token]}
    (read,) = checked({"encounters": [encounter]})[0]["encounters"]
    assert (read["tokens"][0]["x"], read["tokens"][0]["sheet"]["xp"]) == (1.5, 1200)
    assert (read["walls"], read["tokens"][0]["sheet"]["items"]) == ([], [])


def test_what_a_pack_or_another_module_left_is_kept():
    token = "encounters.0.tokens.1"
    memory = {"shove.pushed": {"at": "", "data": {"cells": 1}}}
    theirs = changed(changed(CAMPAIGN, f"{token}.memory", memory), f"{token}.statuses", ["мокрый"])
    read, _ = checked(changed(theirs, "options.dnd5e.shove_distance", 10))
    assert read["encounters"][0]["tokens"][1]["memory"] == memory
    assert read["encounters"][0]["tokens"][1]["statuses"] == ["мокрый"]
    assert read["options"]["dnd5e"]["shove_distance"] == 10


@pytest.mark.parametrize(
    ("field", "value", "left_out", "loss"),
    [
        ("encounters.0.tokens.1", None, "encounters.0.tokens.1", ("tokens", "")),
        ("encounters.0.tokens.1.id", "ranger", "encounters.0.tokens.1", ("tokens", "Orc")),
        ("encounters.0.tokens.1.width", 51, "encounters.0.tokens.1", ("tokens", "Orc")),
        ("encounters.0.tokens.1.sheet.hp", "many", None, ("sheet_part", "Orc")),
        ("encounters.0.tokens.0.character", "nobody", None, ("sheet", "Ярослава")),
        ("encounters.0.walls", 7, None, ("walls", "")),
        ("encounters.1.combat", "mine", None, ("combat", "")),
        ("encounters.1.memory.shelters", 3, None, ("memory", CAMPAIGN["encounters"][1]["name"])),
        ("characters.0.sheet.resolve", 11, None, ("sheet_part", "Ярослава")),
        ("options.dnd5e.cleave", "sideways", None, ("option", "cleave")),
        ("surprise", 1, None, ("surprise", "")),
    ],
    ids=str,
)
def test_a_fault_costs_only_its_own_part(field, value, left_out, loss):
    damaged = changed(CAMPAIGN, field, value)
    without, _ = checked(changed(damaged, left_out or field, GONE))
    assert checked(damaged) == (without, [loss])


def test_an_encounter_that_has_lost_its_game_gets_it_from_its_tokens():
    campaign, lost = checked(changed(CAMPAIGN, "encounters.1.game", GONE))
    assert (campaign, lost) == (WHOLE, [("game", "")])


def test_the_store_keeps_a_bad_sheet_for_its_owner_to_mend():
    campaign, lost = checked(changed(CAMPAIGN, "characters.0.sheet.resolve", 11), thorough=False)
    assert (campaign["characters"][0]["sheet"]["resolve"], lost) == (11, [])


@pytest.mark.parametrize(
    ("stamp", "problem"),
    [({"format": FORMAT + 1}, "newer"), ({"format": 0}, "at_least"), ({}, "missing")],
)
def test_a_format_that_is_not_known_is_refused(stamp, problem):
    assert refusal(call, "campaign.check_format", stamp) == ("format", problem)


@pytest.mark.parametrize(
    "image",
    [
        "https://example.invalid/map.png",
        "data:image/svg+xml;base64,PHN2ZyB4bWxucz0iIi8+",
        CAMPAIGN["pictures"][0]["image"] + '" onload="',
    ],
    ids=["an address", "SVG", "markup"],
)
def test_what_is_no_plain_picture_is_refused(image):
    assert refusal(call, "campaign.picture", {"image": image}) == ("image", "one_of")


@pytest.mark.parametrize(
    ("text", "problem"),
    [(json.dumps(CAMPAIGN)[:-200], "not_json"), ("", "not_json"), ("[" * 100_000, "too_deep")],
    ids=["truncated", "empty", "deep"],
)
def test_what_is_not_json_is_named(text, problem):
    assert refusal(call, "campaign.check_json", {"text": text}) == ("file", problem)


@pytest.mark.parametrize(
    ("hp", "seen", "state"),
    [
        (7, [["prone"], ["unconscious"]], []),
        (0, [[], ["dead", "prone"], ["unconscious"]], ["dead"]),
        (None, [["torpor", "prone"], []], ["torpor"]),
        (0, [], []),
    ],
)
def test_a_character_of_format_1_gets_one_state(hp, seen, state):
    assert call("campaign.upgrade_character", {"hp": hp, "statuses": seen}) == {"statuses": state}
