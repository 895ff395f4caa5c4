"""Calls the rules that listen to an event. One that fails is named and skipped."""

import json
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from traceback import walk_tb
from typing import TYPE_CHECKING, Any, TypeVar

from pyrules.engine.actions import Offer
from pyrules.engine.checkpoint import Checkpoint
from pyrules.engine.events import After, Before
from pyrules.engine.requests import Play, Request
from pyrules.engine.rule import Listener, Rule, View
from pyrules.engine.text import Step, Text, as_text
from pyrules.errors import RulesError

if TYPE_CHECKING:
    from pyrules.engine.world import World

B = TypeVar("B", bound=Before)

_MAX_NESTING = 8


class Dispatcher:
    """Announces events in one world, and keeps what went wrong for the card."""

    def __init__(self, world: "World[Any, Any]") -> None:
        self._world = world
        self._nesting = 0
        self._faults: dict[Rule, str] = {}

    def before(self, event: B) -> B:
        """The event, with every listener's modifiers on it."""
        event.world, event.modifiers = self._world, []
        for listener in self._world.rulebook.listeners(type(event)):
            so_far = len(event.modifiers)
            event._listening = listener.rule.id, listener.rule.label
            try:
                with self._nested():
                    listener.hear(event)
            except Exception as fault:  # noqa: BLE001 (a table's own code may raise anything)
                self._note(listener.rule, fault)
                del event.modifiers[so_far:]
        return event

    def after(self, event: After) -> Play:
        """Play every listener in turn. One that fails leaves the world as it found it."""
        event.world = self._world
        for listener in self._world.rulebook.listeners(type(event)):
            checkpoint = Checkpoint(self._world) if self._is_installed(listener.rule) else None
            try:
                with self._nested():
                    yield from self._play(listener, event)
            except Exception as fault:  # noqa: BLE001
                self._note(listener.rule, fault)
                if checkpoint:
                    checkpoint.restore()

    def gather(self, view: View, subject: object) -> list[Any]:
        """All that the rules want shown of the world or a creature."""
        found: list[Any] = []
        for rule, source in self._world.rulebook.views(view):
            try:
                found += list(source(subject))
            except RulesError:
                # One unreadable sheet must not blank the map; its own menu says what is wrong.
                continue
            except Exception as fault:  # noqa: BLE001
                self._note(rule, fault)
        return found

    def faults(self) -> list[Step]:
        """A step for each rule that has failed."""
        return [
            Step(rule.id, "core.rule_failed", tone="bad", name=rule.label, reason=reason)
            for rule, reason in self._faults.items()
        ]

    def _play(self, listener: Listener, event: After) -> Play:
        """Play one listener.

        Its steps wait until it ends or asks, so that a failure leaves none.
        """
        told: Iterable[Any] = listener.hear(event) or ()
        play = _each([told] if isinstance(told, Step | Offer | Text | str) else told)
        held: list[Step | Offer] = []
        answer = None
        while True:
            try:
                item = play.send(answer)
            except StopIteration:
                break
            answer = None
            if isinstance(item, Request):
                yield from held
                held = []
                answer = yield item
            else:
                held.append(_for_the_card(listener.rule, item))
        if self._is_installed(listener.rule):
            self._check(held)
        yield from held

    def _check(self, told: list[Step | Offer]) -> None:
        """Raise an error for what a host could not store, while only the rule is lost by it."""
        json.dumps([each.to_json() for each in told], allow_nan=False)
        for creature in self._world.met.values():
            creature.check()

    def _is_installed(self, rule: Rule) -> bool:
        return rule in self._world.rulebook.installed

    @contextmanager
    def _nested(self) -> Iterator[None]:
        if self._nesting >= _MAX_NESTING:
            raise RecursionError("it sets itself off again without end")
        self._nesting += 1
        try:
            yield
        finally:
            self._nesting -= 1

    def _note(self, rule: Rule, fault: Exception) -> None:
        if not self._is_installed(rule):
            # In a shipped rule this is bad input, and the user must be told of it as such.
            if isinstance(fault, RulesError | RecursionError):
                raise fault
            warnings.warn(f"the rule {rule.id} failed: {fault!r}", stacklevel=1)
        self._faults.setdefault(rule, _reason(fault))


def _reason(fault: Exception) -> str:
    """What went wrong, with the line if it was in a rule written in the editor."""
    frames = walk_tb(fault.__traceback__)
    lines = [n for frame, n in frames if frame.f_code.co_filename.startswith("house_rules.")]
    return f"{type(fault).__name__}: {fault}"[:300] + (f" (line {lines[-1]})" if lines else "")


def _each(told: Iterable[Any]) -> Play:
    yield from told


def _for_the_card(rule: Rule, item: object) -> Step | Offer:
    if isinstance(item, Step | Offer):
        return item
    if isinstance(item, Text | str):
        return Step.of(rule.id, as_text(item))
    raise TypeError(f"cannot put a {type(item).__name__} on a card; is `yield from` missing?")
