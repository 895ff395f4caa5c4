"""Works back from the present to the scene as it stood around each play on some cards."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from pyrules.cards.excerpt import strings_in, surroundings
from pyrules.cards.format import Card, Change, StoredPlay
from pyrules.cards.patches import unpatched
from pyrules.cards.state import ON_THE_SHEET, State
from pyrules.engine import Json
from pyrules.engine.board import Board
from pyrules.engine.effects import Effect, Slot
from pyrules.engine.snapshot import TokenData
from pyrules.errors import RulesError


@dataclass
class Moment:
    """One play, with the scene as it was around it."""

    card: Card
    index: int
    start: State
    ready: State
    """After the game system's own part, when the action began."""
    end: State

    @property
    def play(self) -> StoredPlay:
        """The play itself."""
        return self.card.plays[self.index]

    @cached_property
    def named(self) -> set[str]:
        """The tokens that it names or changes."""
        play = self.play
        found = strings_in([play.actor, play.params, [change.token for change in play.changes]])
        return {token for token in found if self.ready.token(token)}

    def board(self, state: State, params: Json | None = None) -> Board:
        """The part of a state that the play needs, with these params in place of its own."""
        named = self.named | {token for token in strings_in(params) if state.token(token)}
        excerpt = self.play.excerpt
        return excerpt.board(state, named) if excerpt else surroundings(state, sorted(named))

    def may_depend_on(self, slot: Slot) -> bool:
        """Whether the play could have gone otherwise with another value in a slot."""
        excerpt = self.play.excerpt
        # The passing of a turn bears on everyone, however far away.
        if not excerpt or slot.kind == "order" or self.start.turn != self.end.turn:
            return True
        if slot.token is None:
            return slot.key in excerpt.recalled
        tokens = {*excerpt.tokens, *self.named}
        return slot.token in (
            map(self.ready.owner, tokens) if slot.kind in ON_THE_SHEET else tokens
        )


def rewind(present: State, cards: Sequence[Card], card: Card, index: int) -> list[Moment]:
    """The moments of one play and of every later one, oldest first.

    A later card whose values make no sense is left out, so what it did counts as done by hand.
    """
    moments: list[Moment] = []
    for each, n in reversed(_in_order(cards)):
        try:
            moments.append(_moment(each, n, moments[-1].start if moments else present))
        except RulesError:
            if each is card:
                raise
            return rewind(present, [other for other in cards if other is not each], card, index)
        if each is card and n == index:
            break
    return moments[::-1]


def _moment(card: Card, index: int, later: State) -> Moment:
    play = card.plays[index]
    if play.excerpt:
        later = _with_deleted(later, play.excerpt.tokens, dict(_names_in([card.actor, play.steps])))
    ready, made = _before(later, play.changes[play.prior :])
    if play.excerpt:
        ready = play.excerpt.restore(ready)
    ready, start = _around_prior(ready, play.changes[: play.prior])
    end = ready.setting((effect.slot, effect.value) for effect in made)
    return Moment(card, index, start, ready, end)


def _in_order(cards: Sequence[Card]) -> list[tuple[Card, int]]:
    """Every play, oldest first. Cards keep the log's order, but an offer may be taken later."""
    timed: list[tuple[int, Card, int]] = []
    latest = 0
    for card in cards:
        at = latest = max(latest, card.plays[0].at)
        for n, play in enumerate(() if card.undone else card.plays):
            at = max(at, play.at)
            timed.append((at, card, n))
    return [(card, n) for _, card, n in sorted(timed, key=lambda each: each[0])]


def _before(state: State, changes: list[Change]) -> tuple[State, list[Effect]]:
    """The state before some changes, and the changes with their whole values."""
    made = []
    for change in changes:
        before, after = change.before, change.after
        if change.patch is not None:
            after = state[change.slot]
            before = unpatched(after, change.patch)
        made.append(Effect(change.slot, before, after))
    return state.setting((effect.slot, effect.was) for effect in reversed(made)), made


def _around_prior(ready: State, prior: list[Change]) -> tuple[State, State]:
    """The states after and before what the game system did."""
    start, made = _before(ready, prior)
    return ready.setting((effect.slot, effect.value) for effect in made), start


def _with_deleted(state: State, tokens: Collection[str], names: dict[str, str]) -> State:
    for token in tokens:
        if not state.token(token):
            blank = {"id": token, "name": names.get(token, ""), "x": 0, "y": 0, "sheet": {}}
            state = state.placing(TokenData.parse(blank), None)
    return state


def _names_in(value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and value.keys() == {"token", "name"}:
        yield str(value["token"]), str(value["name"])
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _names_in(each)
