"""Loads a rule pack that has been installed."""

from importlib import invalidate_caches
from importlib.metadata import distribution

from pyrules.engine import Json
from pyrules.model import Id, Model
from pyrules.packs.registry import failure, install
from pyrules.packs.wording import catalogue

ENTRY_POINTS = "pyrules.packs"


class _Load(Model):
    distribution: Id


def load(params: object) -> Json:
    """Install what a distribution's entry points name, and hand their strings to the host."""
    name = _Load.parse(params).distribution
    invalidate_caches()
    try:
        return {"packs": _install_all(name)}
    except Exception as fault:
        raise failure(name, fault) from fault


def _install_all(name: str) -> list[Json]:
    packs = [entry.load() for entry in distribution(name).entry_points.select(group=ENTRY_POINTS)]
    if not packs:
        raise LookupError(f"it has no entry point in the group {ENTRY_POINTS}")
    for pack in packs:
        install(pack)
    return [{"id": pack.id, "strings": catalogue(pack)} for pack in packs]


CALLS = {"packs.load": load}
