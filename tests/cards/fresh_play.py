"""The slow, obvious twin of Undo and Edit: it gives an evening's commands again, less one."""

from copy import deepcopy
from itertools import pairwise

from pyrules import RulesError
from tests.cards.evening import Evening, Turn


class FreshPlay(Evening):
    """Another evening played again with its dice and choices, and with no undo."""

    def __init__(self, played, table, changed, params):
        """The `changed` turn is left out, or played with `params`."""
        super().__init__(table)
        self.impossible = []
        """The turns that the rules now refuse, which are left out too."""
        self.passed_in_another_order = False
        self._cards = {}
        with_cards = played.with_cards()
        orders = [each.before["combat"] for each in played.turns]
        orders.append(played.table.snapshot["combat"])
        for old, (before, after) in zip(played.turns, pairwise(orders), strict=True):
            if old is changed and params is None:
                continue
            if not old.by_hand:
                self._keep_the_turn(before)
            began = deepcopy(table.snapshot["combat"])
            if not self._repeat(old, params if old is changed else None) and old in with_cards:
                self.impossible.append(old)
            if old.is_silent and not old.by_hand:
                self.passed_in_another_order |= (began, table.snapshot["combat"]) != (before, after)
                self._keep_the_turn(after)

    def _repeat(self, old, params):
        """Whether the turn was possible."""
        turn = Turn(by_hand=old.by_hand, offer=old.offer)
        if old.by_hand:
            self.edit_by_hand(turn)
        elif old.offer:
            self.take(turn, self._cards.get(old.offer[0]), old)
        else:
            as_before = old.defaults | old.command["params"]
            turn.command = {**old.command, "params": as_before if params is None else params}
            if params is None and not self._is_allowed(turn.command, old.refusals):
                return False
            self.give(turn, old)
        self._cards[old] = turn.card
        return True

    def _is_allowed(self, command, overruled):
        try:
            attempt = self.attempt(command)
        except RulesError:
            return False
        refusals = {each.key for each in attempt.refusals}
        return attempt.listed and not attempt.form.missing and refusals <= overruled

    def _keep_the_turn(self, order):
        """A turn that has passed stays passed."""
        combat = self.table.snapshot["combat"]
        if not (combat and order and combat["id"] == order["id"]):
            return
        if order["current"] in {None, *(place["token"] for place in combat["order"])}:
            combat |= {"round": order["round"], "current": order["current"]}


def comparable(table):
    """The table without the order of items, and without memories that have lapsed."""
    snapshot = deepcopy(table.snapshot)
    moments = {""}
    if (combat := snapshot["combat"]) and combat["round"]:
        now, last = (f"{combat['id']}/{combat['round'] - back}" for back in (0, 1))
        moments |= {combat["id"], now, last, f"{now}/{combat['current']}"}
    for holder in (snapshot, *snapshot["tokens"]):
        holder["memory"] = {k: v for k, v in holder["memory"].items() if v["at"] in moments}
    for token in snapshot["tokens"]:
        token["sheet"]["items"].sort(key=lambda item: item["id"])
    return snapshot
