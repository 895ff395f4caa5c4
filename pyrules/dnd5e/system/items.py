"""What the system's items are to the rules, which its own types do not quite say."""

import re

from pyrules.dnd5e.tools import TOOLS
from pyrules.engine import Json
from pyrules.model import Model, Name

# The system files these among its trinkets, though each breaks or burns.
_FLASK = re.compile(r"(acid|alchemists-fire|(flask-of-)?holy-water|oil)(-vial|-flask)?")
_PART_OF_THE_BODY = re.compile(r"\b(unarmed|bite|claws?|fist|horns?|tail|talons?)\b")
_MADE_WEAPON = re.compile(
    r"(axe|blade|bow|chain|club|dagger|flail|fork|glaive|hammer|javelin|lance|mace|maul|pike"
    r"|rapier|scimitar|spear|staff|sword|trident|whip)\b"
)
_CONSUMABLES = {"ammo": "ammunition", "potion": "potion", "wand": "other", "rod": "other"}

TOOL_CATEGORIES = {
    "art": TOOLS[TOOLS.index("alchemist") : TOOLS.index("bagpipes")],
    "music": TOOLS[TOOLS.index("bagpipes") : TOOLS.index("card")],
    "game": TOOLS[TOOLS.index("card") :],
    "vehicle": ("air", "land", "space", "water"),
}
"""Proficiency with one of these is proficiency with all that it holds."""


class ItemFacts(Model):
    """An item, as the system files it."""

    type: Name
    subtype: Name = ""
    identifier: Name = ""
    weightless: bool = False
    """It has no weight, no price and no base weapon."""
    monsters: bool = False
    """Whether its owner is a monster."""

    @property
    def kind(self) -> str | None:
        """Its `Gear.kind`; None if the rules have no use for it."""
        if self.type == "equipment":
            return "shield" if self.subtype == "shield" else None
        if self.type != "consumable":
            return {"weapon": "weapon", "loot": "other"}.get(self.type)
        if self.identifier == "healers-kit":
            return "healers_kit"
        if self.subtype == "trinket" and not _FLASK.fullmatch(self.identifier):
            return "consumable"
        is_thrown = self.subtype == "potion" and _FLASK.fullmatch(self.identifier)
        return "flask" if is_thrown else _CONSUMABLES.get(self.subtype, "flask")

    @property
    def is_natural(self) -> bool:
        """Some monsters' bites and spells are filed as ordinary weapons, but weigh nothing."""
        if self.type != "weapon" or self.subtype == "natural":
            return self.type == "weapon"
        if self.monsters:
            return self.weightless and not _MADE_WEAPON.search(self.identifier)
        return self.weightless and bool(_PART_OF_THE_BODY.search(self.identifier))

    def as_gear(self) -> Json:
        """The fields of its `Gear` that are a matter of judgement."""
        return {"kind": self.kind, "natural": self.is_natural}
