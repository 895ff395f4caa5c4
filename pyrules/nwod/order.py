"""N5: the order of Initiative, and whose turn comes next in it."""

from pydantic import Field

from pyrules.engine import Combat, Memory
from pyrules.model import Id, Whole
from pyrules.nwod.character import Night


class Phase(Memory):
    """How far the round has come. Celerity can reorder it, so `done` is kept by name."""

    key = "phase"
    lasts = "round"

    declaring: bool = False
    done: list[Id] = Field(default_factory=list)
    at: Id | None = None
    """Whose turn it was when `done` was written; if not now, the tracker was moved by hand."""


class Hastened(Memory):
    """The dots of Celerity that are counted in the tracker's numbers."""

    key = "hastened"
    lasts = "fight"

    dots: dict[Id, Whole] = Field(default_factory=dict)


def phase_of(world: Night, combat: Combat) -> Phase:
    phase = world.recall(Phase)
    if phase.at != combat.current:
        queue = queue_of(phase, combat)
        phase.done = queue[: queue.index(combat.current)] if combat.current in queue else []
        phase.at = combat.current
    return phase


def queue_of(phase: Phase, combat: Combat) -> list[str]:
    """Intentions go from the lowest Initiative up, and actions from the highest down."""
    tokens = [each.token for each in combat.order]
    return tokens[::-1] if phase.declaring else tokens


def rank(combat: Combat) -> None:
    combat.order.sort(key=lambda each: (each.initiative is None, -(each.initiative or 0)))


def count_celerity(world: Night) -> None:
    """Bring each Initiative into line with the Celerity that is active now."""
    if not (combat := world.combat):
        return
    phase_of(world, combat)
    counted = world.recall(Hastened).dots
    for place in combat.order:
        if not (who := world.find(place.token)):
            continue
        dots = who.celerity
        if place.initiative is not None and dots != counted.get(place.token, 0):
            place.initiative = round(place.initiative + dots - counted.pop(place.token, 0), 6)
            counted.update({place.token: dots} if dots else {})
    rank(combat)
