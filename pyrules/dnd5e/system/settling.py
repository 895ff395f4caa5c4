"""Settles the system's rolls: lets rules change a roll after the dice and before the message."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, cast

from pyrules import replies
from pyrules.dnd5e.base.character import Character, DndWorld
from pyrules.dnd5e.base.events.timings import BeforeDice
from pyrules.dnd5e.system.advice import Facts, working
from pyrules.dnd5e.system.dice import EvaluatedRoll
from pyrules.engine import Asking, Offer, Play, Step, Text, say
from pyrules.engine.requests import Choice, Request
from pyrules.engine.slots import effects_of
from pyrules.engine.text import plain


class OpenRoll:
    """A roll that rules may still change. Each kind of roll has a subclass."""

    planned: Sequence[BeforeDice]

    def settle(self) -> Play:
        """Play the rules that may change the roll."""
        raise NotImplementedError

    def total(self) -> int | None:
        """The total so far; None if the total is hidden from the roller."""
        raise NotImplementedError

    def result(self) -> replies.RollChanges:
        """The changes that the host must make to the system's roll, as the roll stands now."""
        raise NotImplementedError

    def own_steps(self) -> Iterable[Step]:
        """As in `Facts`."""
        return ()

    def announce(self) -> Play:
        """Tell the rules that the roll is final."""
        yield from ()


class RollFacts(Facts):
    """A roll that the system has begun."""

    def opened(self, actor: Character, rolls: Sequence[EvaluatedRoll]) -> OpenRoll:
        """The roll, with the dice that the system has rolled."""
        raise NotImplementedError


@dataclass
class Settling:
    """Settles a roll. The steps go on the system's message, unless there is something to undo."""

    world: DndWorld
    roll: OpenRoll
    held: list[Step | Offer] = field(default_factory=list)

    def play(self) -> Play:
        """Play the rules. Requests go on to the host, and steps and offers are held back."""
        play, answer = self.roll.settle(), None
        with suppress(StopIteration):
            while True:
                item, answer = play.send(answer), None
                if isinstance(item, Request):
                    answer = yield self._with_the_total(item)
                else:
                    self.held.append(item)

    def _with_the_total(self, request: Request) -> Request:
        """Add the total to a question, since the system has not yet shown the roll."""
        if not isinstance(request, Choice):
            return request
        total, label = self.roll.total(), request.label
        if label.key == "dnd5e.roll.question":
            # The question gives the total already, which the system's blind roll must not do.
            bare = cast("Text", label.args["question"])
            return replace(request, label=bare) if total is None else request
        if total is None:
            return request
        return replace(request, label=say("dnd5e.system.asks", total=total, question=label))

    @property
    def needs_a_card(self) -> bool:
        return any(isinstance(each, Offer) for each in self.held) or bool(effects_of(self.world))

    def reply(self) -> replies.SettledRoll:
        steps = working(self.world, self.roll.planned, self.roll.own_steps())
        told: list[Any] = [] if self.needs_a_card else self.held
        return {**self.roll.result(), "steps": [*steps, *plain(told)]}


def foresee(world: DndWorld, roll: OpenRoll) -> replies.ForeseenRoll:
    """Settle a roll until a rule needs a die or an answer. Discard the world afterwards."""
    settling = Settling(world, roll)
    waits = asks(settling.play())
    settled, faults = settling.reply(), len(world.events.faults())
    follows = waits or does_anything(world, roll.announce())
    tells = follows or settling.needs_a_card or len(world.events.faults()) > faults
    return {"settled": settled, "waits": waits, "tells": tells}


def asks(play: Asking[Any]) -> bool:
    """Run a play up to its first request, and return whether there was a request."""
    try:
        return any(isinstance(each, Request) for each in play)
    finally:
        play.close()


def does_anything(world: DndWorld, play: Iterable[object]) -> bool:
    """Run a play, and return whether the play showed, asked or changed anything."""
    return any(True for _ in play) or bool(effects_of(world))
