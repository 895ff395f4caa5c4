"""As much of a 5e character sheet as the rules read or store. Lengths are in feet."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from pyrules.dnd5e.formula import FormulaText, OptionalFormulaText
from pyrules.dnd5e.levels import Experience, Level, ResolvePoints
from pyrules.dnd5e.resolve_log import MAX_LOG, READ_ONCE, ResolveChange
from pyrules.dnd5e.stat_block import Trait, worded_under
from pyrules.dnd5e.terms import (
    Ability,
    Bonus,
    Condition,
    Count,
    CreatureType,
    Feet,
    Harm,
    Size,
)
from pyrules.dnd5e.tools import Trade
from pyrules.engine import MAX_ITEMS, Item, Json, Sheet
from pyrules.engine.results import PLAIN, STOCK
from pyrules.model import HIDDEN, Id, Model, Name, Number, Whole, look

Feat = Literal[
    "sharpshooter",
    "spell-sniper",
    "action-surge",
    "cunning-action",
    "nimble-escape",
    "two-weapon-fighting",
]
# fmt: off
Skill = Literal[
    "acrobatics", "animal_handling", "arcana", "athletics", "deception", "history", "insight",
    "intimidation", "investigation", "medicine", "nature", "perception", "performance",
    "persuasion", "religion", "sleight_of_hand", "stealth", "survival",
]
"""The type of a field that holds a skill, such as `"stealth"`."""
GearKind = Literal[
    "weapon", "shield", "armor", "ammunition", "consumable", "potion", "flask", "healers_kit",
    "rations", "feature", "other",
]
# fmt: on
SIZES = get_args(Size)
CONSUMABLES = frozenset({"consumable", "potion", "flask"})
MAX_EXHAUSTION = 20
_WIDTHS = {"large": 2, "huge": 3, "gargantuan": 4}

_WEAPONS = look(kinds=["weapon"])
_SENT_FLYING = look(kinds=["weapon", "consumable", "flask"])
_USED_UP = look(kinds=["weapon", "ammunition", *sorted(CONSUMABLES)])


def width_of(sheet: Json) -> int:
    """The width in cells of a creature with this sheet."""
    return _WIDTHS.get(str(sheet.get("size")), 1)


class Gear(Item):
    """Something that a creature carries or attacks with."""

    kind: GearKind = "weapon"
    """A `potion` is drunk. A `flask` is anything else that breaks or burns when it is used. A
    `feature` is a spell or a class feature, which is not carried."""
    identifier: Annotated[Name, HIDDEN] = ""
    """What dnd5e calls it in any language, such as `"second-wind"`; empty if that is not known."""
    category: Annotated[Literal["light", "medium", "heavy"], look(kinds=["armor"])] = "light"
    """The weight of armour. Armour that is `equipped` is worn."""
    two_handed: Annotated[bool, _WEAPONS] = False
    """Whether it is held in two hands."""
    attack: Annotated[Bonus, _WEAPONS] = 0
    """The whole bonus to hit."""
    damage: Annotated[FormulaText, _WEAPONS] = "1d6"
    """Such as `2d6+3`."""
    damage_type: Annotated[Harm, _WEAPONS] = "slashing"
    """Such as `slashing`."""
    extra_damage: Annotated[OptionalFormulaText, _WEAPONS] = ""
    """Further damage on a hit, of a type of its own."""
    extra_damage_type: Annotated[Harm, _WEAPONS] = "fire"
    """The type of the further damage."""
    thrown_damage: Annotated[OptionalFormulaText, _WEAPONS] = ""
    """Its damage when thrown, if that differs."""
    plain_damage: Annotated[OptionalFormulaText, HIDDEN] = ""
    """The weapon's own dice, if `damage` or `extra_damage` includes its owner's traits."""
    in_multiattack: Annotated[Count, _WEAPONS] = 0
    """How many of a Multiattack's attacks use this weapon; 0 if the stat block does not say."""
    reach: Annotated[Feet, _WEAPONS] = 5
    """How far it reaches in melee."""
    normal_range: Annotated[Feet, _WEAPONS] = 0
    """The longest shot without disadvantage; 0 if no shot has disadvantage for range."""
    range: Annotated[Feet, _SENT_FLYING] = 0
    """The longest shot or throw; 0 for a weapon that does neither."""
    thrown: Annotated[bool, _WEAPONS] = False
    """Whether a ranged attack throws the weapon itself."""
    needs_ammunition: Annotated[bool, _WEAPONS] = False
    """Whether a shot uses up a piece of ammunition."""
    finesse: Annotated[bool, _WEAPONS] = False
    """Whether Dexterity may take the place of Strength."""
    light: Annotated[bool, _WEAPONS] = False
    """Whether it is a light weapon."""
    heavy: Annotated[bool, _WEAPONS] = False
    """Whether it is a heavy weapon."""
    martial: Annotated[bool, _WEAPONS] = False
    """Whether it takes training in martial weapons."""
    natural: Annotated[bool, _WEAPONS] = False
    """A bite, a claw or a spell, which is not held and cannot be dropped."""
    spell: Annotated[bool, look(kinds=["weapon", "feature"])] = False
    """Whether it is a spell. A weapon that is a spell makes a spell attack."""
    magical: bool = False
    """Whether it is magic."""
    attuned: Annotated[bool, look(kinds=["weapon", "shield", "armor", "other"])] = False
    """Whether its owner is attuned to it."""
    proficient: Annotated[bool | None, HIDDEN] = None
    """Proficiency, as a game system reports it. Use `creature.is_proficient(item)`."""
    heals: Annotated[OptionalFormulaText, look(kinds=["potion", "consumable"])] = ""
    """The hit points that a potion restores."""
    uses: Annotated[Count, STOCK, look(kinds=["healers_kit"])] = 0
    """How many uses a kit has left."""
    destroyed: Annotated[bool | None, _USED_UP] = None
    """Whether using it destroys it. Left unset, that depends on its kind."""

    @property
    def is_consumable(self) -> bool:
        """Whether it is a potion, a flask or another thing that is used once."""
        return self.kind in CONSUMABLES


