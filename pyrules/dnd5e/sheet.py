"""As much of a 5e character sheet as the house rules read. Lengths are in feet."""

import re
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import AfterValidator, Field

from pyrules.dnd5e.levels import MAX_RESOLVE, Experience, Level, ResolvePoints
from pyrules.dnd5e.tools import Trade
from pyrules.engine import MAX_ITEMS, Item, Json, Sheet
from pyrules.errors import RulesError
from pyrules.model import HIDDEN, Id, Model, Name, Number, Whole

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Ability = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
Skill = Literal["acrobatics", "athletics", "medicine", "intimidation", "performance", "persuasion"]
# fmt: off
DamageType = Literal[
    "slashing", "piercing", "bludgeoning", "acid", "cold", "fire", "force", "lightning",
    "necrotic", "poison", "psychic", "radiant", "thunder",
]
# fmt: on
SIZES = get_args(Size)
MAX_LOG = 5000
MAX_FEET = 100_000
_WIDTHS = {"large": 2, "huge": 3, "gargantuan": 4}

Harm = DamageType | Id
Bonus = Annotated[Whole, Field(ge=-100, le=100)]
Count = Annotated[Whole, Field(ge=0, le=1_000_000)]
Feet = Annotated[Number, Field(ge=0, le=MAX_FEET)]


def width_of(sheet: Json) -> int:
    """The cells across that a creature of its size takes."""
    return _WIDTHS.get(str(sheet.get("size")), 1)


class Formula(NamedTuple):
    """Damage such as `2d6+3`."""

    dice: int
    sides: int
    bonus: int

    @classmethod
    def read(cls, text: str) -> "Formula":
        """Russian `2к6` will do as well."""
        typed = re.sub(r"[−–]", "-", "".join(text.lower().split()))
        if re.fullmatch(r"[0-9]{1,4}", typed):
            return cls(0, 1, int(typed))
        match = re.fullmatch(r"([0-9]{0,2})[dкд]([1-9][0-9]?|100)([-+][0-9]{1,4})?", typed)
        if not match:
            raise RulesError("", "formula")
        return cls(int(match[1] or 1), int(match[2]), int(match[3] or 0))


def _readable(text: str) -> str:
    Formula.read(text)
    return text


class Gear(Item):
    kind: Literal[
        "weapon", "shield", "ammunition", "consumable", "potion", "healers_kit", "other"
    ] = "weapon"
    two_handed: bool = False
    attack: Bonus = 0
    damage: Annotated[Name, AfterValidator(_readable)] = "1d6"
    damage_type: Harm = "slashing"
    reach: Feet = 5
    range: Feet = 0
    """The longest shot or throw; 0 for a weapon that does neither."""
    thrown: bool = False
    needs_ammunition: bool = False
    uses: Count = 0
    destroyed: bool | None = None
    """Whether using it destroys it. Left unset, only potions, flasks and the like are."""

    @property
    def survives_use(self) -> bool:
        return not (self.kind == "potion" if self.destroyed is None else self.destroyed)


class Abilities(Model):
    """Modifiers, not scores."""

    strength: Bonus = 0
    dexterity: Bonus = 0
    constitution: Bonus = 0
    intelligence: Bonus = 0
    wisdom: Bonus = 0
    charisma: Bonus = 0


class Saves(Model):
    """Whole bonuses. One left empty is the ability's modifier."""

    strength: Bonus | None = None
    dexterity: Bonus | None = None
    constitution: Bonus | None = None
    intelligence: Bonus | None = None
    wisdom: Bonus | None = None
    charisma: Bonus | None = None


class Skills(Model):
    """Whole bonuses. One left empty is its ability's modifier."""

    acrobatics: Bonus | None = None
    athletics: Bonus | None = None
    medicine: Bonus | None = None
    intimidation: Bonus | None = None
    performance: Bonus | None = None
    persuasion: Bonus | None = None


_ABILITY_OF = {"acrobatics": "dexterity", "athletics": "strength", "medicine": "wisdom"}


class Training(Model):
    tool: Trade = "thief"
    proficiency: Literal["proficient", "expert", "half", "untrained"] = "proficient"
    bonus: Bonus = 2


class HitDice(Model):
    """How many of each are left."""

    d4: Count = 0
    d6: Count = 0
    d8: Count = 0
    d10: Count = 0
    d12: Count = 0


class DeathSaves(Model):
    success: Count = 0
    failure: Count = 0


class ResolveChange(Model):
    reason: Id
    change: Annotated[Whole, Field(ge=-MAX_RESOLVE, le=MAX_RESOLVE)]
    value: ResolvePoints


class DndSheet(Sheet):
    character: bool = False
    """A player's character, with XP, Resolve and death saves, rather than a monster."""
    size: Size = "medium"
    hp: Count = 10
    max_hp: Count = 10
    temp_hp: Count = 0
    ac: Bonus = 10
    """Without cover."""
    speed: Feet = 30
    attacks: Annotated[Whole, Field(ge=1, le=100)] | None = None
    """In one Attack action. Left empty, they are not counted."""
    level: Level = 1
    xp: Experience = 0
    resolve: ResolvePoints = 0
    exhaustion: Annotated[Whole, Field(ge=0, le=10)] = 0
    inspiration: bool = False
    abilities: Abilities = Field(default_factory=Abilities)
    skills: Skills = Field(default_factory=Skills)
    saves: Saves = Field(default_factory=Saves)
    hit_dice: HitDice = Field(default_factory=HitDice)
    death_saves: Annotated[DeathSaves, HIDDEN] = Field(default_factory=DeathSaves)
    resistances: list[Harm] = Field(default_factory=list, max_length=100)
    immunities: list[Harm] = Field(default_factory=list, max_length=100)
    vulnerabilities: list[Harm] = Field(default_factory=list, max_length=100)
    workshops: list[Trade] = Field(default_factory=list, max_length=200)
    tools: list[Training] = Field(default_factory=list, max_length=200)
    resolve_log: Annotated[list[ResolveChange], HIDDEN] = Field(
        default_factory=list, max_length=MAX_LOG
    )
    items: list[Gear] = Field(default_factory=list, max_length=MAX_ITEMS)

    def skill_bonus(self, skill: Skill) -> int:
        return self._or_ability(getattr(self.skills, skill), _ABILITY_OF.get(skill, "charisma"))

    def save_bonus(self, ability: Ability) -> int:
        return self._or_ability(getattr(self.saves, ability), ability)

    def item(self, item: str | None) -> Gear | None:
        return next((each for each in self.items if each.id == item), None)

    def _or_ability(self, bonus: int | None, ability: str) -> int:
        return int(getattr(self.abilities, ability)) if bonus is None else bonus
