"""From a token's menu, through its form, to an action's outcome."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from pyrules.engine import Action, Answer, Chart, Creature, Json, SceneAction, Secret, Text, World
from pyrules.engine.chores import Edited, EditSheet
from pyrules.engine.effects import Effect, effects_of, value_at
from pyrules.engine.forms import Form
from pyrules.engine.movement import Move, Moved
from pyrules.engine.replay import replay
from pyrules.engine.text import plain, say
from pyrules.errors import RulesError
from pyrules.grid.limits import MAX_TOKENS
from pyrules.host.open_board import Question, open_board
from pyrules.model import Id
from pyrules.packs.shelf import blaming, packs_of

AnyWorld = World[Any, Any]

_IN_EVERY_GAME: list[type[SceneAction]] = [Move, Moved, EditSheet, Edited]


def actions_of(world: AnyWorld) -> Iterator[type[SceneAction]]:
    """The game's own actions, then those of its packs."""
    yield from world.game.actions
    yield from _IN_EVERY_GAME
    for pack in packs_of(world.game.id):
        yield from pack.actions


def open_to(world: AnyWorld, kind: type[SceneAction], actor: Creature[Any] | None) -> bool:
    """Whether the viewer may start this action at all."""
    if kind.gm_only and not world.viewer.gm:
        return False
    return not issubclass(kind, Action) or bool(actor and world.viewer.controls(actor.token))


def told(world: AnyWorld, refusals: list[Text]) -> list[object]:
    """The refusals that the viewer may hear."""
    return [plain(each) for each in refusals if world.viewer.gm or not isinstance(each, Secret)]


class _Pointing(Question):
    actor: Id | None = None
    targets: list[Id] = Field(default_factory=list, max_length=MAX_TOKENS)
    selected: list[Id] = Field(default_factory=list, max_length=MAX_TOKENS)


def menu(params: object) -> Json:
    """A token's actions, each with the reasons why it is unavailable."""
    asked = _Pointing.parse(params)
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
    summary = [*world.game.summary(actor)] if actor else []
    return {"entries": entries, "summary": plain([*summary, *faults.values()])}


def _entry(form: Form, asked: _Pointing) -> list[Json]:
    action = form.action
    if not action.listed():
        return []
    refusals = form.fill({}, targets=asked.targets, selected=asked.selected).refusals()
    label, section = say(f"{action.id}.name"), say(action.section)
    entry = {"action": action.id, "label": plain(label), "section": plain(section)}
    return [{**entry, "rule": action.rule, "refusals": told(action.world, refusals)}]


class _Intent(_Pointing):
    action: Id
    params: dict[str, Any] = Field(default_factory=dict)
    vouched: bool = False
    """It comes from a card, and the referee has checked who may press what."""

    def form(self, world: AnyWorld) -> Form:
        kind = next((each for each in actions_of(world) if each.id == self.action), None)
        if kind is None:
            raise RulesError("action", "unknown_action", name=self.action)
        if not world.plays(kind.rule):
            raise RulesError("action", "switched_off")
        if issubclass(kind, Action) and not self.actor:
            raise RulesError("actor", "missing")
        actor = world.creature(self.actor, "actor") if self.actor else None
        if not self.vouched and (kind.place == "offer" or not open_to(world, kind, actor)):
            raise RulesError("action", "not_allowed")
        if actor and issubclass(kind, Action) and not actor.has_sheet:
            raise RulesError("actor", "no_sheet", name=actor.token.name)
        form = Form(kind, world, actor)
        if not (self.vouched or world.viewer.gm or form.action.listed()):
            raise RulesError("action", "not_allowed")
        return form


def form(params: object) -> Json:
    """An action's fields as they stand, with its odds and refusals."""
    asked = _Intent.parse(params)
    world = asked.world()
    with blaming(asked.action):
        filled = asked.form(world)
        filled.fill(asked.params, targets=asked.targets, selected=asked.selected, draft=True)
        action = filled.action
        preview = [] if filled.missing else [*action.preview()]
        return {
            "title": plain(say(f"{action.id}.name")),
            "rule": action.rule,
            "button": plain(say(action.button)),
            "fields": filled.describe(),
            "params": filled.given,
            "creatures": filled.creatures,
            "ready": not filled.missing,
            "refusals": told(world, filled.refusals()),
            "steps": plain([each for each in preview if not isinstance(each, Chart)]),
            "charts": plain([each for each in preview if isinstance(each, Chart)]),
        }


class _Play(_Intent):
    answers: dict[str, Answer] = Field(default_factory=dict, max_length=5000)
    force: bool = False
    compare: bool = False
    """Say which effects would overwrite something that the open board has changed since."""


def play(params: object) -> Json:
    """Replay an action: it is `refused`, makes a `request`, or has an `outcome`."""
    asked = _Play.parse(params)
    world = asked.world()
    with blaming(asked.action):
        filled = asked.form(world).fill(
            asked.params, targets=asked.targets, selected=asked.selected
        )
        refusals = filled.refusals()
        if filled.missing and (asked.force or not refusals):
            raise RulesError(filled.missing, "missing")
        title = plain(say(f"{asked.action}.name") if filled.missing else filled.action.title())
        if refusals and not asked.force:
            reasons = {"all": plain(refusals), "told": told(world, refusals)}
            return {"refused": {**reasons, "title": title, "forcible": not filled.missing}}
        settled = {**filled.given, **filled.creatures}
        round_played, veiled = world.round, filled.action.veiled()
        outcome = replay(filled.action, asked.answers)
        if outcome.request:
            return {"request": outcome.request, "params": settled}
        effects = effects_of(world)
    involved = [c for c in world.met.values() if c.involved or c.id == asked.actor]
    basis = (world.board.pieces[each.id] for each in involved)
    actor = (
        world.creature(asked.actor) if isinstance(filled.action, Action) and asked.actor else None
    )
    return {
        "outcome": {
            "title": title,
            "actor": plain(actor),
            "params": settled,
            "round": round_played or world.round,
            "veiled": veiled,
            "overruled": told(world, refusals),
            "steps": plain(outcome.steps),
            "offers": plain(outcome.offers),
            "effects": plain(effects),
            "stale": _stale(world, effects) if asked.compare else [],
            "basis": world.board.excerpt(basis) if outcome.rolled else None,
        }
    }


def _stale(then: AnyWorld, effects: list[Effect]) -> list[Json]:
    now: AnyWorld = World(open_board(), then.viewer)
    return [each.slot.to_json() for each in effects if value_at(now, each.slot) != each.was]
