"""The World of Darkness rule set, as the engine sees it."""

from pyrules.engine import Game
from pyrules.engine.chores import EndFight
from pyrules.nwod import presets
from pyrules.nwod.character import Character
from pyrules.nwod.options import PRESETS, NwodOptions

GAME = Game(
    id="nwod",
    creature=Character,
    options=NwodOptions,
    presets=PRESETS,
    rules={},
    actions=[EndFight],
    statuses=("prone", "immobilised", "stunned", "blind", "unconscious", "dying", "torpor", "dead"),
    people=presets.PEOPLE,
    gear=presets.GEAR,
)
