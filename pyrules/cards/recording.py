"""Plays an action, and writes down its working, what it changed and what it read."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from typing import Any, Literal, TypeVar

from pyrules.cards.basis import Basis
from pyrules.cards.format import Change, Pause, StoredOffer, StoredPlay
from pyrules.cards.stamps import stamp_of
from pyrules.engine import Answer, Creature, Json, World
from pyrules.engine.board import Board
from pyrules.engine.free_places import shares_its_space
from pyrules.engine.replay import Outcome
from pyrules.engine.results import GivenAgain, Result, ValueSet, WithAnItem
from pyrules.engine.slots import Slot, Slots
from pyrules.engine.slots.shapes import default_of, item_defaults
from pyrules.engine.snapshot import Viewer
from pyrules.engine.tally import watched
from pyrules.engine.text import plain
from pyrules.grid.scene import Searched
from pyrules.host.actions import Attempt, Intent
from pyrules.host.menu import told
from pyrules.replies import Request

T = TypeVar("T")
Working = Generator[Request, Answer | None, T]
"""A generator that yields each request, and is sent the answer, or None for a closed prompt."""


class Recording:
    """An action that is being played for a card."""

    def __init__(self, intent: Intent, board: Board, viewer: Viewer) -> None:
        self.intent, self.board, self._searched = intent, board, Searched()
        with board.scene.noting(self._searched):
            self.attempt = Attempt(intent, World(board, viewer))

    @property
    def outcome(self) -> Outcome:
        return self.attempt.outcome

    def play(self, answers: Mapping[str, Answer], closed: Iterable[str] = ()) -> Working[None]:
        """Play the action to its end or to a closed prompt, asking for whatever `answers` lacks."""
        answers, closed = {**answers}, {*closed}
        while True:
            with self.board.scene.noting(self._searched):
                request = self.attempt.play(answers, closed).request
            if not request or self.outcome.paused:
                return
            key, answer = request["key"], (yield request)
            if answer is None:
                closed.add(key)
            elif (earlier := answers.get(key)) and earlier.faces:
                # Dice already rolled stay, and the new ones follow them.
                answers[key] = earlier.model_copy(update={"faces": earlier.faces + answer.faces})
            else:
                answers[key] = answer.model_copy(update={"of": None}) if answer.of else answer

    @property
    def is_editable(self) -> bool:
        """Whether the action has dice, a choice, or a field other than its creatures to change."""
        attempt = self.attempt
        has_fields = attempt.params.keys() > attempt.form.creatures.keys()
        has_chosen = any(answer.choice for answer in self.outcome.answers.values())
        if attempt.action.place == "event":
            return has_chosen
        return self.outcome.rolled or has_fields or has_chosen

    def changes(self) -> list[Change]:
        """The slots that the action changed or set, and the values that its results found."""
        board, found, met = self.board, Slots.of(self.board), self.attempt.world.met
        values = {slot: (was, value) for slot, was, value in self.attempt.effects}
        were_set = (slot for each in met.values() for slot in _set_on(each, values))
        hows: dict[Slot, Literal["set"]] = dict.fromkeys(were_set, "set")
        again = dict(_given_again(self.attempt.world))
        for slot in self.watched():
            # A default value with no stamp, and none to come, is left out.
            is_default = found[slot] == default_of(board.game, slot)
            may_be_stamped = board.tokens[str(slot.token)].character and self.has_worked_on(slot)
            if not is_default or may_be_stamped or stamp_of(board, slot):
                values.setdefault(slot, (found[slot], found[slot]))
        values = {slot: (found[slot], found[slot]) for slot in (*hows, *again)} | values
        used = (slot for each in met.values() for slot in _items_used(each))
        values = {slot: (_brief(board, found[slot]),) * 2 for slot in used} | values
        return [
            Change(slot, *pair, hows.get(slot), stamp_of(board, slot), again=again.get(slot))
            for slot, pair in values.items()
        ]

    def watched(self) -> list[Slot]:
        """The slots that the action's results read or change."""
        met = self.attempt.world.met.values()
        return [slot for each in met for slot in watched(each.id, _results(each))]

    def has_worked_on(self, slot: Slot) -> bool:
        """Whether a result bears on a slot, though the slot's value may be as it was."""
        if not (creature := self.attempt.world.met.get(slot.token or "")):
            return False
        if slot.kind == "status":
            return GivenAgain(str(slot.key)) in creature.results
        keys = (each.keys() for each in _results(creature))
        return slot.kind == "sheet" and any(slot.key in each for each in keys)

    def basis(self) -> Basis:
        """What the action has read of its scene."""
        attempt, outcome = self.attempt, self.outcome
        named = [self.intent.actor, attempt.params, outcome.asked, plain(outcome.offers)]
        named += [[*vars(attempt.action).values()], [[*e.slot] for e in attempt.effects]]
        return Basis.of(attempt.world, self._searched, {*strings_in(named)})

    def stored(self, changes: list[Change], **rest: Any) -> StoredPlay:
        """The play as a card keeps it. `rest` has its `user`, its `at` and so on."""
        attempt, request, board = self.attempt, self.outcome.request, self.board
        moved = dict.fromkeys(str(e.slot.token) for e in attempt.effects if e.slot.bears_on_space)
        return StoredPlay(
            action=self.intent.action,
            actor=self.intent.actor,
            params=attempt.params,
            answers=self.outcome.answers,
            overruled=[{**each} for each in told(attempt.world, attempt.refusals)],
            steps=plain(self.outcome.steps),
            paused=request and _pause(request),
            turn=attempt.world.moment("turn"),
            # A patch can be read only against the sheet that it was written on.
            changes=changes if "written" in rest else [*map(Change.kept_small, changes)],
            results=[
                {"token": creature.id, "kind": each.kind, **each.model_dump(exclude_defaults=True)}
                for creature in attempt.world.met.values()
                for each in _results(creature)
            ],
            sharing=[each for each in moved if shares_its_space(board.scene, board.tokens[each])],
            **rest,
        )

    def offers(self) -> list[StoredOffer]:
        """The offers that the action has made."""
        return [StoredOffer.parse(offer.to_json(), "offer") for offer in self.outcome.offers]


