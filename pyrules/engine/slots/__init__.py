"""Slots: the values that a host keeps, and that an action may change.

`values` reads, writes and compares them. `merging` makes a change again on another value, as the
field's `shapes` say, and `patches` keeps a change to a large value small.
"""

from pyrules.engine.slots.values import (
    FIGHTS,
    Effect,
    Slot,
    Slots,
    between,
    check_outline,
    copied,
    differences,
    effects_of,
    read,
    snapshot_after,
    write,
)

__all__ = [
    "FIGHTS",
    "Effect",
    "Slot",
    "Slots",
    "between",
    "check_outline",
    "copied",
    "differences",
    "effects_of",
    "read",
    "snapshot_after",
    "write",
]
