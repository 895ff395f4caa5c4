"""As much of a World of Darkness sheet as the house rules read. Lengths are in yards."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from pyrules.engine import MAX_ITEMS, Item, Sheet, say
from pyrules.model import HIDDEN, Model, Name, Number, Whole
from pyrules.nwod.base.armor import VEST, Armor
from pyrules.nwod.base.locations import Location, WeaponKind
from pyrules.nwod.base.wounds import Damage, fitted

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

MAX_TRAITS = 200
DISCIPLINES = {
    "animalism": "Animalism",
    "auspex": "Auspex",
    "cruac": "Crúac",
    "dominate": "Dominate",
    "majesty": "Majesty",
    "nightmare": "Nightmare",
    "obfuscate": "Obfuscate",
    "protean": "Protean",
    "theban_sorcery": "Theban Sorcery",
    "vigor": "Vigor",
}
"""Those that are translated for each reader, with the names that a sheet stores."""


def _look(**hints: object) -> Any:
    """Tells the sheet's editor how to draw a field."""
    extra: dict[str, Any] = {"look": hints}
    return Field(json_schema_extra=extra)


def _under(heading: str, **hints: object) -> Any:
    """Tells the sheet's editor to begin a new part of the sheet at a field."""
    return _look(heading=say(f"nwod.heading.{heading}").to_json(), **hints)


_Five = Annotated[Dots, _look(dots=5)]
_Ten = Annotated[Dots, _look(dots=10)]
_Mental = Annotated[Dots, _look(dots=5, column="mental")]
_Physical = Annotated[Dots, _look(dots=5, column="physical")]
_Social = Annotated[Dots, _look(dots=5, column="social")]

_WEAPONS = _look(kinds=[*get_args(WeaponKind)])
_AT_RANGE = _look(kinds=["blunt", "blade", "firearm", "bow"])
_IN_MELEE = _look(kinds=["blunt", "blade"])
_SHOOTERS = _look(kinds=["firearm", "bow"])
_ARMOR = _look(kinds=["armor"])


def _readable(text: str) -> str:
    if text.strip():
        Armor.read(text)
    return text.strip()


class Gear(Item):
    """A weapon, armour or other gear. It is in hand, or worn, while it is `equipped`."""

    kind: Literal[WeaponKind, "armor", "other"] = "blunt"
    """`unarmed`, `blunt`, `blade`, `firearm`, `bow`, `armor` or `other`."""
    damage: Annotated[Rating, _WEAPONS] = 0
    """Its damage rating."""
    piercing: Annotated[Rating, _WEAPONS] = 0
    """Its armour piercing."""
    aggravated: Annotated[bool, _WEAPONS] = False
    """Whether it deals aggravated damage."""
    size: Annotated[Dots, _WEAPONS] = 1
    """Its Size."""
    initiative: Annotated[Bonus, _WEAPONS] = 0
    """What it adds to Initiative while in hand."""
    short_range: Annotated[Yards, _AT_RANGE] = 0
    """0 where the range is not known: it then gives no penalty."""
    medium_range: Annotated[Yards | None, _SHOOTERS] = None
    """Left empty, twice the short range."""
    long_range: Annotated[Yards | None, _SHOOTERS] = None
    """Left empty, twice the medium range."""
    ammunition: Annotated[Count | None, _SHOOTERS] = None
    """The rounds in it now. Left empty, they are not counted."""
    capacity: Annotated[Count | None, _SHOOTERS] = None
    """The rounds in it when full."""
    automatic: Annotated[bool, _look(kinds=["firearm"])] = False
    """Whether it fires bursts."""
    thrown: Annotated[bool, _IN_MELEE] = False
    """Whether it can be thrown."""
    wooden: Annotated[bool, _look(kinds=["blade", "bow"])] = False
    """A stake, or a bow with wooden arrows."""
    entangling: Annotated[bool, _IN_MELEE] = False
    """A rope, chain or whip."""
    armor: Annotated[Name, AfterValidator(_readable), _ARMOR] = ""
    """As in `4/2/-1,0`."""
    covers: Annotated[list[Location], _ARMOR] = Field(
        default_factory=lambda: [*VEST], max_length=20
    )
    """The locations that it protects."""

    @model_validator(mode="after")
    def _armor_is_no_club(self) -> Self:
        """Read an item with armour ratings and nothing of a weapon's as armour."""
        if self.armor and self.kind == "blunt" and not self.damage:
            self.kind = "armor"
        return self

    @property
    def is_weapon(self) -> bool:
        """Whether it can be attacked with."""
        return self.kind not in {"armor", "other"} and self.quantity > 0

    @property
    def shoots(self) -> bool:
        """Whether it is a firearm or a bow."""
        return self.kind in {"firearm", "bow"}

    @property
    def is_loaded(self) -> bool:
        """Whether it has a round left, or needs none."""
        return not self.shoots or self.ammunition != 0

    def use_rounds(self, rounds: int) -> None:
        """Spend ammunition, if it is counted."""
        if self.shoots and self.ammunition is not None:
            self.ammunition = max(0, self.ammunition - rounds)

    @property
    def ranges(self) -> tuple[float, float, float]:
        """Its short, medium and long range, in yards."""
        medium = self.medium_range or 2 * self.short_range
        return self.short_range, medium, self.long_range or 2 * medium


