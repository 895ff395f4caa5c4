"""Traits: Defense and Initiative follow from the Attributes, unless the sheet gives them."""

from typing import Any, Literal

from pyrules.engine import Rule
from pyrules.engine.rulebook import Rulebook
from pyrules.model import Model
from pyrules.nwod.base.character import DerivedTrait


class TraitOptions(Model):
    defense: Literal["1e", "2e"] = "1e"
    diagonal_steps: Literal["alternating", "equal"] = "alternating"


rule = Rule("N2", options=TraitOptions)


@rule.on(DerivedTrait)
def formulas(asked: DerivedTrait) -> None:
    sheet = asked.character.sheet
    if asked.trait == "initiative":
        asked.derive(sheet.attributes.dexterity + sheet.attributes.composure)
    elif asked.trait == "defense":
        with_athletics = asked.world.options_of(TraitOptions).defense == "2e"
        lower = min(sheet.attributes.dexterity, sheet.attributes.wits)
        asked.derive(lower + sheet.skills.athletics if with_athletics else lower)


@rule.diagonals
def every_second_diagonal_is_double(rulebook: Rulebook, _snapshot: Any) -> bool:
    return rulebook.options_of(TraitOptions).diagonal_steps == "alternating"
