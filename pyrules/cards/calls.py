"""The referee's calls, by name. They serve the shim and are not public."""

from collections import defaultdict, deque
from collections.abc import Generator
from itertools import count

from pyrules.cards.commands import Annotate, Command, Context, Play, Release, Stopped, TakeOffer
from pyrules.cards.correcting import Edit, Resume, Undo
from pyrules.cards.editing import board_then, corrections
from pyrules.cards.ledger import Ledger
from pyrules.cards.recording import Working
from pyrules.cards.upgrading import read_card
from pyrules.engine import Answer, Json
from pyrules.engine.slots import snapshot_after
from pyrules.errors import RulesError
from pyrules.host.open_board import Question, open_board
from pyrules.model import Id, Model
from pyrules.replies import CommandResult, PastScene

_COMMANDS: dict[str, type[Command]] = {
    "play": Play,
    "take": TakeOffer,
    "decline": TakeOffer,
    "release": Release,
    "annotate": Annotate,
    "undo": Undo,
    "edit": Edit,
    "resume": Resume,
}
_MOST_WAITING = 8


class _Run:
    """A command under way. It goes on from where it waits, as long as the scene is the same."""

    def __init__(self, context: Context, command: Command) -> None:
        self._context, self._command, self._number = context, command, next(_numbers)
        self._working, self.began_on = self._work(), self.scene()
        self._replies: dict[str, deque[Answer | None]] = defaultdict(deque)
        for reply in context.replies:
            self._replies[reply.key].append(reply.answer)

    def scene(self) -> object:
        board = self._context.board if self._context.snapshot else open_board().board
        return board, board.setting, board.scene.edits

    def go_on(self, answer: Answer | None) -> CommandResult:
        try:
            request = self._working.send(answer)
            while known := self._replies[request["key"]]:
                request = self._working.send(known.popleft())
        except Stopped as stopped:
            return stopped.reply
        except StopIteration as end:
            # The others may be about the very card or values that this one changes.
            _waiting.clear()
            result: CommandResult = end.value
            return result
        _waiting[self._number] = self
        if len(_waiting) > _MOST_WAITING:
            del _waiting[next(iter(_waiting))]
        if isinstance(self._command, Play):
            return {"request": request, "run": self._number, "params": self._command.params}
        return {"request": request, "run": self._number}

    def _work(self) -> Working[CommandResult]:
        result = self._command.run(self._context)
        return (yield from result) if isinstance(result, Generator) else result


_waiting: dict[int, _Run] = {}
_numbers = count(1)


def command(params: object) -> CommandResult:
    """Work out one of a user's commands. Nothing is changed: the host writes what comes of it."""
    context = Context.parse(params)
    if kind := _COMMANDS.get(str(context.command.get("type"))):
        return _Run(context, kind.parse(context.command)).go_on(None)
    return {"notice": "ui.notice.not_allowed"}


class _Answered(Model):
    run: int
    answer: Answer | None = None


def answer(params: object) -> CommandResult:
    """Answer the request that a command waits at, and go on with it."""
    asked = _Answered.parse(params)
    run = _waiting.pop(asked.run, None)
    return run.go_on(asked.answer) if run and run.scene() == run.began_on else {"stale": True}


class _Past(Question):
    card: Id
    cards: list[Json]


def scene_then(params: object) -> PastScene:
    """The snapshot on which an edit would play a card, for its form."""
    asked = _Past.parse(params)
    card = next((read_card(each) for each in asked.cards if each.get("id") == asked.card), None)
    if not card or card.undone or card.corrects:
        raise RulesError("card", "missing")
    ledger = Ledger(asked.world().board, asked.cards, card, card.plays[0].at)
    board = board_then(ledger, ledger.first, card.plays[0], card.plays[0].params)
    snapshot = snapshot_after(board, corrections(board, ledger, ledger.first, {}))
    return {"snapshot": snapshot.model_dump(mode="json", by_alias=True, exclude_defaults=True)}


CALLS = {"cards.command": command, "cards.answer": answer, "cards.scene_then": scene_then}
