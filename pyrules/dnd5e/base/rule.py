"""The published game, as a rule that is always on."""

from pyrules.dnd5e.base import attack, first_aid, ground, hit_points, holds, passing, picking_up
from pyrules.dnd5e.base.before import AttackRoll
from pyrules.dnd5e.base.experience import GiveXp
from pyrules.dnd5e.base.initiative import RollInitiative
from pyrules.dnd5e.base.items import UseItem
from pyrules.dnd5e.base.rest import LongRest
from pyrules.dnd5e.base.tool_check import TradeCheck, TradeOptions
from pyrules.engine import Derive, Edited, Rule
from pyrules.engine.common_actions import EndFight, NextTurn
from pyrules.engine.movement import distance_marks

rule = Rule(
    None,
    options=TradeOptions,
    actions=[
        attack.Attack,
        picking_up.PickUp,
        UseItem,
        first_aid.Stabilise,
        holds.Hold,
        holds.LetGo,
        TradeCheck,
        GiveXp,
        LongRest,
        picking_up.Destroy,
        picking_up.ClearGround,
        NextTurn,
        RollInitiative,
        EndFight,
    ],
)
rule.on(AttackRoll)(attack.cover_set_by_hand)
rule.on(Derive)(hit_points.derive_states)
rule.on(Derive)(holds.derive_holds)
rule.on(Edited)(hit_points.announce_edit)
rule.marks(passing.permit_marks)
rule.marks(holds.hold_marks)
rule.marks(ground.pile_marks)
rule.marks(distance_marks)
