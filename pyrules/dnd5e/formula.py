"""A sum of dice and numbers, such as `1d8+4+3d6`."""

import re
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator

from pyrules.errors import RulesError
from pyrules.model import Name

_DICE = r"([0-9]{0,2})[dкд](100|[1-9][0-9]?)"
_TERM = rf"([-+])(?:{_DICE}|([0-9]{{1,4}}))"
_MAX_TERMS = 20


class Term(NamedTuple):
    """Dice of one size. `sign` is -1 for those that are taken away."""

    dice: int
    sides: int
    sign: int = 1


class Formula(NamedTuple):
    """Some dice, and a number to add to them."""

    terms: tuple[Term, ...]
    bonus: int

    @classmethod
    def read(cls, text: str) -> "Formula":
        """Russian `2к6` will do as well."""
        typed = re.sub(r"[−–]", "-", "".join(text.lower().split())).replace("%", "100")
        typed = typed if typed.startswith(("+", "-")) else f"+{typed}"
        if not re.fullmatch(rf"(?:{_TERM}){{1,{_MAX_TERMS}}}", typed):
            raise RulesError("", "formula")
        terms, bonus = [], 0
        for sign, dice, sides, number in re.findall(_TERM, typed):
            if number:
                bonus += int(sign + number)
            else:
                terms.append(Term(int(dice or 1), int(sides), int(f"{sign}1")))
        return cls(tuple(terms), bonus)

    @property
    def highest_roll(self) -> int:
        """The most that the dice which are added can show, without the bonus."""
        return sum(term.dice * term.sides for term in self.terms if term.sign > 0)

    def with_dice_times(self, times: int) -> "Formula":
        """With the dice that are added rolled that many times over."""
        terms = (t._replace(dice=t.dice * times) if t.sign > 0 else t for t in self.terms)
        return self._replace(terms=tuple(terms))

    def __str__(self) -> str:
        dice = (f"{term.sign * term.dice:+}d{term.sides}" for term in self.terms)
        bonus = f"{self.bonus:+}" if self.bonus or not self.terms else ""
        return ("".join(dice) + bonus).removeprefix("+")


def _readable(text: str) -> str:
    Formula.read(text)
    return text


def _readable_or_blank(text: str) -> str:
    return _readable(text) if text.strip() else ""


def _as_typed(value: object) -> object:
    """A number will do. `1d6 4` lacks its sign, and is no 1d64."""
    if isinstance(value, str) and re.search(r"\d\s+\d", value):
        raise RulesError("", "formula")
    return str(value) if type(value) is int else value


def _able_to_exceed_zero(text: str) -> str:
    formula = Formula.read(text)
    if formula.highest_roll + formula.bonus <= 0:
        raise RulesError("", "above", limit=0)
    return text


FormulaText = Annotated[Name, AfterValidator(_readable)]
OptionalFormulaText = Annotated[Name, AfterValidator(_readable_or_blank)]
TypedFormulaText = Annotated[FormulaText, BeforeValidator(_as_typed)]
"""A formula on an action's form."""
OptionalTypedFormulaText = Annotated[OptionalFormulaText, BeforeValidator(_as_typed)]
AmountText = Annotated[TypedFormulaText, AfterValidator(_able_to_exceed_zero)]
"""Points of damage or healing."""
