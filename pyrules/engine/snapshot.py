"""What a host tells Python about its table."""

from typing import Annotated, Any, Literal

from pydantic import Field

from pyrules.grid import Token
from pyrules.grid.limits import MAX_TOKENS
from pyrules.grid.models import Coordinate
from pyrules.model import Id, Model, Number, Whole

GameId = Literal["dnd5e", "nwod"]
Waypoint = Annotated[list[Coordinate], Field(min_length=2, max_length=3)]
Path = Annotated[list[Waypoint], Field(max_length=1000)]


class TokenData(Token):
    """A token, with whoever it stands for. Sheets and memories are checked when first read."""

    sheet: dict[str, Any] | None = None
    """None for a token that is no creature: a vehicle, a group, a marker."""
    memory: dict[str, Any] = Field(default_factory=dict)
    character: Id | None = None
    """Tokens that share one sheet share this."""
    away: bool = False
    """Not on the map, though rules can still reach its sheet."""
    trail: Path | None = None
    """Where it had been since its turn began. Only cards from earlier releases give this."""
    moved: Annotated[Number, Field(ge=0, le=1e12)] | None = None
    """The distance that it has used this turn, if the host has a ruler of its own."""
    movement: Literal["walk", "fly", "swim", "climb", "burrow"] | None = None
    """The way it is moving, if the host knows."""


class Combatant(Model):
    """A place in the turn order."""

    token: Id
    initiative: Number | None = None


class Combat(Model):
    """The turn order, highest Initiative first. Round 0 is a fight that has not begun."""

    id: Id = "fight"
    round: Annotated[Whole, Field(ge=0, le=1_000_000)] = 1
    current: Id | None = None
    order: list[Combatant] = Field(default_factory=list, max_length=MAX_TOKENS)

    def place_of(self, token: str | None) -> int | None:
        """How many act before this token; None if it is not in the fight."""
        return next((n for n, each in enumerate(self.order) if each.token == token), None)

    def advance(self) -> None:
        """Pass the turn on, into a new round after the last."""
        place = self.place_of(self.current)
        following = 0 if place is None else place + 1
        if following >= len(self.order) or not self.round:
            self.round, following = self.round + 1, 0
        self.current = self.order[following].token if self.order else None

    def leave(self, token: str) -> None:
        """Take a token out, so that nobody loses or repeats a turn."""
        if self.current == token:
            self.advance()
        self.order = [each for each in self.order if each.token != token]
        if not self.order:
            self.current = None


class Viewer(Model):
    """Who is asking. Nothing in an answer betrays a token that they cannot see."""

    gm: bool = True
    owns: frozenset[Id] = frozenset()
    unseen: frozenset[Id] = frozenset()

    def sees(self, token: Token) -> bool:
        """Whether the token is on their screen."""
        return self.controls(token) or not (token.hidden or token.id in self.unseen)

    def controls(self, token: Token) -> bool:
        """Whether they may act for the token and read its sheet."""
        return self.gm or token.id in self.owns