class Attributes(Model):
    intelligence: _Mental = 2
    wits: _Mental = 2
    resolve: _Mental = 2
    strength: _Physical = 2
    dexterity: _Physical = 2
    stamina: _Physical = 2
    presence: _Social = 2
    manipulation: _Social = 2
    composure: _Social = 2


class Skills(Model):
    academics: _Mental = 0
    computer: _Mental = 0
    crafts: _Mental = 0
    investigation: _Mental = 0
    medicine: _Mental = 0
    occult: _Mental = 0
    politics: _Mental = 0
    science: _Mental = 0
    athletics: _Physical = 0
    brawl: _Physical = 0
    drive: _Physical = 0
    firearms: _Physical = 0
    larceny: _Physical = 0
    stealth: _Physical = 0
    survival: _Physical = 0
    weaponry: _Physical = 0
    animal_ken: _Social = 0
    empathy: _Social = 0
    expression: _Social = 0
    intimidation: _Social = 0
    persuasion: _Social = 0
    socialize: _Social = 0
    streetwise: _Social = 0
    subterfuge: _Social = 0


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


_SUGGESTED = _look(
    suggest={name: say(f"nwod.discipline.{key}").to_json() for key, name in DISCIPLINES.items()}
)


class Merit(Model):
    """A Merit, by name."""

    name: Name = ""
    dots: _Five = 1


class Discipline(Model):
    """A Discipline, by name."""

    name: Annotated[Name, _SUGGESTED] = ""
    dots: _Five = 1


class Specialty(Model):
    """A specialty, which adds a die to its Skill."""

    name: Name = ""
    skill: Skill = "academics"


class NwodSheet(Sheet):
    """A mortal's or a vampire's sheet."""

    vampire: bool = False
    """Whether it is one of the Kindred."""
    attributes: Attributes = Field(default_factory=Attributes)
    """The nine Attributes, by name."""
    skills: Skills = Field(default_factory=Skills)
    """The 24 Skills, by name."""
    specialties: list[Specialty] = Field(default_factory=list, max_length=MAX_TRAITS)
    """Each has a `name` and a `skill`."""
    merits: list[Merit] = Field(default_factory=list, max_length=MAX_TRAITS)
    """Each has a `name` and `dots`."""
    celerity: Annotated[Dots, _under("disciplines", dots=5)] = 0
    """Dots of Celerity."""
    resilience: _Five = 0
    """Dots of Resilience."""
    disciplines: list[Discipline] = Field(default_factory=list, max_length=MAX_TRAITS)
    """The other Disciplines. Each has a `name` and `dots`."""
    blood_potency: Annotated[Dots, _under("advantages", dots=10)] = 1
    """A vampire's Blood Potency."""
    humanity: _Ten = 7
    """Humanity, or a mortal's Morality."""
    willpower: Rating = 4
    """The points of Willpower left."""
    vitae: Rating = 0
    """The Vitae left."""
    wounds: Wounds = Field(default_factory=Wounds)
    """The boxes marked `bashing`, `lethal` and `aggravated`."""
    resilience_on: Annotated[bool, _under("fight")] = True
    """Whether its Resilience counts."""
    quick_draw: bool = False
    """Whether it draws a weapon without using its action."""
    dodge_skill: Literal["athletics", "brawl", "weaponry"] = "athletics"
    """The Skill that it dodges with."""
    initiative_bonus: Bonus = 0
    """What Merits add to Initiative."""
    size: Dots = 5
    """Its Size."""
    health: Annotated[Boxes | None, _under("overrides")] = None
    """Its boxes of Health, if not Stamina + Size."""
    defense: Rating | None = None
    """Its Defense, if not worked out from the Attributes."""
    initiative: Rating | None = None
    """Its Initiative, if not worked out from the Attributes."""
    speed: Rating | None = None
    """Its Speed in yards, if not worked out from the Attributes."""
    tied: Annotated[bool, HIDDEN] = False
    """Whether it is ropes or cuffs that immobilise it. They go with it to the next scene."""
    notes: Annotated[str, Field(max_length=50_000), _look(long=True)] = ""
    """Anything else, as text."""
    items: list[Gear] = Field(default_factory=list, max_length=MAX_ITEMS)
    """Its weapons, armour and other gear."""

    @property
    def boxes(self) -> int:
        """The length of its health track."""
        return self.health or max(1, self.attributes.stamina + self.size)

    @property
    def marked(self) -> Damage:
        """Its wounds, with any that have no box carried over as worse ones."""
        return fitted(self.boxes, self.wounds.as_damage())

    @property
    def most_willpower(self) -> int:
        """Resolve + Composure."""
        return self.attributes.resolve + self.attributes.composure

    def dots(self, trait: Trait) -> int:
        """The dots of an Attribute or a Skill."""
        return int(getattr(self.attributes if trait in ATTRIBUTES else self.skills, trait))

    def item(self, item: str | None) -> Gear | None:
        """The item with this id, if it has one."""
        return next((each for each in self.items if each.id == item), None)