class Abilities(Model):
    """The six ability modifiers. These are not the scores."""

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
    animal_handling: Bonus | None = None
    arcana: Bonus | None = None
    athletics: Bonus | None = None
    deception: Bonus | None = None
    history: Bonus | None = None
    insight: Bonus | None = None
    intimidation: Bonus | None = None
    investigation: Bonus | None = None
    medicine: Bonus | None = None
    nature: Bonus | None = None
    perception: Bonus | None = None
    performance: Bonus | None = None
    persuasion: Bonus | None = None
    religion: Bonus | None = None
    sleight_of_hand: Bonus | None = None
    stealth: Bonus | None = None
    survival: Bonus | None = None


ABILITY_OF: dict[str, Ability] = {
    "acrobatics": "dexterity",
    "animal_handling": "wisdom",
    "arcana": "intelligence",
    "athletics": "strength",
    "deception": "charisma",
    "history": "intelligence",
    "insight": "wisdom",
    "intimidation": "charisma",
    "investigation": "intelligence",
    "medicine": "wisdom",
    "nature": "intelligence",
    "perception": "wisdom",
    "performance": "charisma",
    "persuasion": "charisma",
    "religion": "intelligence",
    "sleight_of_hand": "dexterity",
    "stealth": "dexterity",
    "survival": "wisdom",
}


class Speeds(Model):
    """Its speeds other than walking."""

    fly: Feet = 0
    swim: Feet = 0
    climb: Feet = 0
    burrow: Feet = 0


class Senses(Model):
    """The ranges of its special senses."""

    darkvision: Feet = 0
    blindsight: Feet = 0
    tremorsense: Feet = 0
    truesight: Feet = 0


