"""The World of Darkness rule set, as the engine sees it."""

from typing import cast

from pyrules.engine import Edited, Game, Rule
from pyrules.nwod import (
    aiming,
    ambush,
    defense,
    grapple,
    health,
    initiative,
    marks,
    presets,
    prone,
    rounds,
    shelter,
    turn,
    weapons,
)
from pyrules.nwod.attack import Attack
from pyrules.nwod.blows import Apply
from pyrules.nwod.celerity import Celerity
from pyrules.nwod.character import Character
from pyrules.nwod.checks import Check
from pyrules.nwod.concealment import Conceal
from pyrules.nwod.games import Games
from pyrules.nwod.intentions import Declare
from pyrules.nwod.options import OPTIONS, PRESETS

_RULES = [*(f"N{n}" for n in range(1, 16)), turn.RULE]

BASE = Rule(
    None,
    actions=[
        Declare,
        Attack,
        grapple.Grab,
        grapple.Struggle,
        grapple.LetGo,
        defense.Dodge,
        aiming.TakeAim,
        aiming.StopAiming,
        Celerity,
        weapons.Draw,
        weapons.Reload,
        defense.Brace,
        Check,
        Games,
        health.ChangeWounds,
        health.StayConscious,
        Conceal,
        prone.LieDown,
        prone.StandUp,
        health.SetStates,
        ambush.Ambush,
        initiative.RollInitiative,
        shelter.MarkShelter,
        rounds.Next,
        rounds.SkipIntentions,
        initiative.RollInitiativeFromTracker,
        ambush.AmbushFromTracker,
        rounds.EndFight,
        Apply,
    ],
)
BASE.marks(marks.creature_marks)
BASE.marks(marks.grapple_marks)
BASE.marks(shelter.shelter_marks)
BASE.marks(marks.movement_marks)
BASE.summary(marks.summary)
BASE.diagonals(lambda _rulebook, _snapshot: True)
BASE.on(Edited)(lambda edit: health.after_edit(cast("Character", edit.creature), edit.before))

GAME = Game(
    id="nwod",
    creature=Character,
    presets=PRESETS,
    base=BASE,
    rules=[Rule(rule, options=OPTIONS.get(rule)) for rule in _RULES],
    people=presets.PEOPLE,
    gear=presets.GEAR,
    tracker=rounds.tracker,
)
