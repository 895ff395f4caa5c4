"""A campaign, as the exported file and the browser's store hold it."""

from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import Field, field_serializer, model_validator

from pyrules.campaign.pictures import Image
from pyrules.engine import Json
from pyrules.engine.snapshot import Combat, GameId, Piece
from pyrules.errors import RulesError
from pyrules.grid import SceneData
from pyrules.grid.limits import MAX_COORDINATE, MAX_TOKEN_WIDTH, MAX_TOKENS
from pyrules.grid.models import Coordinate, Extent
from pyrules.model import Id, Model, Name, Number, Whole, distinct

FORMAT = 1

MIGRATIONS: dict[int, Callable[[Json], Json]] = {}
"""Under each older format, the step that turns it into the next."""

Length = Annotated[Number, Field(gt=0, le=MAX_COORDINATE)]


class Picture(Model):
    id: Id
    image: Image


class Backdrop(Model):
    """Where a picture lies under a map, in cell widths from the map's top-left corner."""

    picture: Id
    x: Coordinate = 0
    y: Coordinate = 0
    width: Length
    height: Length


class Portrait(Model):
    """What a token shows: an icon from the table's own set, or one of the campaign's pictures."""

    icon: Id | None = None
    picture: Id | None = None


class TableToken(Portrait, Piece):
    """A token as the table keeps it."""


class Preset(Portrait):
    """A creature that the GM has saved, to make tokens from."""

    id: Id
    game: GameId
    name: Name
    side: Id | None = None
    width: Annotated[Number, Field(gt=0, le=MAX_TOKEN_WIDTH)] = 1
    sheet: Json


class Character(Preset):
    """Someone who carries over between encounters. Their tokens have no sheet of their own."""


class WrittenRule(Model):
    """A house rule's Python source. Keeping it is not running it."""

    name: Id
    game: GameId
    source: str = Field(max_length=100_000)


class Encounter(SceneData):
    """A map, those on it, and the log of what they have done."""

    id: Id
    name: Name
    game: GameId
    size: tuple[Extent, Extent]
    tokens: tuple[TableToken, ...] = Field(default=(), max_length=MAX_TOKENS)
    backdrop: Backdrop | None = None
    scenery: Id | None = None
    """A drawn floor that ships with the table."""
    memory: Json = Field(default_factory=dict)
    combat: Combat | None = None
    cards: list[Json] = Field(default_factory=list)

    @field_serializer("tokens", "walls")
    def _briefly(self, parts: tuple[Model, ...]) -> list[Json]:
        return [part.model_dump(exclude_defaults=True) for part in parts]


class Campaign(Model):
    """Everything that a table keeps."""

    format: Whole
    current: Id
    options: dict[GameId, Json] = Field(default_factory=dict)
    characters: list[Character] = Field(default_factory=list)
    presets: list[Preset] = Field(default_factory=list)
    rules: list[WrittenRule] = Field(default_factory=list, max_length=200)
    encounters: list[Encounter] = Field(min_length=1)
    pictures: list[Picture] = Field(default_factory=list)

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        distinct("characters", (each.id for each in self.characters))
        pictures = distinct("pictures", (each.id for each in self.pictures))
        if self.current not in distinct("encounters", (each.id for each in self.encounters)):
            raise RulesError("current", "invalid")
        games = {character.id: character.game for character in self.characters}
        for n, encounter in enumerate(self.encounters):
            if encounter.backdrop and encounter.backdrop.picture not in pictures:
                raise RulesError(f"encounters.{n}.backdrop.picture", "invalid")
            for m, token in enumerate(encounter.tokens):
                if token.character and games.get(token.character) != encounter.game:
                    raise RulesError(f"encounters.{n}.tokens.{m}.character", "invalid")
        return self


class _Stamp(Model, extra="allow"):
    format: Whole = Field(ge=1)


def brought_up_to_date(data: Any) -> Json:
    """A campaign of any earlier format, in the present one. A later format is refused."""
    if not isinstance(data, dict):
        raise RulesError("file", "object")
    found = _Stamp.parse(data).format
    if found > FORMAT:
        raise RulesError("format", "newer", found=found, limit=FORMAT)
    for older in range(found, FORMAT):
        data = MIGRATIONS[older](data)
    return {**data, "format": FORMAT}
