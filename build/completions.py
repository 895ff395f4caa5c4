"""What the rule editor offers as one types: the reference's names, with their descriptions."""

import inspect
from typing import Any

import docstrings
from pyrules.engine.snapshot import GameId
from pyrules.grid import Token
from pyrules.packs.mistakes import member_class

Entry = dict[str, str]


def of_game(game: GameId) -> dict[str, Any]:
    """`names` are what a rule imports, and `members` what each class has.

    An entry has a `text`, a `detail` if it is called, and a `class` if that is among `members`.
    """
    exported = docstrings.exported("pyrules.packs") | docstrings.exported(f"pyrules.packs.{game}")
    members: dict[str, dict[str, Entry]] = {}

    def describe(cls: type) -> str:
        name = "Token" if issubclass(cls, Token) else cls.__name__
        if name not in members:
            members[name] = {}
            for member in docstrings.members(cls.__mro__, cls):
                entry = {"text": member.text, "detail": member.signature}
                if inner := member_class(cls, member.name):
                    entry["class"] = describe(inner)
                members[name][member.name] = {key: text for key, text in entry.items() if text}
        return name

    names: dict[str, Entry] = {}
    for name, value in exported.items():
        names[name] = {"text": docstrings.about(name, value).partition("\n\n")[0]}
        if inspect.isclass(value):
            names[name]["class"] = describe(value)
        elif inspect.isfunction(value):
            names[name]["detail"] = docstrings.signature(value)
    return {"names": names, "members": members}
