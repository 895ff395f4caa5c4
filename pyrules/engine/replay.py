"""Runs an action from its start with the answers so far, so that nothing is kept between calls."""

from collections import Counter
from dataclasses import dataclass, field

from pyrules.engine.actions import Offer, SceneAction
from pyrules.engine.deriving import derive_changed
from pyrules.engine.requests import Answer, Dice, Play, Request
from pyrules.engine.text import Json, Step
from pyrules.errors import RulesError

_MAX_EVENTS = 20_000


@dataclass
class Outcome:
    """The working of an action. While it has a `request`, it has not finished."""

    steps: list[Step] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    request: Json | None = None
    rolled: bool = False


def replay(action: SceneAction, answers: dict[str, Answer]) -> Outcome:
    """Play until the action ends, or asks for something that has no answer yet."""
    outcome = Outcome()
    asked: Counter[str] = Counter()
    play, answer = _whole(action), None
    for _ in range(_MAX_EVENTS):
        try:
            event = play.send(answer)
        except StopIteration:
            return outcome
        answer = None
        if isinstance(event, Step):
            outcome.steps.append(event)
        elif isinstance(event, Offer):
            outcome.offers.append(event)
        else:
            key = _key(event, asked)
            answer = answers.get(key)
            outcome.rolled |= isinstance(event, Dice)
            if unmet := event.unmet(answer, f"answers.{key}"):
                by_gm = event.who is None or (isinstance(event, Dice) and action.veiled())
                who = event.who and event.who.id
                outcome.request = {**unmet, "key": key, "who": who, "by_gm": by_gm}
                return outcome
    raise RulesError("action", "too_complex")


def _whole(action: SceneAction) -> Play:
    yield from action.play()
    yield from derive_changed(action.world)
    yield from action.world.events.faults()


def _key(request: Request, asked: Counter[str]) -> str:
    key = f"{request.who.id if request.who else ''}/{request.name}"
    asked[key] += 1
    return key if asked[key] == 1 else f"{key}#{asked[key]}"
