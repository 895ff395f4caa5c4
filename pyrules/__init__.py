"""A table's house rules for D&D 5e and the New World of Darkness."""

from pyrules.api import call
from pyrules.errors import RulesError

__all__ = ["RulesError", "call"]
