"""Words a correction for the GM: what will change, what stays, and what is in doubt."""

from collections.abc import Iterator
from typing import Any

from pyrules.cards.format import Card
from pyrules.cards.review import Review
from pyrules.engine import Step, Text, say
from pyrules.engine.fields import describe
from pyrules.engine.knowledge import named_in
from pyrules.engine.slots import Effect, Slot
from pyrules.engine.tally import vitals
from pyrules.engine.text import Tone


class Listing:
    """The lines for one review of a correction to a card."""

    def __init__(self, review: Review, card: Card) -> None:
        self._review, self._card = review, card
        self._world, self._present = review.world, review.ledger.present

    def steps(self, other: Review | None = None) -> list[Step]:
        """The lines. `other` is the review that the GM may choose instead."""
        review = self._review
        steps = [step for effect in review.effects for step in self._lines(effect, "becomes")]
        changed = {effect.slot for effect in review.effects}
        instead = {effect.slot: effect for effect in other.effects} if other else {}
        for slot in (each for each in {**review.sum.own, **instead} if each not in changed):
            if slot in instead:
                steps += self._lines(instead[slot], "unsure")
            elif slot in review.sum.touched:
                now = self._present[slot]
                steps += self._lines(Effect(slot, now, now), "stays")
        names = {each["token"]: each for each in named_in([p.steps for p in self._card.plays])}
        for token in sorted(review.deleted & names.keys()):
            steps.append(Step(None, "card.line.deleted", secret=True, who=names[token]))
        for who, rule in review.rules_in_doubt:
            words = say("card.review.rule_stands", who=who, name=rule.label)
            steps.append(Step(rule, words, tone="bad", secret=who))
        return steps or [Step(None, "card.line.nothing")]

    def _lines(self, effect: Effect, how: str) -> Iterator[Step]:
        tone: Tone | None = "result" if how == "unsure" else None
        for text in self._told(effect, how):
            if token := effect.slot.token:
                who = self._world.creature(token)
                yield Step(None, "card.line.of", secret=who, tone=tone, who=who, what=text)
            else:
                yield Step(None, text, tone=tone)

    def _told(self, effect: Effect, how: str) -> Iterator[Text]:
        """An effect in words. A change to a rule's memory is not listed."""
        (kind, token, item, key), was, value = effect
        game, words = self._world.game, f"card.line.{how}"
        if kind == "status" and (value or how != "stays"):
            name = {"key": f"{game.id}.status.{key}", "args": {}}
            change = "status" if value else "alive" if key == "dead" else "no_status"
            yield say(f"{words}.{change}", status=name)
        elif kind == "item" and (was or value):
            yield say(f"{words}.{'item' if value else 'no_item'}", item=(was or value).get("name"))
        elif kind in {"place", "order", "presence"}:
            yield say(f"{words}.{'away' if kind == 'presence' and not value else kind}")
        elif kind in {"sheet", "gear"}:
            field = game.creature.sheet_model.model_fields.get(key)
            is_shown = field and describe(str(key), field, game.id)["kind"] != "hidden"
            if kind == "gear" or is_shown or (key in vitals() and how != "stays"):
                held = item and self._present[Slot("item", token, item)]
                name = held["name"] if held else {"key": f"{game.id}.field.{key}"}
                if item:
                    was, value = {key: was}, {key: value}
                yield from self._values(name, was, value, words)

    def _values(self, name: object, was: Any, value: Any, words: str) -> Iterator[Text]:
        if isinstance(was, dict) and isinstance(value, dict):
            keys = [k for k in value if value[k] != was.get(k)] or [k for k in value if value[k]]
            for key in keys or [*value][:1]:
                part = say(
                    "card.line.part", whole=name, part={"key": f"{self._world.game.id}.field.{key}"}
                )
                yield from self._values(part, was.get(key), value[key], words)
        elif all(isinstance(each, int | float) for each in (was, value)):
            before, after = (
                say(f"card.line.{n}".lower()) if type(n) is bool else n for n in (was, value)
            )
            yield say(f"{words}.number", name=name, before=before, after=after)
        else:
            yield say(f"{words}.value", name=name)


def heading(card: Card, at: int) -> Text:
    """A play's name: its card's title and actor, after its offer's label if it had an offer."""
    key = "card.heading" if card.actor else "card.heading_alone"
    title = say(key, who=card.actor, title=card.label or card.title)
    offer = card.offer_of(at)
    return say("card.heading_of_offer", offer=offer.label, card=title) if offer else title
