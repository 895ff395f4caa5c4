"""From an action's form to its outcome."""

from collections.abc import Collection
from functools import partial
from typing import Any

from pydantic import Field

from pyrules import replies
from pyrules.engine import Action, Answer, Chart, Json, Secret, World
from pyrules.engine.forms import Form
from pyrules.engine.replay import Outcome, Run
from pyrules.engine.slots import Effect, effects_of
from pyrules.engine.text import as_text, plain, say
from pyrules.engine.world import AnyWorld
from pyrules.engine.yielded import must_be_json
from pyrules.errors import RulesError
from pyrules.host.menu import Pointing, actions_of, open_to, told
from pyrules.host.sparing import spared
from pyrules.model import Id
from pyrules.packs.registry import blaming


class Intent(Pointing):
    """An action that someone means to play."""

    action: Id
    params: dict[str, Any] = Field(default_factory=dict)
    vouched: bool = False
    """The intent comes from a card's button, and the user's right to press it has been checked."""

    def form(self, world: AnyWorld) -> Form:
        """The action's form, not yet filled in. It is an error if the viewer may not start the
        action.
        """
        kind = next((each for each in actions_of(world) if each.id == self.action), None)
        rule = self.action.partition(".")[0]
        if kind is None and rule in world.game.library.ids and not world.plays(rule):
            raise RulesError("action", "switched_off")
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
        if world.as_seen and not (self.vouched or form.is_listed()):
            raise RulesError("action", "not_allowed")
        return form


def form(params: object) -> replies.Form:
    """An action's fields as they stand, with its odds and refusals."""
    asked = Intent.parse(params)
    return spared(asked.view(), partial(_form, asked))


def _form(asked: Intent, world: AnyWorld) -> replies.Form:
    with blaming(asked.action):
        filled = asked.form(world)
        filled.fill(asked.params, targets=asked.targets, selected=asked.selected, draft=True)
        action = filled.action
        preview = [] if filled.missing else filled.preview()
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


def _known_refusals(intent: Intent, world: AnyWorld) -> list[replies.Text]:
    """The refusals on the player's own form. What that form would not take is an error."""
    view: AnyWorld = World(world.board, world.viewer, as_seen=True)
    try:
        return spared(view, partial(_refusals_in, intent))
    except RulesError:
        if intent.vouched:
            return []
        raise


def _refusals_in(intent: Intent, view: AnyWorld) -> list[replies.Text]:
    seen = intent.form(view)
    seen.fill(intent.params, targets=intent.targets, selected=intent.selected)
    return plain(seen.refusals())


class Attempt:
    """An action with its form settled, ready to be played in a world of its own."""

    def __init__(self, intent: Intent, world: AnyWorld) -> None:
        self.intent = intent
        spared(world, self._settle)

    def _settle(self, world: AnyWorld) -> None:
        self.world, intent = world, self.intent
        with blaming(intent.action):
            known = None if world.viewer.gm else _known_refusals(intent, world)
            self.form = intent.form(world)
            self.action = self.form.action
            self.listed = self.action.listed()
            self.form.fill(intent.params, targets=intent.targets, selected=intent.selected)
            self.refusals = self.form.refusals()
            if known is not None:
                self._keep_secrets(known)
            missing = self.form.missing
            self.title = (
                say(f"{intent.action}.name") if missing else as_text(self.action.title())
            ).to_json()
            self.veiled = not missing and self.action.veiled()
        self.params = {**self.form.given, **self.form.creatures}
        self.round = world.round
        self._run = Run(self.action)
        self.outcome = self._run.outcome
        self.effects: list[Effect] = []

    def _keep_secrets(self, known: list[replies.Text]) -> None:
        """Leave to the GM each refusal that the player could not have worked out."""
        if not (self.listed or self.intent.vouched):
            self.refusals.append(say("core.refusal.not_now"))
        self.refusals = [r if plain(r) in known else Secret(r.key, r.args) for r in self.refusals]

    def refused(self, *, force: bool) -> replies.Refused | None:
        """Why the action will not be played. None if nothing is against it, or the GM has
        overruled.
        """
        missing = self.form.missing
        if missing and (force or not self.refusals):
            raise RulesError(missing, "missing")
        if force or not self.refusals:
            return None
        who = self.action.actor.token.name if isinstance(self.action, Action) else ""
        return {
            "title": self.title,
            "who": who,
            "all": plain(self.refusals),
            "told": told(self.world, self.refusals),
            "forcible": not missing,
        }

    def play(self, answers: dict[str, Answer], closed: Collection[str] = ()) -> Outcome:
        """Play on as far as the answers go. `closed` holds the keys of the prompts closed."""

        def go_on(_: AnyWorld) -> None:
            with blaming(self.intent.action):
                self._run.advance(answers, closed)
                if self.outcome.paused or not self.outcome.request:
                    self.effects = effects_of(self.world)
                if self.world.events.heard:
                    must_be_json([*self.outcome.steps, *self.outcome.offers, *self.effects])

        def start_again(world: AnyWorld) -> None:
            self._settle(world)
            go_on(world)

        spared(self.world, go_on, start_again)
        return self.outcome

    def to_json(self) -> Json:
        """The outcome, with the action's title and params."""
        actor = self.action.actor if isinstance(self.action, Action) else None
        return {
            "title": self.title,
            "actor": plain(actor),
            "params": self.params,
            "round": self.round or self.world.round,
            "veiled": self.veiled,
            "overruled": told(self.world, self.refusals),
            "steps": plain(self.outcome.steps),
            "offers": plain(self.outcome.offers),
            "effects": plain(self.effects),
        }


class _Play(Intent):
    answers: dict[str, Answer] = Field(default_factory=dict, max_length=5000)
    force: bool = False


def play(params: object) -> Json:
    """Try an action, leaving no card: it is `refused`, makes a `request`, or has an `outcome`."""
    asked = _Play.parse(params)
    attempt = Attempt(asked, asked.world())
    if refused := attempt.refused(force=asked.force):
        return {"refused": refused}
    if request := attempt.play(asked.answers).request:
        return {"request": request, "params": attempt.params}
    return {"outcome": attempt.to_json()}
