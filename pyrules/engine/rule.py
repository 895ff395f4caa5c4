"""A rule: its switch, options, actions, statuses, marks and listeners."""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from inspect import isgeneratorfunction
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from pyrules.engine.actions import Fields, SceneAction
from pyrules.engine.events import After, Before, Event
from pyrules.engine.marks import Mark
from pyrules.engine.requests import Option
from pyrules.engine.snapshot import GameId
from pyrules.engine.text import Text, as_text, say
from pyrules.engine.token_marks import PerToken
from pyrules.engine.yielded import must_be_json
from pyrules.errors import RulesError
from pyrules.model import Model

E = TypeVar("E", bound=Event)
A = TypeVar("A", bound=type[SceneAction])
F = TypeVar("F", bound=type[Fields])
MarkSource = TypeVar("MarkSource", bound=Callable[[Any], Iterable[Mark]])
HintSource = TypeVar("HintSource", bound=Callable[[Any], Iterable[Sequence[float]]])
LineSource = TypeVar("LineSource", bound=Callable[[Any], Iterable[Text | str]])
Query = TypeVar("Query", bound=Callable[[Any, object], Mapping[str, object]])

FIRST = -100
"""The `order` of a listener that must run before the others: `@rule.on(Damaged, order=FIRST)`."""

LAST = 100
"""The `order` of a listener that must see what the others have done."""

View = Literal["marks", "hints", "summary", "sheet_log", "diagonals"]
Group = Literal["attacks", "dying", "checks", "turns", "movement", "characters", "other"]
WRITTEN_PACKAGE = "house_rules"
"""The package in which each rule that a GM has written is a module."""
_PACKAGES_OF_MANY_RULES = ("pyrules", WRITTEN_PACKAGE)


@dataclass
class Record:
    """What a listener of a table's own rule has done since it was loaded, for the editor."""

    runs: int = 0
    last: list[Text] = field(default_factory=list)
    """The listener's modifiers or steps, from the last run that gave any."""
    error: Text | None = None

    def did(self, told: list[Text]) -> None:
        """Note the modifiers or steps of one run."""
        self.last = told or self.last


@dataclass(frozen=True, eq=False)
class Listener:
    """A function that a rule wants called for an event."""

    rule: "Rule"
    event: type[Event]
    hear: Callable[[Any], Any]
    order: int
    part: str | None
    record: Record
    recount: bool = False

    @property
    def line(self) -> int | None:
        """The line of the rule's file at which the function begins."""
        code = getattr(self.hear, "__code__", None)
        return code.co_firstlineno if code and code.co_filename == self.rule.file else None


class ExtraFields(NamedTuple):
    """Fields that a rule adds to the form of an action that belongs to another rule."""

    rule: "Rule"
    actions: tuple[type[SceneAction], ...]
    model: type[Fields]
    order: int


