"""The figures that a menu and the tracker show of a creature."""

from dataclasses import dataclass

from pyrules.engine.actions import SceneAction
from pyrules.engine.text import Json, Text, plain


@dataclass(frozen=True)
class Stat:
    """One figure, such as HP. A game gives its health first."""

    name: str
    """It chooses the icon."""
    label: Text
    value: int | Text
    most: int | None = None
    extra: int = 0
    """Points on top of the value, such as temporary HP."""
    changed_by: type[SceneAction] | None = None
    """The action that takes, in its field `typed`, what is typed over it in the tracker."""

    def to_json(self) -> Json:
        return {
            "name": self.name,
            "label": plain(self.label),
            "value": plain(self.value),
            "most": self.most,
            "extra": self.extra,
        }