def strings_in(value: object) -> Iterator[str]:
    """Every string among some JSON's values: its token and item ids, with others."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)


def _results(creature: Creature[Any]) -> list[Result]:
    return [each for each in creature.results if isinstance(each, Result)]


def _items_used(creature: Creature[Any]) -> list[Slot]:
    return [
        Slot("item", creature.id, r.item) for r in creature.results if isinstance(r, WithAnItem)
    ]


def _brief(board: Board, item: Json | None) -> Json | None:
    usual = item_defaults(board.game).items()
    return item and dict(each for each in item.items() if each not in usual)


def _set_on(creature: Creature[Any], changed: Iterable[Slot]) -> Iterator[Slot]:
    for each in creature.results:
        if isinstance(each, ValueSet) and each.key == "items":
            yield from (slot for slot in changed if slot.token == creature.id and slot.item)
        elif isinstance(each, ValueSet):
            yield Slot(each.kind, creature.id, each.item, each.key)


def _given_again(world: World[Any, Any]) -> Iterator[tuple[Slot, list[str]]]:
    for token, holder in [(None, world), *world.met.items()]:
        for key, fields in holder.memories.given_again():
            yield Slot("memory", token, key=key), fields
    if (was := world.board.setting.combat) and world.given_initiative:
        yield Slot("order"), sorted(world.given_initiative & was.turns().keys())


def _pause(request: Request) -> Pause:
    label = {"key": "card.the_game_system"} if request["kind"] == "lookup" else request["label"]
    who = None if request["by_gm"] else request["who"]
    return Pause(key=request["key"], label={**label}, who=who)
