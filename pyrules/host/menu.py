"""A token's menu: the actions that its viewer may start."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from pyrules.engine import Action, Creature, Json, SceneAction, Secret, Text, World
from pyrules.engine.common_actions import DeriveStates, EditSheet, SheetEdited
from pyrules.engine.forms import Form
from pyrules.engine.movement import Move, Moved
from pyrules.engine.text import plain, say
from pyrules.errors import RulesError
from pyrules.grid.limits import MAX_TOKENS
from pyrules.host.open_board import Question
from pyrules.model import Id
from pyrules.packs.registry import blaming

AnyWorld = World[Any, Any]

_IN_EVERY_GAME: list[type[SceneAction]] = [Move, Moved, EditSheet, SheetEdited, DeriveStates]


def actions_of(world: AnyWorld) -> Iterator[type[SceneAction]]:
    """Every action that there is, of rules that are off too."""
    yield from world.rulebook.actions()
    yield from _IN_EVERY_GAME


def open_to(world: AnyWorld, kind: type[SceneAction], actor: Creature[Any] | None) -> bool:
    """Whether the viewer may start this action at all."""
    if kind.gm_only and not world.viewer.gm:
        return False
    return not issubclass(kind, Action) or bool(actor and world.viewer.controls(actor.token))


def told(world: AnyWorld, refusals: list[Text]) -> list[object]:
    """The refusals that the viewer may hear."""
    return [plain(each) for each in refusals if world.viewer.gm or not isinstance(each, Secret)]


class Pointing(Question):
    """A question from a user who has tokens selected or targeted."""

    actor: Id | None = None
    targets: list[Id] = Field(default_factory=list, max_length=MAX_TOKENS)
    selected: list[Id] = Field(default_factory=list, max_length=MAX_TOKENS)


def menu(params: object) -> Json:
    """A token's actions, each with the reasons why it is unavailable."""
    asked = Pointing.parse(params)
    world = asked.world()
    actor = world.creature(asked.actor, "actor") if asked.actor else None
    actor = actor if actor and actor.has_sheet and world.viewer.controls(actor.token) else None
    entries, faults = [], {}
    for kind in actions_of(world):
        if kind.place != "menu" or not world.plays(kind.rule) or not open_to(world, kind, actor):
            continue
        try:
            with blaming(kind.id):
                entries += _entry(Form(kind, world, actor), asked)
        except RulesError as error:
            # A broken pack, or a neighbour's unreadable sheet, costs only the entries it touches.
            problem = say(f"error.{error.problem}", **error.details)
            faults[str(error)] = say("error.at", field=error.field, problem=problem)
    summary = world.events.gather("summary", actor) if actor else []
    summary += [step.text for step in world.events.faults()]
    return {"entries": entries, "summary": plain([*summary, *faults.values()])}


def _entry(form: Form, asked: Pointing) -> list[Json]:
    action = form.action
    if not action.listed():
        return []
    refusals = form.fill({}, targets=asked.targets, selected=asked.selected).refusals()
    label, section = say(f"{action.id}.name"), say(action.section)
    entry = {"action": action.id, "label": plain(label), "section": plain(section)}
    return [{**entry, "rule": action.rule, "refusals": told(action.world, refusals)}]
