"""N8: lying down, and getting up."""

from collections.abc import Iterator

from pyrules.engine import Play, Step, Text
from pyrules.nwod.character import NwodAction


class LieDown(NwodAction):
    id = "nwod.lie_down"
    section = "nwod.section.state"

    def listed(self) -> bool:
        return "prone" not in self.actor.statuses

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from self.grappling()

    def play(self) -> Play:
        self.actor.statuses.add("prone")
        yield Step("N8", "nwod.lie_down.done", who=self.actor)


class StandUp(NwodAction):
    """It takes the action, and in a grapple it needs Break free first."""

    id = "nwod.stand_up"
    section = "nwod.section.state"

    def listed(self) -> bool:
        return "prone" in self.actor.statuses

    def refusals(self) -> Iterator[Text]:
        return self.not_free_to_act()

    def play(self) -> Play:
        self.actor.statuses.discard("prone")
        self.actor.turn.acted = True
        yield Step("N8", "nwod.stand_up.done", who=self.actor)
