"""Writes down a play: its working, what it changed, and what it would need to be played again."""

from collections.abc import Iterable
from typing import Any

from pyrules.cards.excerpt import SceneExcerpt, strings_in
from pyrules.cards.format import Change, Pause, StoredOffer, StoredPlay
from pyrules.engine import Answer, Json
from pyrules.host.actions import Attempt
from pyrules.model import Model
from pyrules.replies import Request


class Reply(Model):
    """What came of one request. With no answer, its prompt was closed."""

    key: str
    answer: Answer | None = None


def with_replies(
    answers: dict[str, Answer], replies: Iterable[Reply], prefix: str = ""
) -> tuple[dict[str, Answer], set[str]]:
    """The answers with the replies whose keys begin with `prefix`, and the keys of those closed."""
    answers, closed = {**answers}, set()
    for reply in replies:
        if not reply.key.startswith(prefix):
            continue
        key = reply.key.removeprefix(prefix)
        earlier = answers.get(key)
        if reply.answer is None:
            closed.add(key)
        elif earlier and earlier.faces:
            # Dice already rolled stay, and the new ones follow them.
            answers[key] = earlier.model_copy(update={"faces": earlier.faces + reply.answer.faces})
        else:
            answers[key] = reply.answer.model_copy(update={"of": None})
    return answers, closed


def text_fields(attempt: Attempt) -> Json:
    """The fields that name something, such as a weapon, whether chosen or left at their default."""
    action = attempt.action
    names = (name for name, field in type(action).model_fields.items() if field.annotation is str)
    return {name: vars(action)[name] for name in names if vars(action).get(name)}


def record(attempt: Attempt, prior: list[Change], **rest: Any) -> StoredPlay:
    """The play that an attempt has come to. `rest` holds its `user`, `at` and `lit`."""
    outcome, told = attempt.outcome, attempt.to_json()
    changes = [*prior, *map(Change.of, attempt.effects)]
    actors = [
        attempt.intent.actor or "",
        *strings_in(attempt.params),
        *outcome.asked,
        *(change.token or "" for change in changes),
    ]
    items = [change.item for change in changes]
    mentioned = [attempt.params, text_fields(attempt), told["steps"], told["offers"], items]
    recalled = attempt.world.memories._recalled
    return StoredPlay(
        action=attempt.intent.action,
        actor=attempt.intent.actor,
        params=attempt.params,
        answers=outcome.answers,
        overruled=told["overruled"],
        steps=told["steps"],
        paused=_pause(outcome.request) if outcome.request else None,
        changes=changes,
        prior=len(prior),
        basis=SceneExcerpt.of(attempt.world.board, actors, {*strings_in(mentioned)}, recalled),
        **rest,
    )


def offers_of(attempt: Attempt) -> list[StoredOffer]:
    """The offers that an attempt has made."""
    return [StoredOffer.parse(offer.to_json(), "offer") for offer in attempt.outcome.offers]


def _pause(request: Request) -> Pause:
    label = (
        {"key": "card.the_game_system"} if request["kind"] == "lookup" else dict(request["label"])
    )
    return Pause(key=request["key"], label=label, who=None if request["by_gm"] else request["who"])
