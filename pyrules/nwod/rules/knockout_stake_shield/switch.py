"""The rule that the other modules here add to, and its option."""

from typing import Literal

from pyrules.engine import Rule
from pyrules.model import Model


class KnockoutOptions(Model):
    knockout: Literal["successes", "damage"] = "successes"


rule = Rule("N13", options=KnockoutOptions)
