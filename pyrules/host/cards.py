"""Checks a stored card for an import."""

from typing import NamedTuple

from pyrules.cards.format import read_card


class _Checked(NamedTuple):
    id: str
    basis: None = None


def check_card(data: object, field: str = "card") -> _Checked:
    """Refuse a card that is damaged, or from a newer version."""
    return _Checked(read_card(data, field).id)
