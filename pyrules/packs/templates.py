"""The text that a new rule starts from: a blank, or a copy of an example."""

from collections.abc import Container
from itertools import count

from pyrules.engine import Rule

_BLANK = """\
from pyrules.packs import Rule
from pyrules.packs.{game} import {event}

rule = Rule("{id}", "{game}", name="{name}", text="What the players read about it.")


@rule.on({event})
def change({argument}):
    pass  # For example: {example}
"""
_BLANKS = {
    "dnd5e": {"event": "AttackRoll", "argument": "attack", "example": "attack.add(1)"},
    "nwod": {"event": "BeforeRoll", "argument": "roll", "example": "roll.add_dice(1)"},
}


def blank(game: str, taken: Container[str]) -> str:
    """A rule that does nothing yet."""
    number = _free_number("my_rule", taken, 1)
    names = {"id": f"my_rule_{number}", "name": f"My rule {number}"}
    return _BLANK.format(game=game, **names, **_BLANKS[game])


def copy_of(original: Rule, source: str, taken: Container[str]) -> str:
    """An example's source with a number after its id, and after its name in each language."""
    number = _free_number(str(original.id), taken, 2)
    for end in '".':
        source = source.replace(f'"{original.id}{end}', f'"{original.id}_{number}{end}')
    translated = (strings.get(original.name) for strings in original.strings.values())
    for name in {original.name, *filter(None, translated)}:
        source = source.replace(f'"{name}"', f'"{name} {number}"')
    return source


def _free_number(stem: str, taken: Container[str], first: int) -> int:
    return next(number for number in count(first) if f"{stem}_{number}" not in taken)
