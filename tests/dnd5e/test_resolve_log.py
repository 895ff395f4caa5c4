"""A long log of Resolve is checked once, and still read as it is written."""

import pytest

from pyrules import RulesError
from pyrules.dnd5e.sheet import DndSheet


def long_log():
    return [{"reason": f"reason {n}", "change": 1, "value": 5} for n in range(50)]


def read(log):
    return DndSheet.parse({"resolve_log": log}).resolve_log


def test_sheets_share_a_long_logs_entries_but_not_the_list():
    first = read(long_log())
    oldest = first.pop(0)
    again = read(long_log())
    assert again[0] is oldest
    assert [entry.model_dump() for entry in again] == long_log()


def test_a_log_that_was_changed_in_place_is_checked_again():
    log = long_log()
    read(log)
    log[7]["value"] = 4
    assert read(log)[7].value == 4
    log[7]["value"] = 99
    with pytest.raises(RulesError, match=r"resolve_log\.7\.value: must be at most"):
        read(log)


def test_a_log_has_a_limit():
    with pytest.raises(RulesError, match="resolve_log: may have at most 5000"):
        read(long_log() * 101)
