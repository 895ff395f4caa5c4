"""Every trait that can go into a pool, by name."""

from functools import lru_cache
from typing import get_args

from pyrules.engine import Option, Text, say
from pyrules.nwod.base.sheet import DISCIPLINES, NwodSheet, Trait

_USUAL = get_args(Trait)
_ON_THE_SHEET = ("celerity", "resilience", "blood_potency", "humanity")


def _spelling(name: str) -> str:
    return "_".join(name.casefold().replace("ú", "u").split())


def dots_of(sheet: NwodSheet, trait: str) -> int:
    """The dots of any trait. A Discipline or Merit that the sheet lacks has none."""
    name = _spelling(trait)
    if name in _USUAL:
        return sheet.dots(name)  # type: ignore[arg-type]
    if name == "willpower":
        return sheet.most_willpower
    named = [each.dots for each in sheet.disciplines if _spelling(each.name) == name]
    named += [each.dots for each in sheet.merits if _spelling(each.name) == name]
    return max([*named, getattr(sheet, name) if name in _ON_THE_SHEET else 0])


@lru_cache(maxsize=1024)
def label_of(trait: str) -> Text:
    """A trait's name in the reader's language, or else as it was typed."""
    name = _spelling(trait)
    if name in _USUAL:
        return say(f"nwod.value.{name}")
    if name in {*_ON_THE_SHEET, "willpower"}:
        return say(f"nwod.field.{name}")
    return say(f"nwod.discipline.{name}") if name in DISCIPLINES else say("nwod.typed", words=trait)


def trait_options(sheet: NwodSheet | None) -> list[Option]:
    """The traits that everyone has, and then this sheet's own."""
    names = [*_USUAL, "willpower", "humanity"]
    if sheet:
        names += ["blood_potency"] if sheet.vampire else []
        names += [name for name in ("celerity", "resilience") if getattr(sheet, name)]
        names += [each.name.strip() for each in sheet.disciplines]
        names += [each.name.strip() for each in sheet.merits]
    return [Option(name, label_of(name)) for name in dict.fromkeys(names) if name]
