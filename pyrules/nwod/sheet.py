"""As much of a World of Darkness sheet as the house rules read. Lengths are in yards."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from pyrules.engine import MAX_ITEMS, Item, Sheet
from pyrules.model import Model, Name, Number, Whole
from pyrules.nwod.armor import VEST, Armor
from pyrules.nwod.locations import Location, WeaponKind
from pyrules.nwod.wounds import Damage

# fmt: off
Attribute = Literal[
    "intelligence", "wits", "resolve",
    "strength", "dexterity", "stamina",
    "presence", "manipulation", "composure",
]
MentalSkill = Literal[
    "academics", "computer", "crafts", "investigation", "medicine", "occult", "politics", "science",
]
Skill = Literal[
    MentalSkill,
    "athletics", "brawl", "drive", "firearms", "larceny", "stealth", "survival", "weaponry",
    "animal_ken", "empathy", "expression", "intimidation", "persuasion", "socialize", "streetwise",
    "subterfuge",
]
# fmt: on
Trait = Literal[Attribute, Skill]
ATTRIBUTES, MENTAL_SKILLS = frozenset(get_args(Attribute)), frozenset(get_args(MentalSkill))

Dots = Annotated[Whole, Field(ge=0, le=30)]
Rating = Annotated[Whole, Field(ge=0, le=99)]
Bonus = Annotated[Whole, Field(ge=-99, le=99)]
Count = Annotated[Whole, Field(ge=0, le=1_000_000)]
Boxes = Annotated[Whole, Field(ge=1, le=200)]
Again = Annotated[Whole, Field(ge=8, le=10)]
Yards = Annotated[Number, Field(ge=0, le=100_000)]


def _readable(text: str) -> str:
    if text.strip():
        Armor.read(text)
    return text.strip()


class Gear(Item):
    """A weapon is in hand, and armour is worn, while it is `equipped`."""

    kind: Literal[WeaponKind, "armor", "other"] = "blunt"
    damage: Rating = 0
    piercing: Rating = 0
    aggravated: bool = False
    size: Dots = 1
    initiative: Bonus = 0
    short_range: Yards = 0
    """0 where the range is not known: it then gives no penalty."""
    medium_range: Yards | None = None
    """Left empty, twice the short range."""
    long_range: Yards | None = None
    """Left empty, twice the medium range."""
    ammunition: Count | None = None
    """The rounds in it now. Left empty, they are not counted."""
    capacity: Count | None = None
    automatic: bool = False
    thrown: bool = False
    wooden: bool = False
    """A stake, or a bow with wooden arrows."""
    entangling: bool = False
    """A rope, chain or whip."""
    armor: Annotated[Name, AfterValidator(_readable)] = ""
    """As in `4/2/-1,0`."""
    covers: list[Location] = Field(default_factory=lambda: [*VEST], max_length=20)

    @property
    def is_weapon(self) -> bool:
        return self.kind not in {"armor", "other"} and self.quantity > 0

    @property
    def shoots(self) -> bool:
        return self.kind in {"firearm", "bow"}

    @property
    def is_loaded(self) -> bool:
        return not self.shoots or self.ammunition != 0

    def use_rounds(self, rounds: int) -> None:
        if self.shoots and self.ammunition is not None:
            self.ammunition = max(0, self.ammunition - rounds)

    @property
    def ranges(self) -> tuple[float, float, float]:
        medium = self.medium_range or 2 * self.short_range
        return self.short_range, medium, self.long_range or 2 * medium


class Attributes(Model):
    intelligence: Dots = 2
    wits: Dots = 2
    resolve: Dots = 2
    strength: Dots = 2
    dexterity: Dots = 2
    stamina: Dots = 2
    presence: Dots = 2
    manipulation: Dots = 2
    composure: Dots = 2


class Skills(Model):
    academics: Dots = 0
    computer: Dots = 0
    crafts: Dots = 0
    investigation: Dots = 0
    medicine: Dots = 0
    occult: Dots = 0
    politics: Dots = 0
    science: Dots = 0
    athletics: Dots = 0
    brawl: Dots = 0
    drive: Dots = 0
    firearms: Dots = 0
    larceny: Dots = 0
    stealth: Dots = 0
    survival: Dots = 0
    weaponry: Dots = 0
    animal_ken: Dots = 0
    empathy: Dots = 0
    expression: Dots = 0
    intimidation: Dots = 0
    persuasion: Dots = 0
    socialize: Dots = 0
    streetwise: Dots = 0
    subterfuge: Dots = 0


class Wounds(Model):
    """Boxes marked."""

    bashing: Count = 0
    lethal: Count = 0
    aggravated: Count = 0

    @classmethod
    def of(cls, damage: Damage) -> "Wounds":
        return cls(**damage._asdict())

    def as_damage(self) -> Damage:
        return Damage(self.bashing, self.lethal, self.aggravated)


class NwodSheet(Sheet):
    vampire: bool = False
    willpower: Rating = 4
    """The points left, as is `vitae`."""
    vitae: Rating = 0
    celerity: Dots = 0
    resilience: Dots = 0
    resilience_on: bool = True
    quick_draw: bool = False
    dodge_skill: Literal["athletics", "brawl", "weaponry"] = "athletics"
    initiative_bonus: Bonus = 0
    """From Merits."""
    size: Dots = 5
    health: Boxes | None = None
    """Left empty, this and the next three are worked out from the traits."""
    defense: Rating | None = None
    initiative: Rating | None = None
    speed: Rating | None = None
    wounds: Wounds = Field(default_factory=Wounds)
    attributes: Attributes = Field(default_factory=Attributes)
    skills: Skills = Field(default_factory=Skills)
    items: list[Gear] = Field(default_factory=list, max_length=MAX_ITEMS)

    def dots(self, trait: Trait) -> int:
        return int(getattr(self.attributes if trait in ATTRIBUTES else self.skills, trait))

    def item(self, item: str | None) -> Gear | None:
        return next((each for each in self.items if each.id == item), None)
