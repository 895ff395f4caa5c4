"""The calls behind the rule editor, and the written rules that are in play."""

from hashlib import sha256
from typing import Annotated

from pydantic import Field

from pyrules import replies
from pyrules.engine import Rule
from pyrules.engine.game import game_named
from pyrules.engine.rulebook import INSTALLED
from pyrules.engine.snapshot import GameId
from pyrules.errors import RulesError
from pyrules.model import Id, Model
from pyrules.packs import registry, templates
from pyrules.packs.mistakes import Mistake
from pyrules.packs.source import read_rule
from pyrules.packs.wording import strings_of

Source = Annotated[str, Field(max_length=100_000)]

_in_play: dict[str, Rule] = {}
"""The written rules that are installed, by their source."""


class _Text(Model):
    source: Source


class _File(_Text):
    name: Id


class _Files(Model):
    files: list[_File] = Field(max_length=200)


def check(params: object) -> replies.SoundRule | replies.FaultyRule:
    """Run a file without putting it in play, and give its rule's id and game, or its mistake."""
    try:
        rule = _read(_Text.parse(params).source)
    except Mistake as mistake:
        return {"mistake": _told(mistake)}
    return {"id": str(rule.id), "game": str(rule.game)}


def play(params: object) -> replies.PacksInPlay:
    """Have just these files in play. One with a mistake is named and left out."""
    files = _Files.parse(params).files
    for source in _in_play.keys() - {file.source for file in files}:
        registry.uninstall(_in_play.pop(source))
    mistakes: list[replies.FileMistake] = []
    for file in (file for file in files if file.source not in _in_play):
        try:
            _in_play[file.source] = _read(file.source)
            registry.install(_in_play[file.source])
        except Mistake as mistake:
            mistakes.append({"name": file.name, **_told(mistake)})
    packs = [strings_of(rule) for rule in _in_play.values()]
    return {"packs": packs, "mistakes": mistakes}


def load_file(params: object) -> replies.Packs:
    """Install a `.py` file as a pack, as a wheel would be."""
    file = _File.parse(params)
    try:
        rule = read_rule(file.source)
    except Mistake as mistake:
        reason = mistake.with_line()
        raise RulesError("pack", "pack_failed", name=file.name, reason=reason) from mistake
    registry.install(rule)
    return {"packs": [strings_of(rule)]}


def _read(source: str) -> Rule:
    rule = read_rule(source)
    holder = INSTALLED.get(str(rule.id))
    if holder and holder not in _in_play.values():
        raise Mistake(f"A rule pack already has the id {rule.id!r}. Choose another.")
    return rule


def _told(mistake: Mistake) -> replies.Mistake:
    return {"line": mistake.line, "message": str(mistake)}


def fingerprint(params: object) -> replies.Fingerprint:
    """A digest of a file, by which a browser remembers that its user agreed to run it."""
    return {"fingerprint": sha256(_Text.parse(params).source.encode()).hexdigest()}


class _Example(_Text):
    id: Id


class _Start(Model):
    game: GameId
    example: _Example | None = None
    taken: list[Id] = Field(default_factory=list)
    """The ids of written rules, in play or not."""


def start(params: object) -> replies.RuleSource:
    """The text of a new rule, with an id of its own: a blank one, or a copy of an example."""
    asked = _Start.parse(params)
    taken = {*asked.taken, *INSTALLED}
    if asked.example is None:
        return {"source": templates.blank(asked.game, taken)}
    original = next(rule for rule in game_named(asked.game).variants if rule.id == asked.example.id)
    return {"source": templates.copy_of(original, asked.example.source, taken)}