class Rule:
    """A house rule. It has a switch in the settings, and a place on the players' page.

    `id` is the name that it is stored under, and `game` is `"dnd5e"` or `"nwod"`. `name` and `text`
    are what players read. `options` is a `Model` of its settings. `strings` translates its
    sentences: `{"ru": {"High ground": "Высота"}}`.

    `group` is its heading in the House rules form: `"attacks"`, `"dying"`, `"checks"`, `"turns"`,
    `"movement"`, `"characters"` or `"other"`. `replaces` names the parts of the book, or the
    shipped rules, that are not played while it is on. `conflicts` names the rules that it cannot
    go with. `not_in_foundry` is the reason, if Foundry's game system cannot play it.
    """

    def __init__(
        self,
        id: str | None,  # noqa: A002
        game: GameId | None = None,
        *,
        name: str = "",
        text: str = "",
        options: type[Model] | None = None,
        actions: Sequence[type[SceneAction]] = (),
        strings: Mapping[str, Mapping[str, Any]] | None = None,
        group: Group = "other",
        replaces: str | Sequence[str] = (),
        conflicts: str | Sequence[str] = (),
        not_in_foundry: str = "",
    ) -> None:
        if group not in get_args(Group):
            raise ValueError(f"group must be one of {', '.join(get_args(Group))}; not {group!r}")
        if game is not None and game not in get_args(GameId):
            raise ValueError(f"game must be 'dnd5e' or 'nwod', not {game!r}")
        self.id = id
        self.game = game
        self.name = name
        self.text = text
        self.options = options
        self.strings = strings or {}
        self.group = group
        self.replaces = [replaces] if isinstance(replaces, str) else [*replaces]
        self.conflicts = [conflicts] if isinstance(conflicts, str) else [*conflicts]
        self.not_in_foundry = not_in_foundry
        maker = sys._getframe(1)
        self.file, self.module = maker.f_code.co_filename, maker.f_globals.get("__name__", "")
        self.parts: set[str] = set()
        self.actions: list[type[SceneAction]] = []
        self.listeners: list[Listener] = []
        self.extra_fields: list[ExtraFields] = []
        self.statuses: dict[str, str] = {}
        self.queries: dict[str, Callable[[Any, object], Mapping[str, object]]] = {}
        self.views: dict[View, list[Callable[..., Any]]] = {view: [] for view in get_args(View)}
        for action in actions:
            self.action(action)

    @property
    def label(self) -> Text:
        """The rule's name, as a sentence."""
        return say(f"rule.{self.id}.name" if self.id else "core.base_game")

    def defines(self, kind: type) -> bool:
        """Whether a class comes from the rule's own file or, for a rule in a wheel, its package."""
        ours, theirs = (name.partition(".")[0] for name in (self.module, kind.__module__))
        return kind.__module__ == self.module or ours == theirs not in _PACKAGES_OF_MANY_RULES

    def on(
        self, event: type[E], *, order: int = 0, part: str | None = None, recount: bool = False
    ) -> Callable[[Callable[[E], Any]], Callable[[E], Any]]:
        """Have the decorated function called whenever `event` is announced.

        The book's listeners run first, then those of the shipped rules, then those of a table's own
        rules by id. An `order` of `FIRST` or `LAST` takes a listener out of that sequence. `part`
        names the listener, so that another rule can replace it or cancel its modifiers.

        With `recount`, Undo calls the listener again as it adds up later damage and healing, so a
        count that follows from hit points stays right. Such a listener must not roll or ask, and
        sees only the creature's sheet and statuses, and its own rule's memories. This is for D&D's
        `Damaged`, `Fell`, `DeathSaveFailed`, `Died`, `BeingHealed` and `Healed`.
        """
        if not (isinstance(event, type) and issubclass(event, Before | After)):
            raise TypeError("write @rule.on(SomeEvent), with the event to listen to")
        if recount and not getattr(event, "is_recounted", False):
            raise TypeError(f"Undo never announces {event.__name__}, so recount would do nothing")

        def listen(hear: Callable[[E], Any]) -> Callable[[E], Any]:
            if issubclass(event, Before) and isgeneratorfunction(hear):
                raise TypeError(
                    f"{event.__name__} has not happened yet: its listener may modify or refuse, "
                    f"but cannot yield. Listen to {event.then or 'a later event'} instead"
                )
            named = part and self.part(part)
            self.listeners.append(Listener(self, event, hear, order, named, Record(), recount))
            return hear

        return listen

    def part(self, name: str) -> str:
        """Name a part that other rules may replace. `world.plays(name)` is false while one does."""
        self.parts.add(name)
        return name

    def worded(self, option: Option) -> Option:
        """The option, translated if its label is one of this rule's sentences."""
        label = option.label
        if isinstance(label, str) and any(label in each for each in self.strings.values()):
            return replace(option, label=say(label))
        return option

    def action(self, action: A) -> A:
        """Add the decorated action to this rule. Its id is `<rule>.<class name in snake case>`."""
        if self.game and "id" not in vars(action):
            words = re.sub(r"(?<=[^A-Z])(?=[A-Z])", "_", action.__name__).lower()
            action.id = f"{self.id}.{words}"
        if self.id:
            action.rule = self.id
        self.actions.append(action)
        return action

    def fields(self, *actions: type[SceneAction], order: int = 0) -> Callable[[F], F]:
        """Add the decorated `Fields` to the forms of these actions.

        With `order=FIRST`, the added fields come before an action's own.
        """

        def add(model: F) -> F:
            self.extra_fields.append(ExtraFields(self, actions, model, order))
            return model

        return add

    def status(self, name: str) -> str:
        """Name a status of this rule's own, and return its id for `creature.statuses`."""
        status = "_".join(re.findall(r"\w+", f"{self.id} {name}".lower()))
        self.statuses[status] = name
        return status

    def marks(self, source: MarkSource) -> MarkSource:
        """Draw on the map the marks that the decorated function yields. It is given the world."""
        self.views["marks"].append(source)
        return source

    def token_marks(self, source: MarkSource) -> MarkSource:
        """Like `marks`, but the decorated function is called once for each creature."""
        self.marks(PerToken(source))
        return source

    def hints(self, source: HintSource) -> HintSource:
        """Light up cells while a token is dragged.

        The decorated function is given the dragged creature, and returns the cells as `(x, y)`.
        """
        self.views["hints"].append(lambda who: [(float(x), float(y)) for x, y in source(who)])
        return source

    def summary(self, source: LineSource) -> LineSource:
        """Add lines to the head of each creature's menu.

        The decorated function is given the creature, and yields sentences.
        """
        self.views["summary"].append(lambda who: self._sentences(source(who)))
        return source

    def sheet_log(self, source: LineSource) -> LineSource:
        """Add a folded list to each creature's sheet.

        The decorated function is given the creature. It yields a heading, and then the lines.
        """
        self.views["sheet_log"].append(lambda who: [self._sentences(source(who))])
        return source

    def _sentences(self, lines: Iterable[Text | str]) -> list[Text]:
        """The lines as sentences. What a table's own rule gives is checked, to fail in its name."""
        sentences = [*map(as_text, lines)]
        if self.game:
            must_be_json(sentences)
        return sentences

    def alternate_diagonals(self, **while_options: object) -> None:
        """Have every second diagonal step cost two cells while this rule is on.

        With keywords, only while those of the rule's options have those values.
        """

        def is_so(rulebook: Any) -> bool:
            try:
                options = vars(rulebook.options_of(self.options)) if while_options else {}
            except RulesError:
                # Options from before the rule was rewritten must not keep a scene from opening.
                return False
            return all(options[name] == value for name, value in while_options.items())

        if unknown := while_options.keys() - (self.options or Model).model_fields.keys():
            raise ValueError(f"the rule has no option named {min(unknown)}")
        self.views["diagonals"].append(is_so)

    def query(self, name: str) -> Callable[[Query], Query]:
        """Let a host ask the decorated function, which is given the world and raw params."""

        def add(answer: Query) -> Query:
            self.queries[name] = answer
            return answer

        return add


class BookSection(Rule):
    """A named part of the published game. It has a text and options like a rule, but no switch."""
