"""The moves that the winner of a contest chooses from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from pyrules.engine import Option, Play, Step, choose, say
from pyrules.nwod.base.attack import GrappleMoves
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.damage import BeforeDamage, outcome, steps, working
from pyrules.nwod.base.health import Blow, offer_to_apply, taken
from pyrules.nwod.base.sheet import Gear
from pyrules.nwod.base.weapons import Disarmed, at_hand, bare_hands, name_of
from pyrules.nwod.rules.grapple.holds import Control, Grapple, grapple_of, leave_grapple
from pyrules.nwod.rules.grapple.switch import rule

_Move = tuple[str, Callable[[], Iterable[Any]], str | None]
"""Its name, how it is made, and why it is locked."""


@dataclass
class Moves:
    mover: Character
    grapple: Grapple
    successes: int = 0
    """Those that Damage deals."""
    blows: list[Blow] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.opponent = self.grapple.opponent_of(self.mover)

    def _moves(self) -> list[_Move]:
        held, control = self.opponent.id in self.grapple.held, self.grapple.control
        has_theirs = self._controlled() and control and control.owner == self.opponent.id
        both_prone = "prone" in self.mover.statuses & self.opponent.statuses
        restrained = "done" if "immobilised" in self.opponent.statuses else None
        added = self.mover.world.before(GrappleMoves(self.mover, self.opponent)).of_kind("move")
        return [
            ("break_free", self.break_free, None),
            ("control_weapon", self.control_weapon, None if self._within_reach() else "no_weapon"),
            ("damage", self.damage, None),
            ("disarm", self.disarm, None if has_theirs else "no_control"),
            ("drop_prone", self.drop_prone, "done" if both_prone else None),
            ("hold", self.hold, "done" if held else None),
            ("restrain", self.restrain, restrained if held else "no_hold"),
            *(each.value for each in added),
        ]

    def options(self) -> list[Option]:
        immobilised = "immobilised" in self.mover.statuses
        options = []
        for move, _, locked in self._moves():
            why = "immobilised" if immobilised and move != "break_free" else locked
            note = say(f"nwod.move.{move}.note")
            if move == "damage" and self.successes:
                note = say("nwod.move.damage.with", n=self.successes)
            refusal = say(f"nwod.move.locked.{why}") if why else None
            options.append(Option(move, say(f"nwod.move.{move}.name"), note, refusal))
        return options

    def make(self, count: int, mine: int, theirs: int = 0) -> Play:
        """Ask for so many moves and make them. The question gives the successes that won them."""
        for number in range(1, count + 1):
            if grapple_of(self.mover):
                asked = say("nwod.move.question", who=self.mover, number=number, count=count)
                question = say("nwod.move.won", question=asked, mine=mine, theirs=theirs)
                chosen = yield from choose(self.mover, f"move{number}", question, self.options())
                yield from next(make for move, make, _ in self._moves() if move == chosen)()
        yield from offer_to_apply(self.mover, self.blows)

    def _controlled(self) -> Gear | None:
        """The weapon that the mover controls, if any."""
        control = self.grapple.control
        if not control or control.by != self.mover.id:
            return None
        owner = self.mover.world.find(control.owner)
        return owner.sheet.item(control.item) if owner else None

    def _within_reach(self) -> dict[str, tuple[Character, Gear]]:
        return {
            f"{whose}/{item.id}": (owner, item)
            for whose, owner in (("theirs", self.opponent), ("own", self.mover))
            for item in at_hand(owner)
            if item.kind != "unarmed" and item is not self._controlled()
        }

    def _done(self, move: str, weapon: Gear | None = None) -> Step:
        who, opponent, named = self.mover, self.opponent, weapon and name_of(weapon)
        key = f"nwod.move.{move}.done"
        return Step(rule, key, tone="result", who=who, opponent=opponent, weapon=named)

    def break_free(self) -> Iterator[Step]:
        """Leave the grapple. This ends a lock, but neither ropes nor a stake."""
        leave_grapple(self.mover)
        self.mover.turn.acted = False
        if "immobilised" in self.mover.statuses:
            yield Step(rule, "nwod.move.break_free.bound", tone="result", who=self.mover)
        else:
            yield self._done("break_free")

    def control_weapon(self) -> Play:
        weapons = self._within_reach()
        options = [
            Option(key, name_of(item), say("nwod.move.whose", who=owner))
            for key, (owner, item) in weapons.items()
        ]
        chosen = options[0].value
        if len(options) > 1:
            chosen = yield from choose(self.mover, "weapon", say("nwod.move.which"), options)
        owner, item = weapons[chosen]
        self.grapple.control = Control(by=self.mover.id, owner=owner.id, item=item.id)
        yield self._done("control_weapon", item)

    def damage(self) -> Iterator[Step]:
        item = self._controlled()
        weapon = item if item and item.is_loaded else bare_hands()
        yield self._done("damage")
        hit = BeforeDamage(self.opponent, weapon, "grapple", attacker=self.mover)
        if stages := working(self.mover.world.before(hit), self.successes):
            weapon.use_rounds(1)
            yield from steps(stages, self.opponent)
            yield taken(self.opponent, outcome(stages), stages[0].rule)
            self.blows.append(Blow.to(self.opponent, outcome(stages)))

    def disarm(self) -> Iterator[Step]:
        if item := self._controlled():
            item.equipped, self.grapple.control = False, None
            if self.mover.world.round:
                self.opponent.recall(Disarmed).of.append(item.id)
            yield self._done("disarm", item)

    def drop_prone(self) -> Iterator[Step]:
        for who in (self.mover, self.opponent):
            who.statuses.add("prone")
        yield self._done("drop_prone")

    def hold(self) -> Iterator[Step]:
        self.grapple.held.append(self.opponent.id)
        yield self._done("hold")

    def restrain(self) -> Play:
        ways = [Option(way, say(f"nwod.move.{way}")) for way in ("pin", "tie", "tie_and_leave")]
        way = yield from choose(self.mover, "restraint", say("nwod.move.how"), ways)
        self.opponent.statuses.add("immobilised")
        yield self._done("restrain")
        if way == "pin":
            self.grapple.pinned.append(self.opponent.id)
        else:
            self.opponent.sheet.tied = True
        if way == "tie_and_leave":
            leave_grapple(self.mover)
            yield Step(rule, "nwod.let_go.done", who=self.mover)
