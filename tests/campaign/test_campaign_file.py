import json

import pytest

from pyrules import call
from pyrules.campaign import format as campaign_format
from pyrules.campaign.importing import read_campaign
from tests.campaign.files import (
    GONE,
    SAMPLES,
    as_people_save_it,
    changed,
    imported,
    refusal,
    sample,
)

CAMPAIGN = sample("campaign-1.json")
FORMATS = range(1, campaign_format.FORMAT + 1)


@pytest.mark.parametrize("number", FORMATS)
def test_every_format_there_has_been_still_opens(number):
    campaign = read_campaign((SAMPLES / f"campaign-{number}.json").read_bytes())
    assert campaign["format"] == campaign_format.FORMAT
    assert [each["name"] for each in campaign["characters"]] == ["Ярослава", "Vampire"]
    skirmish, night = campaign["encounters"]
    assert skirmish["tokens"][1]["sheet"]["hp"] == 8
    assert [len(skirmish["cards"]), night["combat"]["round"]] == [1, 1]
    assert campaign["pictures"][0]["image"].startswith("data:image/png;base64,iVBOR")
    assert (SAMPLES / f"store-{number}.json").exists(), "the browser tests open this one"


def test_importing_what_was_imported_changes_nothing():
    once = imported(CAMPAIGN)
    assert imported(once) == once
    for read, saved in zip(once["characters"], CAMPAIGN["characters"], strict=True):
        whole = call("host.sheet", {"game": saved["game"], "sheet": saved["sheet"]})["sheet"]
        assert read == {**saved, "sheet": whole, "icon": None, "picture": None}
    assert once["encounters"][0]["cards"] == CAMPAIGN["encounters"][0]["cards"]


def test_it_reads_the_same_however_it_was_saved():
    assert all(read_campaign(file) == imported(CAMPAIGN) for file in as_people_save_it(CAMPAIGN))


def test_a_campaign_written_by_hand_is_filled_in():
    token = {"id": "a", "x": "1,5", "y": 0, "sheet": {"xp": "1 200"}}
    encounter = {"id": "e", "name": "", "game": "dnd5e", "size": [5, 5], "tokens": [token]}
    (read,) = imported({"format": 1, "current": "e", "encounters": [encounter]})["encounters"]
    assert (read["tokens"][0]["x"], read["tokens"][0]["sheet"]["xp"]) == (1.5, 1200)
    assert (read["walls"], read["cards"], read["tokens"][0]["sheet"]["items"]) == ([], [], [])


def test_what_a_pack_or_another_module_left_is_kept():
    token = "encounters.0.tokens.1"
    memory = {"shove.pushed": {"at": "", "data": {"cells": 1}}}
    theirs = changed(changed(CAMPAIGN, f"{token}.memory", memory), f"{token}.statuses", ["мокрый"])
    read = imported(changed(theirs, "options.dnd5e.shove_distance", 10))
    assert read["encounters"][0]["tokens"][1]["memory"] == memory
    assert read["encounters"][0]["tokens"][1]["statuses"] == ["мокрый"]
    assert read["options"]["dnd5e"]["shove_distance"] == 10


@pytest.mark.parametrize(
    ("field", "value", "problem"),
    [
        ("format", 2, "newer"),
        ("format", 0, "at_least"),
        ("format", GONE, "missing"),
        ("current", "nowhere", "invalid"),
        ("surprise", 1, "unknown_field"),
        ("encounters", [], "too_short"),
        ("encounters.1.id", "skirmish", "duplicate"),
        ("encounters.0.game", "chess", "one_of"),
        ("encounters.0.tokens.1.id", "ranger", "duplicate"),
        ("encounters.0.tokens.1.width", 51, "at_most"),
        ("encounters.0.tokens.1.x", float("nan"), "number"),
        ("encounters.0.tokens.0.character", "nobody", "invalid"),
        ("encounters.0.tokens.0.character", CAMPAIGN["characters"][1]["id"], "invalid"),
        ("encounters.0.tokens.0.memory.travelled.data.distance", -1, "at_least"),
        ("encounters.0.tokens.1.sheet.hp", "many", "whole_number"),
        ("encounters.0.tokens", [{"id": str(n), "x": 0, "y": 0} for n in range(5001)], "too_long"),
        ("encounters.0.backdrop.picture", "lost", "invalid"),
        ("encounters.0.cards.0.plays.0.changes.0.key", "__proto__", "invalid"),
        ("encounters.0.cards.0.plays.0.changes.0.before", float("inf"), "number"),
        ("encounters.0.cards.0.basis.game", "chess", "one_of"),
        ("encounters.0.cards.0.basis.tokens.0.sheet.hp", -1, "at_least"),
        ("encounters.1.memory.shelters", 3, "object"),
        ("encounters.1.memory.shelters.data.cells.0.durability", 100, "at_most"),
        ("characters.0.sheet.resolve", 11, "at_most"),
        ("options.dnd5e.cleave", "sideways", "one_of"),
        ("pictures.0.image", "https://example.invalid/map.png", "one_of"),
        (
            "pictures.0.image",
            "data:image/svg+xml;base64,PHN2ZyB4bWxucz0iIi8+",
            "one_of",
        ),
        ("pictures.0.image", CAMPAIGN["pictures"][0]["image"] + '" onload="', "one_of"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_fault_is_named(field, value, problem):
    assert refusal(imported, changed(CAMPAIGN, field, value)) == (field, problem)


def test_a_newer_campaign_is_refused_as_newer_whatever_it_holds():
    assert refusal(imported, {"format": 2, "worlds": []}) == ("format", "newer")
    newer_card = changed(CAMPAIGN, "encounters.0.cards.0.format", 2)
    assert refusal(imported, newer_card) == ("encounters.0.cards.0", "newer")


@pytest.mark.parametrize(
    ("file", "problem"),
    [
        (json.dumps(CAMPAIGN)[:-200], "not_json"),
        ("", "not_json"),
        ("[]", "object"),
        ("[" * 100_000, "too_deep"),
        (json.dumps(CAMPAIGN, ensure_ascii=False).encode("cp1251", "replace"), "not_text"),
    ],
    ids=["truncated", "empty", "a list", "deep", "cp1251"],
)
def test_what_is_no_campaign_is_refused(file, problem):
    assert refusal(read_campaign, file) == ("file", problem)


def test_an_older_format_goes_through_each_migration_in_turn(monkeypatch):
    def renaming(name):
        return lambda data: changed(data, "characters.0.name", data["characters"][0]["name"] + name)

    monkeypatch.setattr(campaign_format, "FORMAT", 3)
    monkeypatch.setattr(campaign_format, "MIGRATIONS", {1: renaming(" 2"), 2: renaming(" 3")})
    stored = call("campaign.restore", {"campaign": CAMPAIGN})["migrated"]
    for campaign in (imported(CAMPAIGN), stored):
        assert (campaign["format"], campaign["characters"][0]["name"]) == (3, "Ярослава 2 3")


def test_one_bad_sheet_in_the_store_locks_nobody_out():
    def restore(campaign):
        return call("campaign.restore", {"campaign": campaign})

    assert restore(changed(CAMPAIGN, "characters.0.sheet.resolve", 11)) == {"migrated": None}
    assert refusal(restore, {**CAMPAIGN, "format": 2}) == ("format", "newer")
    lost_record = changed(CAMPAIGN, "encounters.0.tokens.1", None)
    assert refusal(restore, lost_record) == ("encounters.0.tokens.1", "object")
