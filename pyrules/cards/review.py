"""Turns a sum into the effects that bring the present scene into line with that sum."""

from collections.abc import Iterator
from typing import Any

from pyrules.cards.adding_up import Sum
from pyrules.cards.ledger import Ledger
from pyrules.cards.stamps import stamps_of
from pyrules.engine import Combat, Creature, Rule, derive
from pyrules.engine.deriving import derive_changed
from pyrules.engine.fights import Fights
from pyrules.engine.free_places import nearest_free_place, shares_its_space
from pyrules.engine.memory import memory_named
from pyrules.engine.slots import FIGHTS, Effect, effects_of
from pyrules.engine.snapshot import TokenData
from pyrules.engine.tally import QuietWorld, limits, quietly, vital_states


class Review:
    """The `effects` of a sum, with what follows from those effects in the present turn."""

    def __init__(self, ledger: Ledger, total: Sum, *, is_undo: bool) -> None:
        self.ledger, self.sum = ledger, total
        self.world = world = QuietWorld(ledger.board)
        changes, revised = ledger.present.differences(total.revised), total.revised
        is_touched = any(slot.kind != "memory" for slot in total.touched)
        # An undo straight after its card puts back exactly what the card found.
        is_straight_after = ledger.first.play.turn == world.moment("turn") and not (
            is_touched or any(slot.kind == "status" for slot in total.changed_since)
        )
        is_exact = is_undo and is_straight_after and self._are_its_own(changes)
        world.memories.stored = revised.scene["memory"]
        world.combat = revised.scene["combat"] and Combat.parse(revised.scene["combat"], "order")
        tokens = dict.fromkeys(effect.slot.token for effect in changes if effect.slot.token)
        for creature in [world.meet(revised.token(ledger.board.tokens[each])) for each in tokens]:
            if creature.has_sheet:
                self._keep_to_typed_limits(creature)
                if not is_exact:
                    self._derive(creature)
        quietly(derive_changed(world))
        self._make_room(changes)
        if FIGHTS in total.own:
            tokens_now = map(revised.token, ledger.board.tokens.values())
            memories = [world.memories.stored, *(token.memory for token in tokens_now)]
            world.recall(Fights).count_if_still_known(world.combat, memories)
        self.effects = effects_of(world)
        self.deleted = {slot.token for slot in total.own if slot.token} - ledger.board.tokens.keys()
        """The tokens that the card changed, and that are no longer there."""
        self.rules_in_doubt = [*dict.fromkeys(self._rules_in_doubt())]
        is_quiet = not (is_touched or self.deleted or self.rules_in_doubt or total.dependents)
        self.is_plain = is_quiet and self._are_its_own(self.effects)
        """Whether only the card's own values change, and nothing has touched those since."""

    def _are_its_own(self, effects: list[Effect]) -> bool:
        return all(e.slot in self.sum.own or e.slot.kind == "memory" for e in effects)

    def _derive(self, creature: Creature[Any]) -> None:
        """Derive a creature's states. A maximum that the correction lowers brings a total down."""
        now = self.ledger.board.sheet(creature.id)
        before = creature.sheet.model_copy(update={key: getattr(now, key) for key in limits(now)})
        quietly(derive(creature, before))

    def _keep_to_typed_limits(self, creature: Creature[Any]) -> None:
        """Keep a creature's totals within any maximum that has been typed since an old card.

        A card of an earlier format does not say what the maximum was, so the sum cannot do this.
        """
        board, first = self.ledger.board, self.ledger.first.play
        newer = (slot for slot, (at, _) in stamps_of(board, creature.id).items() if at > first.at)
        if first.upgraded and any(slot.key in limits(creature.sheet) for slot in newer):
            # The sum has already followed the states that come with the vitals, step by step.
            states = creature.statuses & vital_states()
            quietly(derive(creature, board.sheet(creature.id)))
            creature.statuses = creature.statuses - vital_states() | states
            creature.last_derived = creature.last_derived[0], frozenset(creature.statuses)

    def _make_room(self, changes: list[Effect]) -> None:
        """Move aside a creature that comes back, or back to life, where another now stands."""
        scene, met = self.ledger.board.scene, self.world.met
        sharing = {token for entry in self.ledger.entries for token in entry.play.sharing}
        moved = {str(each.slot.token) for each in changes if each.slot.bears_on_space}
        for creature in (met[token] for token in sorted(moved - sharing)):
            others = [_as_token(each) for each in met.values() if each is not creature]
            is_there = not creature.away and "dead" not in creature.statuses
            if is_there and shares_its_space(scene, creature.token, others):
                creature.token = nearest_free_place(scene, creature.token, others) or creature.token

    def _rules_in_doubt(self) -> Iterator[tuple[Creature[Any], Rule]]:
        """Each house rule whose count may no longer fit a creature's health, with the creature."""
        rules = [rule for rule in self.world.rulebook.rules if rule not in self.world.game.rules]
        for slot in self.sum.redoing.counts_in_doubt:
            if kind := memory_named(slot.key):
                who = self.world.creature(str(slot.token))
                yield from ((who, rule) for rule in rules if rule.defines(kind))


def _as_token(creature: Creature[Any]) -> TokenData:
    return creature.token.model_copy(update={"statuses": creature.statuses, "away": creature.away})
