"""The board that a host keeps open, so that a verdict need not be sent the whole scene."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from pyrules.engine import Json, World
from pyrules.engine.board import Board, Snapshot
from pyrules.engine.game import game_named
from pyrules.engine.snapshot import Piece, Viewer
from pyrules.errors import RulesError
from pyrules.grid import Wall
from pyrules.grid.limits import MAX_TOKENS, MAX_WALLS
from pyrules.model import Id, Model

_open: list[Board] = []


def open_board() -> Board:
    """The board as the host last sent it."""
    if not _open:
        raise RulesError("snapshot", "missing")
    return _open[0]


def _board_of(snapshot: Snapshot) -> Board:
    return Board(game_named(snapshot.game), snapshot)


def _measured(snapshot: Snapshot) -> Snapshot:
    """With the way of counting diagonals that the host's ruler or its options choose."""
    game = game_named(snapshot.game)
    rulebook = game.rulebook(snapshot.options)
    rulebook.options_of(game.options)
    alternating = any(verdict(rulebook, snapshot) for _, verdict in rulebook.views("diagonals"))
    if snapshot.ruler:
        alternating = snapshot.ruler == "alternating"
    grid = snapshot.grid.model_copy(update={"alternating": alternating})
    return snapshot.model_copy(update={"grid": grid})


_Snapshot = Annotated[Snapshot, AfterValidator(_measured)]


class Question(Model):
    """A question about the open board, or about a snapshot of its own."""

    snapshot: _Snapshot | None = None
    viewer: Viewer = Field(default_factory=Viewer)

    def world(self) -> World[Any, Any]:
        """A fresh working copy."""
        return World(_board_of(self.snapshot) if self.snapshot else open_board(), self.viewer)


class _Sync(Model):
    setting: _Snapshot | None = None
    """Everything but the tokens and walls."""
    fresh: bool = False
    tokens: list[Piece] = Field(default_factory=list, max_length=MAX_TOKENS)
    tokens_gone: list[Id] = Field(default_factory=list)
    walls: dict[Id, Wall] = Field(default_factory=dict, max_length=MAX_WALLS)
    walls_gone: list[Id] = Field(default_factory=list)


def sync(params: object) -> Json:
    """Bring the open board up to date, or with `fresh` begin a new one."""
    news = _Sync.parse(params)
    board = _board_of(news.setting) if news.fresh and news.setting else open_board()
    tokens = {*board.pieces, *(piece.id for piece in news.tokens)}.difference(news.tokens_gone)
    if len(tokens) > MAX_TOKENS:
        raise RulesError("tokens", "too_long", limit=MAX_TOKENS)
    if news.walls and len({*board.scene.walls, *news.walls} - {*news.walls_gone}) > MAX_WALLS:
        raise RulesError("walls", "too_long", limit=MAX_WALLS)
    if news.setting and not news.fresh:
        board = board.under(game_named(news.setting.game), news.setting)
    for token in news.tokens_gone:
        board.drop(token)
    for piece in news.tokens:
        board.put(piece)
    for key in board.scene.walls.keys() & news.walls_gone:
        board.scene.drop_wall(key)
    for key, wall in news.walls.items():
        board.scene.put_wall(key, wall)
    _open[:] = [board]
    return {}
