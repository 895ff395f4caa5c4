"""The actions and views that every World of Darkness table has."""

from pyrules.engine import Rule
from pyrules.nwod.base import handling, health, initiative, rounds, scene, views

BASE = Rule(
    None,
    actions=[
        handling.Draw,
        handling.Reload,
        handling.LieDown,
        handling.StandUp,
        health.SetStates,
        health.Apply,
        initiative.RollInitiative,
        scene.ToggleMap,
        rounds.Next,
        rounds.NextRound,
        initiative.RollInitiativeFromTracker,
        rounds.EndFight,
    ],
)
BASE.marks(views.state_marks)
BASE.marks(views.movement_marks)
BASE.summary(views.summary)
BASE.query("standing")(views.standing)
