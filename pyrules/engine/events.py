"""What a game announces, and rules listen to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pyrules.engine.text import Text, as_text

if TYPE_CHECKING:
    from pyrules.engine.world import World


class Event:
    """Something that is about to happen, or has happened."""

    world: "World[Any, Any]"
    """The scene that it happens in."""


@dataclass(frozen=True)
class Modifier:
    """One rule's change to something that is about to happen. Its event says what `kind` means."""

    rule: str | None
    kind: str
    value: Any
    label: Text


class Before(Event):
    """Something about to happen. A listener may modify or refuse it, and must change nothing else.

    Previews, odds and Foundry's hooks all announce it, so a listener runs many times for one roll.
    """

    modifiers: list[Modifier]
    _listening: tuple[str | None, Text]

    def modify(self, kind: str, value: object = None, label: Text | str | None = None) -> None:
        """Add a modifier in the listening rule's name, which is also its label by default."""
        rule, name = self._listening
        self.modifiers.append(Modifier(rule, kind, value, as_text(label or name)))

    def refuse(self, reason: Text | str) -> None:
        """Say why it cannot be done. The GM can overrule this."""
        self.modify("refusal", label=reason)

    def of_kind(self, *kinds: str) -> list[Modifier]:
        """The modifiers of these kinds so far, in the order in which they were added."""
        return [each for each in self.modifiers if each.kind in kinds]

    def latest(self, kind: str, default: Any = None) -> Any:
        """The value of the last modifier of a kind, for those that replace one another."""
        found = self.of_kind(kind)
        return found[-1].value if found else default

    @property
    def refusals(self) -> list[Text]:
        """Every reason that has been given against it."""
        return [each.label for each in self.of_kind("refusal")]


class After(Event):
    """Something that has happened. A listener may roll, ask, offer and change creatures.

    What it yields becomes part of the card, and what it changes is undone with the card.
    """


@dataclass
class Edited(After):
    """A creature's sheet or statuses were changed by hand, or by the game system."""

    creature: Any
    """The game's own `Character`."""
    before: Any
    """Its sheet as it was."""
    gained: Sequence[str]
    """The statuses that it has just been given."""


@dataclass
class Derive(After):
    """A creature has changed, so the states that follow from others must be brought up to date.

    It is announced whatever made the change, an undo included. A listener must not roll or ask,
    and must change nothing when it is called a second time.
    """

    creature: Any
    """The game's own `Character`."""
    before: Any
    """Its sheet when its states were last derived."""
