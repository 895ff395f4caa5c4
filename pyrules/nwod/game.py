"""The World of Darkness rule set, as the engine sees it."""

from pyrules.engine import Game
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
from pyrules.nwod.options import PRESETS, NwodOptions

GAME = Game(
    id="nwod",
    creature=Character,
    options=NwodOptions,
    presets=PRESETS,
    rules={
        "N1": [],
        "N2": ["defense"],
        "N3": [],
        "N4": [],
        "N5": ["rolls"],
        "N6": [],
        "N7": [],
        "N8": [],
        "N9": ["weapon_ratings"],
        "N10": [],
        "N11": [],
        "N12": [],
        "N13": ["knockout"],
        "N14": [],
        "N15": ["grapple_damage"],
        turn.RULE: [],
    },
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
    people=presets.PEOPLE,
    gear=presets.GEAR,
    marks=[marks.creature_marks, marks.grapple_marks, shelter.shelter_marks, marks.movement_marks],
    summary=marks.summary,
    tracker=rounds.tracker,
)
