"""Loads a rule pack that has been installed."""

import json
from importlib import invalidate_caches
from importlib.metadata import distribution

from pyrules.engine import Json
from pyrules.model import Id, Model
from pyrules.packs.shelf import failure, shelve

ENTRY_POINTS = "pyrules.packs"


class _Load(Model):
    distribution: Id


def load(params: object) -> Json:
    """Shelve what a distribution's entry points name, and hand their strings to the host."""
    name = _Load.parse(params).distribution
    invalidate_caches()
    try:
        return {"packs": _shelve_all(name)}
    except Exception as fault:
        raise failure(name, fault) from fault


def _shelve_all(name: str) -> list[Json]:
    packs = [entry.load() for entry in distribution(name).entry_points.select(group=ENTRY_POINTS)]
    if not packs:
        raise LookupError(f"it has no entry point in the group {ENTRY_POINTS}")
    told: list[Json] = json.loads(json.dumps([{"id": p.id, "strings": p.strings} for p in packs]))
    for pack in packs:
        shelve(pack)
    return told


CALLS = {"packs.load": load}
