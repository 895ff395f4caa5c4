"""Whether walls stop a line."""

from collections.abc import Sequence
from typing import NamedTuple

from pyrules.grid.lattice import Point, Segment, along, side, turn
from pyrules.grid.limits import Effort
from pyrules.grid.space import Corner


class _Touch(NamedTuple):
    """A stretch of a line that a wall lies on, or a place where one closes off a side of it."""

    first: int
    last: int
    side: int = 0
    wall: Segment | None = None


class Walls:
    """The walls near a question."""

    def __init__(self, segments: list[Segment], effort: Effort) -> None:
        self.segments = segments
        self.effort = effort

    def __bool__(self) -> bool:
        return bool(self.segments)

    def across(self, points: Sequence[Point]) -> "Walls":
        """Only the walls that would pass among these points, if they were long enough."""
        self.effort.spend(len(self.segments))
        kept = []
        for wall in self.segments:
            (x0, y0), (x1, y1) = wall
            turns = [(x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x, y in points]
            if min(turns) <= 0 <= max(turns):
                kept.append(wall)
        return Walls(kept, self.effort)

    def close_to(self, point: Point, margin: int) -> "Walls":
        """Only the walls whose bounding boxes come within a margin of this point."""
        self.effort.spend(len(self.segments))
        left, top = point[0] - margin, point[1] - margin
        right, bottom = point[0] + margin, point[1] + margin
        kept = [
            ((x0, y0), (x1, y1))
            for (x0, y0), (x1, y1) in self.segments
            if (x0 <= right or x1 <= right)
            and (x0 >= left or x1 >= left)
            and (y0 <= bottom or y1 <= bottom)
            and (y0 >= top or y1 >= top)
        ]
        return Walls(kept, self.effort)

    def stop_step(self, start: Point, end: Point) -> bool:
        """Whether a move meets a wall. It may not cut a wall's end, nor stop on a wall."""
        for tested, wall in enumerate(self.segments, 1):
            before = turn(*wall, start)
            if (
                before
                and before * turn(*wall, end) <= 0
                and turn(start, end, wall[0]) * turn(start, end, wall[1]) <= 0
            ):
                self.effort.spend(tested)
                return True
        self.effort.spend(len(self.segments))
        return False

    def stop_line(self, start: Point, end: Point) -> bool:
        """Whether walls block the line between two cells' centres."""
        if start == end or not self.segments:
            return False
        return self.stop_sight(Corner(start, start), Corner(end, end))

    def stop_sight(self, start: Corner, end: Corner) -> bool:
        """Whether walls block the line between two corners.

        It may run along a wall or brush a free end. It may not cross a wall, go through a joint,
        or change sides of a wall that it starts on, runs along or ends on.
        """
        if start.at == end.at:
            return self._part(start, end)
        (x, y), (to_x, to_y) = start.at, end.at
        dx, dy = to_x - x, to_y - y
        touching = []
        for index, wall in enumerate(self.segments):
            (x0, y0), (x1, y1) = wall
            ends = (dx * (y0 - y) - dy * (x0 - x)) * (dx * (y1 - y) - dy * (x1 - x))
            if ends > 0:
                continue
            sides = turn(*wall, start.at) * turn(*wall, end.at)
            if ends < 0 and sides < 0:
                # The next line is a near neighbour of this one, so try this wall first.
                self.segments[0], self.segments[index] = wall, self.segments[0]
                self.effort.spend(index + 1)
                return True
            if sides <= 0:
                touching.append(wall)
        self.effort.spend(len(self.segments) + 8 * len(touching))
        return bool(touching) and _closed(_touches(start, end, touching))

    def cut_off(self, corner: Corner) -> bool:
        """Whether a corner pokes through a wall that crosses its cell."""
        return self.stop_line(corner.centre, corner.at)

    def last_meeting(self, start: Point, end: Point) -> float:
        """The share of a line at which it last meets a wall, or 0."""
        shares = [0.0]
        for wall in self.segments:
            before, after = turn(*wall, start), turn(*wall, end)
            reaches = turn(start, end, wall[0]) * turn(start, end, wall[1]) <= 0
            if reaches and before != after and before * after <= 0:
                shares.append(before / (before - after))
        return max(shares)

    def _part(self, start: Corner, end: Corner) -> bool:
        """Whether walls stand between two cells at a corner that they share."""
        self.effort.spend(len(self.segments))
        at = start.at
        here = [w for w in self.segments if turn(*w, at) == 0 and along(at, *w) <= 0]
        tips = [tip for wall in here for tip in wall if tip != at]
        if side(at, start.centre, end.centre):
            return any(_in_angle(at, start.centre, end.centre, tip) for tip in tips)
        opposite = along(at, start.centre, end.centre) < 0
        return opposite and {-1, 1} <= {side(at, end.centre, tip) for tip in tips}


def _in_angle(at: Point, a: Point, b: Point, tip: Point) -> bool:
    way = side(at, a, b)
    return side(at, a, tip) == way == side(at, tip, b)


def _touches(start: Corner, end: Corner, walls: list[Segment]) -> list[_Touch]:
    """At a line's ends only the walls between it and the corner's own cell count."""
    a, b = start.at, end.at
    length = along(a, b, b)
    touches = []
    for corner, far, place in ((start, b, 0), (end, a, length)):
        # A line leaves its cell on that cell's side, so the other side is closed to it.
        own = side(a, b, corner.centre)
        touches.append(_Touch(place, place, -own))
        tips = [tip for wall in walls if turn(*wall, corner.at) == 0 for tip in wall]
        if own:
            tips = [tip for tip in tips if _in_angle(corner.at, corner.centre, far, tip)]
        if own or along(corner.at, far, corner.centre) < 0:
            touches += [_Touch(place, place, side(a, b, tip)) for tip in tips]
    for wall in walls:
        sides = side(a, b, wall[0]), side(a, b, wall[1])
        places = [along(a, b, tip) for tip, off in zip(wall, sides, strict=True) if not off]
        if len(places) == len(wall):
            if max(places) >= 0 and min(places) <= length:
                touches.append(_Touch(min(places), max(places)))
        elif places and 0 < places[0] < length:
            touches.append(_Touch(places[0], places[0], sum(sides), wall))
    return touches


def _closed(touches: list[_Touch]) -> bool:
    """Whether some run of touches shuts both sides of the line, or is a bare joint."""
    runs: list[list[_Touch]] = []
    reached = 0
    for touch in sorted(touches, key=lambda touch: touch.first):
        if not runs or touch.first > reached:
            runs.append([])
            reached = touch.last
        runs[-1].append(touch)
        reached = max(reached, touch.last)
    return any(
        {-1, 1} <= {touch.side for touch in run}
        or (len(run) > 1 and all(touch.wall for touch in run))
        for run in runs
    )
