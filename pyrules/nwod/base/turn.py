"""What a creature has done, and has had done to it, this round."""

from typing import Literal

from pydantic import Field

from pyrules.engine import Memory
from pyrules.model import Id

Resistance = Literal["no_willpower", "on_defense", "on_dodge"]


class Turn(Memory):
    key = "nwod_turn"
    lasts = "round"

    acted: bool = False
    willpower: bool = False
    """Its one point has been spent."""
    braced: Resistance = "no_willpower"
    """What it will spend that point on, at the next attack where it counts."""
    surprised: bool = False
    dodging: bool = False
    all_out: bool = False
    exposed: bool = False
    """The Storyteller has denied it Defense for drawing a weapon."""
    attackers: list[Id] = Field(default_factory=list)
    """Those that it has used its Defense against, in order."""
    celerity: bool = False
    dots_on_drawing: int = Field(default=0, ge=0)
    aimed: bool = False
    aim_spoiled: bool = False
    vitae: int = Field(default=0, ge=0)
    """How much it has spent."""
    vitae_on: dict[Id, int] = Field(default_factory=dict)
    """How much of that went on each Attribute."""
