"""From an action's form to its outcome."""

from typing import Any

from pydantic import Field

from pyrules.engine import Action, Answer, Chart, Json, World
from pyrules.engine.effects import Effect, effects_of, value_at
from pyrules.engine.forms import Form
from pyrules.engine.replay import replay
from pyrules.engine.text import plain, say
from pyrules.errors import RulesError
from pyrules.host.menu import AnyWorld, Pointing, actions_of, open_to, told
from pyrules.host.open_board import open_board
from pyrules.model import Id
from pyrules.packs.registry import blaming


class _Intent(Pointing):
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
        preview = [] if filled.missing else [*action.preview(), *world.events.faults()]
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
