"""The order of Initiative, and whose turn comes next in it."""

from pydantic import Field

from pyrules.engine import Combat, Memory
from pyrules.model import Id
from pyrules.nwod.base.character import NwodWorld


class Phase(Memory):
    """How far the round has come. The order can change within it, so `done` is kept by name."""

    key = "phase"
    lasts = "round"

    declaring: bool = False
    done: list[Id] = Field(default_factory=list)
    at: Id | None = None
    """Whose turn it was when `done` was written; if not now, the tracker was moved by hand."""


def phase_of(world: NwodWorld, combat: Combat) -> Phase:
    phase = world.recall(Phase)
    if phase.at != combat.current:
        queue = queue_of(phase, combat)
        phase.done = queue[: queue.index(combat.current)] if combat.current in queue else []
        phase.at = combat.current
    return phase


def queue_of(phase: Phase, combat: Combat) -> list[str]:
    """The tokens in turn order: lowest Initiative first for intentions, highest for actions."""
    tokens = [each.token for each in combat.order]
    return tokens[::-1] if phase.declaring else tokens


def rank(combat: Combat) -> None:
    combat.order.sort(key=lambda each: (each.initiative is None, -(each.initiative or 0)))
