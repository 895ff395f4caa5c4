"""Playing a scene with or without its map."""

from collections.abc import Iterator

from pyrules.engine import Ask, Play, Step
from pyrules.nwod.base.actions import NwodGmAction
from pyrules.nwod.base.distance import NoMap, has_map


class ToggleMap(NwodGmAction):
    """Switch the scene between a map and a roster. This leaves no card."""

    id = "nwod.no_map"
    menu_order = 2

    no_map: bool = False

    def ask_no_map(self) -> Ask:
        return Ask(default=has_map(self.world))

    def _explanation(self) -> Step:
        return Step(None, "nwod.no_map.on" if self.no_map else "nwod.no_map.off")

    def preview(self) -> Iterator[Step]:
        yield self._explanation()

    def play(self) -> Play:
        self.world.recall(NoMap).on = self.no_map
        yield from ()
