"""What a rule pack may import. See docs/rule-packs.md."""

from pyrules.engine import (
    Action,
    Ask,
    Asking,
    Chart,
    Memory,
    Offer,
    Option,
    Play,
    SceneAction,
    Step,
    Text,
    choose,
    roll,
    say,
)
from pyrules.engine.movement import displace
from pyrules.model import Model
from pyrules.packs.shelf import Pack

__all__ = [
    "Action",
    "Ask",
    "Asking",
    "Chart",
    "Memory",
    "Model",
    "Offer",
    "Option",
    "Pack",
    "Play",
    "SceneAction",
    "Step",
    "Text",
    "choose",
    "displace",
    "roll",
    "say",
]
