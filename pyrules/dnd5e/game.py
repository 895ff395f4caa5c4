"""The D&D rule set, as the engine sees it."""

from typing import cast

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
from pyrules.dnd5e.options import OPTIONS, PRESETS
from pyrules.dnd5e.overrun import Overrun
from pyrules.dnd5e.sheet import width_of
from pyrules.dnd5e.tumble import Tumble
from pyrules.dnd5e.weapons import reach_of
from pyrules.engine import Edited, Game, Rule
from pyrules.engine.common_actions import EndFight, NextTurn
from pyrules.engine.movement import distance_marks

# fmt: off
_STATUSES = (
    "blinded", "concentrating", "dead", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "prone", "restrained", "sleeping", "stable", "stunned", "surprised",
    "unconscious", "coverHalf", "coverThreeQuarters", "coverTotal",
)
# fmt: on

_RULES = [*(f"D{n}" for n in range(1, 16)), economy.RULE]

BASE = Rule(
    None,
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
)
BASE.marks(marks.flanking_marks)
BASE.marks(marks.permit_marks)
BASE.marks(holds.hold_marks)
BASE.marks(picking_up.dropped_marks)
BASE.marks(distance_marks)
BASE.hints(marks.flanking_hints)
BASE.summary(economy.left_this_turn)
BASE.summary(resolve.resolve_summary)
BASE.query("flanking")(shot.flanking_verdict)
BASE.query("cover")(shot.cover_verdict)
BASE.query("permits")(marks.permits)
BASE.query("resolve")(resolve.resolve_record)
BASE.diagonals(lambda rulebook, _snapshot: rulebook.plays("D1"))
BASE.on(Edited)(
    lambda edit: resolve.after_edit(cast("Character", edit.creature), edit.before, edit.gained)
)

GAME = Game(
    id="dnd5e",
    creature=Character,
    presets=PRESETS,
    base=BASE,
    rules=[Rule(rule, options=OPTIONS.get(rule)) for rule in _RULES],
    statuses=_STATUSES,
    people=presets.PEOPLE,
    gear=presets.GEAR,
    reach=reach_of,
    width=width_of,
    records=["resolve"],
)
