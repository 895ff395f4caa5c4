"""Loads a rule pack whose wheel has been installed."""

from importlib import invalidate_caches
from importlib.metadata import Distribution, distribution

from pyrules import replies
from pyrules.engine import Rule
from pyrules.model import Id, Model
from pyrules.packs.registry import check, failure, install
from pyrules.packs.wording import strings_of

ENTRY_POINTS = "pyrules.packs"


class _Load(Model):
    distribution: Id


def load(params: object) -> replies.Packs:
    """Install what a distribution's entry points name, and hand their strings to the host."""
    name = _Load.parse(params).distribution
    invalidate_caches()
    try:
        packs = packs_in(distribution(name))
        for pack in packs:
            install(pack)
        return {"packs": [strings_of(pack) for pack in packs]}
    except Exception as fault:
        raise failure(name, fault) from fault


def packs_in(wheel: Distribution) -> list[Rule]:
    """The rules that a wheel's entry points name, checked."""
    packs = [entry.load() for entry in wheel.entry_points.select(group=ENTRY_POINTS)]
    if not packs:
        raise LookupError(f"it has no entry point in the group {ENTRY_POINTS}")
    for pack in packs:
        check(pack)
    return packs
