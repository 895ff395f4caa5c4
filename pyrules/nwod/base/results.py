"""The arithmetic of wounds. An action does it once, and Undo does it again for later cards."""

from pyrules.engine import Play, derive
from pyrules.engine.results import Result, WithAnItem, note
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.gear import Count
from pyrules.nwod.base.sheet import Boxes, Wounds
from pyrules.nwod.base.wounds import Damage, fitted, wound


class _OnTheTrack(Result):
    vitals = ("wounds",)
    states = ("dead", "dying", "torpor", "unconscious")
    limits = ("health", "attributes", "size", "vampire")

    bashing: Count = 0
    lethal: Count = 0
    aggravated: Count = 0
    boxes: Boxes | None = None
    """The length of the track at the time."""

    def track_after(self, boxes: int, marked: Damage) -> Damage:
        raise NotImplementedError

    def add_to(self, who: Character) -> None:
        boxes = self.boxes or who.sheet.boxes
        marked = fitted(boxes, who.sheet.wounds.as_damage())
        who.sheet.wounds = Wounds.of(self.track_after(boxes, marked))

    def add_again(self, who: Character) -> Play:
        had = who.sheet.wounds
        self.add_to(who)
        fullest = max(had.as_damage().total, who.sheet.wounds.as_damage().total)
        if had != who.sheet.wounds and fullest >= (self.boxes or who.sheet.boxes):
            yield from derive(who, who.sheet.model_copy(update={"wounds": had}))


class Wounded(_OnTheTrack):
    """Damage, after all protection."""

    kind = "nwod.wounds"

    def track_after(self, boxes: int, marked: Damage) -> Damage:
        return wound(boxes, marked, Damage(self.bashing, self.lethal, self.aggravated))


class Mended(_OnTheTrack):
    """Healing of up to so many wounds of each type."""

    kind = "nwod.healing"

    def track_after(self, boxes: int, marked: Damage) -> Damage:
        points = self.bashing, self.lethal, self.aggravated
        return Damage(*(max(0, had - gone) for had, gone in zip(marked, points, strict=True)))


class Wielded(WithAnItem):
    """A weapon was used, and was therefore in hand. With `keeping`, so were the other weapons."""

    kind = "nwod.wielded"

    keeping: bool = False

    def add_again(self, who: Character) -> Play:
        weapon = next((each for each in who.weapons if each.id == self.item), None)
        if weapon and not weapon.equipped:
            for other in who.in_hand:
                other.equipped = self.keeping
            weapon.equipped = True
        yield from ()


def mark_wounds(who: Character, damage: Damage) -> None:
    """Mark damage on a character's track."""
    _apply(who, Wounded(**damage._asdict(), boxes=who.sheet.boxes))


def clear_wounds(who: Character, most: Damage) -> Damage:
    """Take up to so many wounds of each type off a character's track, and give those taken off."""
    healed = Damage(*map(min, who.sheet.marked, most))
    _apply(who, Mended(**most._asdict(), boxes=who.sheet.boxes))
    return healed


def _apply(who: Character, result: _OnTheTrack) -> None:
    note(who, result)
    result.add_to(who)
