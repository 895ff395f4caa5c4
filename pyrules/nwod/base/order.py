"""The order of Initiative, and whose turn comes next in it."""

from pydantic import Field

from pyrules.engine import Combat, Memory
from pyrules.model import Id, Whole
from pyrules.nwod.base.character import Character, NwodWorld


class Phase(Memory):
    """How far the round has come. The order can change mid-round, so `done` lists tokens."""

    key = "phase"
    lasts = "round"
    is_plain = True

    declaring: bool = False
    done: list[Id] = Field(default_factory=list)
    at: Id | None = None
    """Whose turn it was when `done` was written. It differs if the turn was then moved by hand."""


def phase_of(world: NwodWorld, combat: Combat) -> Phase:
    phase = world.recall(Phase)
    # The turn is nobody's when the character who had it has left. The others stand as they did.
    if combat.current and phase.at != combat.current:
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


class Counted(Memory):
    """What rules added to each token's Initiative when the tracker's numbers were last written."""

    key = "hastened"
    lasts = "fight"

    dots: dict[Id, Whole] = Field(default_factory=dict)

    def note(self, who: Character) -> int:
        """Store what rules add to a character's Initiative now, and return the change."""
        before, now = self.dots.pop(who.id, 0), 0
        if who.has_sheet and who.changes_to("initiative"):
            now = sum(each.points for each in who.shifts("initiative", who.usual_initiative))
        if now:
            self.dots[who.id] = now
        return now - before


def recount_initiative(world: NwodWorld) -> None:
    """Reorder the tracker for any rule that has changed a character's Initiative since the roll.

    This happens whenever the turn passes. Call it to have a change show at once.
    """
    if not (combat := world.combat):
        return
    moved = False
    for place in combat.order:
        who = world.find(place.token)
        if who and place.initiative is not None and (by := world.recall(Counted).note(who)):
            phase_of(world, combat)
            place.initiative, moved = round(place.initiative + by, 6), True
    if moved:
        rank(combat)
