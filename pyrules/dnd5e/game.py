"""The D&D rule set, as the engine sees it."""

from pyrules.dnd5e import (
    attack,
    cleave,
    economy,
    experience,
    holds,
    i_can_walk,
    marks,
    picking_up,
    presets,
    resolve,
    retreat,
    shot,
    spending_resolve,
    trades,
)
from pyrules.dnd5e.character import Character
from pyrules.dnd5e.disarm import Disarm
from pyrules.dnd5e.hitting_cover import HitCover
from pyrules.dnd5e.initiative import RollInitiative
from pyrules.dnd5e.options import PRESETS, DndOptions
from pyrules.dnd5e.overrun import Overrun
from pyrules.dnd5e.sheet import width_of
from pyrules.dnd5e.tumble import Tumble
from pyrules.dnd5e.weapons import reach_of
from pyrules.engine import Game
from pyrules.engine.chores import EndFight, NextTurn
from pyrules.engine.movement import distance_marks

# fmt: off
_STATUSES = (
    "blinded", "concentrating", "dead", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "prone", "restrained", "sleeping", "stable", "stunned", "surprised",
    "unconscious", "coverHalf", "coverThreeQuarters", "coverTotal",
)
# fmt: on

GAME = Game(
    id="dnd5e",
    creature=Character,
    options=DndOptions,
    presets=PRESETS,
    rules={
        "D1": [],
        "D2": ["flanking_benefits", "flanking_bonus", "flanking_reach"],
        "D3": [],
        "D4": [],
        "D5": [],
        "D6": ["disarm"],
        "D7": ["hitting_cover"],
        "D8": ["cleave"],
        "D9": [],
        "D10": [],
        "D11": [],
        "D12": ["trades"],
        "D13": ["workshop_crafts"],
        "D14": [],
        "D15": [],
        economy.RULE: [],
    },
    actions=[
        attack.Attack,
        Tumble,
        Overrun,
        Disarm,
        picking_up.PickUp,
        picking_up.UseItem,
        i_can_walk.Stabilise,
        holds.Hold,
        holds.LetGo,
        retreat.Retreat,
        trades.TradeCheck,
        spending_resolve.FearSave,
        spending_resolve.Lead,
        spending_resolve.GainInspiration,
        resolve.ChangeResolve,
        experience.GiveXp,
        experience.Milestone,
        trades.MarkWorkshops,
        picking_up.MarkDestroyed,
        picking_up.Destroy,
        retreat.ComeBack,
        NextTurn,
        RollInitiative,
        EndFight,
        HitCover,
        cleave.Cleave,
        attack.Attacked,
        cleave.Damaged,
        economy.Acted,
        i_can_walk.Tended,
        picking_up.UsedItem,
        spending_resolve.SpendResolve,
    ],
    statuses=_STATUSES,
    people=presets.PEOPLE,
    gear=presets.GEAR,
    alternates=lambda options: "D1" not in options.off,
    reach=reach_of,
    width=width_of,
    marks=[
        marks.flanking_marks,
        marks.permit_marks,
        holds.hold_marks,
        picking_up.dropped_marks,
        distance_marks,
    ],
    hints=marks.flanking_hints,
    summary=lambda who: [*economy.left_this_turn(who), *resolve.resolve_summary(who)],
    records=["resolve"],
    queries={
        "flanking": shot.flanking_verdict,
        "cover": shot.cover_verdict,
        "permits": marks.permits,
        "resolve": resolve.resolve_record,
    },
)
