"""A table's own rules."""

from typing_extensions import TypedDict


class PackStrings(TypedDict):
    """A rule's sentences, by language and key."""

    id: str
    strings: dict[str, dict[str, str]]


class Packs(TypedDict):
    """The rules that have been put in play."""

    packs: list[PackStrings]


class Mistake(TypedDict):
    """What is wrong with a rule's file."""

    line: int | None
    message: str


class FileMistake(Mistake):
    """A mistake, with the name of its file."""

    name: str


class PacksInPlay(Packs):
    """The written rules that are in play, and why the others are not."""

    mistakes: list[FileMistake]


class SoundRule(TypedDict):
    """A file that can be put in play."""

    id: str
    game: str


class FaultyRule(TypedDict):
    """A file that cannot."""

    mistake: Mistake


class RuleSource(TypedDict):
    """The text of a new rule."""

    source: str


class Fingerprint(TypedDict):
    """A digest of a rule's file."""

    fingerprint: str
