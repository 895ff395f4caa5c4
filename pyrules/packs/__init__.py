"""What a rule pack may import. See docs/reference.md."""

from pyrules.engine import (
    Action,
    Ask,
    Asking,
    Chart,
    Die,
    Edited,
    Fields,
    Memory,
    Offer,
    Option,
    Play,
    Rule,
    SceneAction,
    Step,
    Text,
    choose,
    roll,
    say,
)
from pyrules.engine.movement import displace
from pyrules.model import Model
from pyrules.packs.registry import Pack

__all__ = [
    "Action",
    "Ask",
    "Asking",
    "Chart",
    "Die",
    "Edited",
    "Fields",
    "Memory",
    "Model",
    "Offer",
    "Option",
    "Pack",
    "Play",
    "Rule",
    "SceneAction",
    "Step",
    "Text",
    "choose",
    "displace",
    "roll",
    "say",
]