class Training(Model):
    tool: Trade = "thief"
    proficiency: Literal["proficient", "expert", "half", "untrained"] = "proficient"
    bonus: Bonus = 2


class HitDice(Model):
    """A number of Hit Dice of each size."""

    d4: Count = 0
    d6: Count = 0
    d8: Count = 0
    d10: Count = 0
    d12: Count = 0
    d20: Count = 0


class SpellSlots(Model):
    """A number of spell slots of each level, and of a warlock's Pact Magic."""

    level_1: Count = 0
    level_2: Count = 0
    level_3: Count = 0
    level_4: Count = 0
    level_5: Count = 0
    level_6: Count = 0
    level_7: Count = 0
    level_8: Count = 0
    level_9: Count = 0
    pact: Count = 0


class DeathSaves(Model):
    success: Count = 0
    failure: Count = 0


class DndSheet(Sheet):
    """A creature's numbers."""

    character: bool = False
    """A player's character, with XP, Resolve and death saves, rather than a monster."""
    size: Size = "medium"
    """From `tiny` to `gargantuan`."""
    hp: Count = 10
    """Hit points."""
    max_hp: Count = 10
    """The hit point maximum."""
    temp_hp: Count = 0
    """Temporary hit points."""
    ac: Bonus = 10
    """Armour Class, without cover. `creature.ac` includes what rules have changed."""
    speed: Feet = 30
    """Its walking speed."""
    initiative: Bonus = 0
    """What it adds to initiative besides its Dexterity, as with the Alert feat."""
    attacks: Annotated[Whole, Field(ge=1, le=100)] | None = None
    """The attacks in one Attack action or Multiattack. If None, attacks are not counted."""
    level: Annotated[Level, PLAIN] = 1
    """A character's level."""
    xp: Experience = 0
    """A character's experience."""
    resolve: ResolvePoints = 0
    """A character's Resolve, from 0 to 10."""
    exhaustion: Annotated[Whole, Field(ge=0, le=MAX_EXHAUSTION)] = 0
    """Its level of Exhaustion."""
    inspiration: bool = False
    """Whether it has Inspiration."""
    attunement: Annotated[Whole, Field(ge=0, le=100), PLAIN, HIDDEN] = 3
    """How many items it may attune to. `creature.attunement` includes what rules have changed."""
    nimble: bool = False
    """Whether it may cross the space of any larger creature, as a halfling does."""
    in_another_form: Annotated[bool, HIDDEN] = False
    """Whether the hit points are those of a form that ends at 0 HP, as with Polymorph."""
    simple_weapons_only: bool = False
    """Whether it adds no proficiency bonus with a martial weapon that it picks up."""
    martial_weapons: Annotated[list[Name], HIDDEN] = Field(default_factory=list, max_length=100)
    """The exceptions to `simple_weapons_only`, by `identifier`, such as a rogue's rapier."""
    surges_spent: Annotated[Count, HIDDEN] = 0
    """How often it has used Action Surge since it last rested."""
    creature_type: CreatureType = "humanoid"
    """Such as `beast`."""
    challenge: Annotated[Number, Field(ge=0, le=100)] | None = None
    """A monster's challenge rating."""
    worth: Experience = 0
    """The XP for defeating it."""
    abilities: Abilities = Field(default_factory=Abilities)
    """Its six modifiers, such as `abilities.strength`."""
    skills: Skills = Field(default_factory=Skills)
    """Whole bonuses. None means the ability's modifier; `skill_bonus` always gives a number."""
    saves: Saves = Field(default_factory=Saves)
    """Whole bonuses. None means the ability's modifier; `save_bonus` always gives a number."""
    proficiencies: Annotated[list[Id] | None, Field(max_length=100), HIDDEN] = None
    """Its skills and saves, as a game system lists them. Ask `creature.is_proficient(name)`."""
    speeds: Speeds = Field(default_factory=Speeds)
    """`fly`, `swim`, `climb` and `burrow`."""
    senses: Senses = Field(default_factory=Senses)
    """`darkvision`, `blindsight`, `tremorsense` and `truesight`."""
    hit_dice: HitDice = Field(default_factory=HitDice)
    """The Hit Dice that are left, such as `hit_dice.d8`."""
    all_hit_dice: HitDice = Field(default_factory=HitDice)
    """The Hit Dice that it has when rested. If empty, one for each level."""
    spell_slots: SpellSlots = Field(default_factory=SpellSlots)
    """The spell slots that are left, such as `spell_slots.level_3`."""
    all_spell_slots: SpellSlots = Field(default_factory=SpellSlots)
    """The spell slots that it has when rested. If empty, the table counts no slots."""
    death_saves: Annotated[DeathSaves, HIDDEN] = Field(default_factory=DeathSaves)
    """`success` and `failure`, so far."""
    resistances: list[Harm] = Field(default_factory=list, max_length=100)
    """The types of damage that it halves."""
    immunities: list[Harm] = Field(default_factory=list, max_length=100)
    """The types of damage that it ignores."""
    vulnerabilities: list[Harm] = Field(default_factory=list, max_length=100)
    """The types of damage that it doubles."""
    nonmagical_resistances: list[Harm] = Field(default_factory=list, max_length=100)
    """The types of damage that it halves only from weapons that are not magic."""
    nonmagical_immunities: list[Harm] = Field(default_factory=list, max_length=100)
    """The types of damage that it ignores only from weapons that are not magic."""
    condition_immunities: list[Condition | Id] = Field(default_factory=list, max_length=100)
    """The statuses that it cannot be given."""
    feats: list[Feat | Id] = Field(default_factory=list, max_length=500)
    """Its feats and features, by dnd5e's identifiers."""
    workshops: list[Trade] = Field(default_factory=list, max_length=200)
    """The crafts that it always has a workshop for."""
    tools: list[Training] = Field(default_factory=list, max_length=200)
    """Each with its `tool`, `proficiency` and `bonus`."""
    traits: Annotated[list[Trait], worded_under("dnd5e.trait")] = Field(
        default_factory=list, max_length=100
    )
    """Its traits, and its actions other than attacks. Each has a `name`, `text` and `kind`."""
    legendary_actions: Annotated[Whole, Field(ge=0, le=100)] = 0
    """How many legendary actions it may take in a round."""
    uses_spent: Annotated[dict[Name, Count], HIDDEN] = Field(default_factory=dict, max_length=100)
    """How many uses of each limited trait are spent."""
    resolve_log: Annotated[list[ResolveChange], READ_ONCE, HIDDEN] = Field(
        default_factory=list, max_length=MAX_LOG
    )
    """Every change of Resolve, oldest first."""
    items: list[Gear] = Field(default_factory=list, max_length=MAX_ITEMS)
    """What it carries and attacks with."""

    @property
    def proficiency(self) -> int:
        """Its proficiency bonus, by level or challenge rating."""
        rank = max(1, int(self.level if self.challenge is None else self.challenge))
        return 2 + (rank - 1) // 4

    def skill_bonus(self, skill: Skill) -> int:
        """Its whole bonus to a skill."""
        return self._or_ability(getattr(self.skills, skill), ABILITY_OF[skill])

    def save_bonus(self, ability: Ability) -> int:
        """Its whole bonus to a saving throw."""
        return self._or_ability(getattr(self.saves, ability), ability)

    def item(self, item: str | None) -> Gear | None:
        """The item with this id, if it has one."""
        return next((each for each in self.items if each.id == item), None)

    def trait(self, kind: str) -> Trait | None:
        """Its first trait that is played as this kind, such as `"pack_tactics"`."""
        return next((each for each in self.traits if each.role == kind), None)

    def _or_ability(self, bonus: int | None, ability: str) -> int:
        return int(getattr(self.abilities, ability)) if bonus is None else bonus
