"""The kinds of `Memory` that last for a round or for a scene."""

from pydantic import Field

from pyrules.engine import Memory
from pyrules.engine.text import Text, as_text
from pyrules.model import Id, Name


class RoundMemory(Memory):
    """A character's `Memory` for this round. Outside a fight it lasts for one action."""

    lasts = "round"


class SceneMemory(Memory):
    """A `Memory` that is kept until the scene ends: with its fight, or by **New scene**."""


# These two are only for subclassing, and each subclass must get a key of its own.
for _kind in (RoundMemory, SceneMemory):
    Memory.kinds.remove(_kind)
    del _kind.key


class Turn(RoundMemory):
    """What a character has done this round."""

    key = "nwod_turn"

    acted: bool = False
    """Whether the character has used the round's action."""
    attackers: list[Id] = Field(default_factory=list)
    """The attacker's id for each attack against which the character has used Defense, in order."""
    defense_given_up: list[Name] = Field(default_factory=list)
    """Each reason that was passed to `give_up_defense`. With any, the character has no Defense."""


def key_of(words: Text | str) -> str:
    """A sentence as a memory stores it. `say` makes the sentence again."""
    sentence = as_text(words)
    if sentence.args:
        raise ValueError(f"this sentence is stored, so it can have no placeholders: {sentence.key}")
    return sentence.key
