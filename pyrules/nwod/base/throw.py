"""How a pool of d10s is rolled and counted."""

from collections.abc import Sequence
from typing import NamedTuple

D10 = 10
EXCEPTIONAL = 5
MAX_POOL = 200
_TARGET = 8


class Result(NamedTuple):
    """What a roll came to."""

    successes: int
    """How many dice succeeded, the added ones included."""
    dramatic_failure: bool = False
    """A chance die showed 1."""

    @property
    def exceptional(self) -> bool:
        """Whether there are five successes or more."""
        return self.successes >= EXCEPTIONAL


class Throw(NamedTuple):
    """A pool's size and the terms that it is rolled on. With no dice left it is one chance die."""

    pool: int
    again: int | None = D10
    """The lowest face that adds a die; None if none does."""
    rote: bool = False

    @property
    def dice(self) -> int:
        return max(1, self.pool)

    def succeeds(self, face: int) -> bool:
        return face >= (_TARGET if self.pool > 0 else D10)

    def adds_a_die(self, face: int) -> bool:
        return self.again is not None and face >= (self.again if self.pool > 0 else D10)

    def is_dramatic(self, first: int) -> bool:
        return self.pool <= 0 and first == 1

    def rerolls(self, face: int) -> bool:
        """Whether a rote action rolls this die of the pool once more. A dramatic failure stands."""
        return self.rote and not self.succeeds(face) and not self.is_dramatic(face)

    def faces_needed(self, faces: Sequence[int]) -> int:
        """How many faces the whole roll has, if it begins with these."""
        needed = self.dice + sum(map(self.rerolls, faces[: self.dice]))
        for rolled, face in enumerate(faces):
            if rolled < needed and self.adds_a_die(face):
                needed += 1
        return needed

    def result(self, faces: Sequence[int]) -> Result:
        return Result(sum(map(self.succeeds, faces)), self.is_dramatic(faces[0]))
