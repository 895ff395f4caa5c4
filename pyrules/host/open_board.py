"""The boards that a host keeps open, so that a verdict need not be sent the whole scene."""

from collections.abc import Collection
from typing import Annotated, Any, NamedTuple

from pydantic import Field, GetPydanticSchema
from pydantic_core.core_schema import no_info_plain_validator_function

from pyrules import replies
from pyrules.engine import World
from pyrules.engine.board import Board, Snapshot
from pyrules.engine.game import game_named
from pyrules.engine.snapshot import TokenData, Viewer
from pyrules.errors import RulesError
from pyrules.grid import Wall
from pyrules.grid.limits import MAX_TOKENS, MAX_WALLS
from pyrules.host.kept_marks import KeptMarks
from pyrules.model import Id, Model

_MOST_OPEN = 4


class OpenBoard(NamedTuple):
    """A board, the marks that its host has been sent, and the user who is looking at it."""

    board: Board
    marks: KeptMarks
    viewer: Viewer


_open: dict[str, OpenBoard] = {}
"""The open boards by the host's names for them. The most recently used board comes last."""


def open_board() -> OpenBoard:
    """The board that the host last sent or turned to."""
    if not _open:
        raise RulesError("snapshot", "missing")
    return next(reversed(_open.values()))


def _board_of(snapshot: Snapshot) -> Board:
    return Board(game_named(snapshot.game), snapshot)


def _read_snapshot(data: object) -> Snapshot:
    """A snapshot, counting diagonals as the host's ruler or the options say."""
    snapshot = Snapshot.parse(data)
    game = game_named(snapshot.game)
    rulebook = game.rulebook(snapshot.options, has_system=bool(snapshot.system))
    rulebook.options_of(game.options)
    alternating = any(is_so(rulebook) for _, is_so in rulebook.views("diagonals"))
    if snapshot.ruler:
        alternating = snapshot.ruler == "alternating"
    grid = snapshot.grid.model_copy(update={"alternating": alternating})
    return snapshot.model_copy(update={"grid": grid})


# Left to itself, pydantic would build a snapshot's large schema again for each kind of question.
_Snapshot = Annotated[
    Snapshot, GetPydanticSchema(lambda *_: no_info_plain_validator_function(_read_snapshot))
]


class Question(Model):
    """A question about the open board, or about a snapshot of its own."""

    snapshot: _Snapshot | None = None
    viewer: Viewer | None = Field(default_factory=Viewer)
    """None for the viewer that was sent with the board. This saves sending a long list again."""

    def view(self) -> World[Any, Any]:
        """A world for working out what the viewer is shown. It keeps strangers' secrets."""
        return self.world(as_seen=True)

    def world(self, *, as_seen: bool = False) -> World[Any, Any]:
        """A fresh working copy of the board."""
        board = _board_of(self.snapshot) if self.snapshot else open_board().board
        return World(board, self.viewer or open_board().viewer, as_seen=as_seen)


class _Sync(Model):
    board: Id = "board"
    setting: _Snapshot | None = None
    """Everything but the tokens and walls."""
    fresh: bool = False
    viewer: Viewer | None = None
    tokens: list[TokenData] = Field(default_factory=list, max_length=MAX_TOKENS)
    tokens_gone: list[Id] = Field(default_factory=list)
    walls: dict[Id, Wall] = Field(default_factory=dict, max_length=MAX_WALLS)
    walls_gone: list[Id] = Field(default_factory=list)


def sync(params: object) -> replies.Synced:
    """Make a board the open one and update it, or with `fresh` begin it anew.

    Only a few boards are kept. The answer says `closed` if this board must be sent afresh.
    """
    news = _Sync.parse(params)
    known = None if news.fresh else _open.get(news.board)
    if known:
        board = known.board
    elif news.fresh and news.setting:
        board = _board_of(news.setting)
    else:
        return {"closed": True}
    arrivals = {token.id for token in news.tokens}
    _refuse_too_many("tokens", MAX_TOKENS, board.tokens, arrivals, news.tokens_gone)
    _refuse_too_many("walls", MAX_WALLS, board.scene.walls, news.walls, news.walls_gone)
    if known and news.setting:
        board = board.under(game_named(news.setting.game), news.setting)
    marks = known.marks if known and known.board is board else KeptMarks(board)
    _apply(news, board, marks)
    viewer = news.viewer or (known.viewer if known else Viewer(gm=False))
    _open.pop(news.board, None)
    _open[news.board] = OpenBoard(board, marks, viewer)
    if len(_open) > _MOST_OPEN:
        del _open[next(iter(_open))]
    return {}


class _Written(Question):
    tokens: list[Id] = Field(default_factory=list, max_length=MAX_TOKENS)


def check(params: object) -> dict[str, Any]:
    """Refuse a board on which these tokens' sheets cannot be read."""
    asked = _Written.parse(params)
    board = asked.world().board
    for token in board.tokens.keys() & asked.tokens:
        board.sheet(token)
    return {}


def _refuse_too_many(
    field: str, limit: int, held: Collection[str], arrivals: Collection[str], gone: Collection[str]
) -> None:
    if len(held) + len(arrivals) > limit and len({*held, *arrivals}.difference(gone)) > limit:
        raise RulesError(field, "too_long", limit=limit)


def _apply(news: _Sync, board: Board, marks: KeptMarks) -> None:
    for token_id in news.tokens_gone:
        marks.token_changes(token_id)
        board.drop(token_id)
    for token in news.tokens:
        marks.token_changes(token.id)
        board.put(token)
        marks.token_changes(token.id)
    for key in (*news.walls_gone, *news.walls):
        if wall := board.scene.walls.get(key):
            marks.wall_changes(wall)
            board.scene.drop_wall(key)
    for key, wall in news.walls.items():
        board.scene.put_wall(key, wall)
        marks.wall_changes(wall)
