"""N15: the eight moves of a grapple."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pyrules.engine import Option, Play, Step, Text, choose, say
from pyrules.nwod import damage
from pyrules.nwod.blows import Blow, offer_to_apply, taken
from pyrules.nwod.character import Character
from pyrules.nwod.damage import Body, Hit, Weapon, outcome
from pyrules.nwod.holds import Control, Grapple, Shielded, grapple_of, leave_grapple
from pyrules.nwod.human_shield import shield_of
from pyrules.nwod.sheet import Gear
from pyrules.nwod.weapons import Disarmed, at_hand, name_of

MOVES = (
    "break_free",
    "control_weapon",
    "damage",
    "disarm",
    "drop_prone",
    "hold",
    "restrain",
    "take_cover",
)


@dataclass
class Moves:
    """What the winner of a contest may do. Each move is the method of its name."""

    mover: Character
    grapple: Grapple
    successes: int = 0
    """Those that Damage deals."""
    blows: list[Blow] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.opponent = self.grapple.opponent_of(self.mover)

    def options(self) -> list[Option]:
        return [
            Option(
                move, say(f"nwod.move.{move}.name"), say(f"nwod.move.{move}.note"), self._lock(move)
            )
            for move in MOVES
        ]

    def make(self, count: int) -> Play:
        for number in range(1, count + 1):
            if grapple_of(self.mover):
                question = say("nwod.move.question", who=self.mover, number=number, count=count)
                move = yield from choose(self.mover, f"move{number}", question, self.options())
                yield from getattr(self, move)()
        yield from offer_to_apply(self.mover, self.blows)

    def _lock(self, move: str) -> Text | None:
        if "immobilised" in self.mover.statuses and move != "break_free":
            return say("nwod.move.locked.immobilised")
        held, control = self.opponent.id in self.grapple.held, self.grapple.control
        theirs = self._controlled() and control and control.owner == self.opponent.id
        locks = {
            "control_weapon": {"no_weapon": not self._within_reach()},
            "disarm": {"no_control": not theirs},
            "drop_prone": {"done": "prone" in self.mover.statuses & self.opponent.statuses},
            "hold": {"done": held},
            "restrain": {"no_hold": not held, "done": "immobilised" in self.opponent.statuses},
            "take_cover": {
                "no_shields": not self.mover.world.plays("N13"),
                "done": shield_of(self.mover) is not None,
            },
        }
        why = next((why for why, locked in locks.get(move, {}).items() if locked), None)
        return say(f"nwod.move.locked.{why}") if why else None

    def _controlled(self) -> Gear | None:
        control = self.grapple.control
        owner = self.mover.world.find(control.owner) if control else None
        mine = control and control.by == self.mover.id
        return owner.sheet.item(control.item) if control and owner and mine else None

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
        return Step("N15", key, tone="result", who=who, opponent=opponent, weapon=named)

    def break_free(self) -> Iterator[Step]:
        leave_grapple(self.mover)
        self.mover.statuses.discard("immobilised")
        self.mover.turn.acted = False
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
        item, world = self._controlled(), self.mover.world
        yield self._done("damage")
        if not world.plays("N9"):
            return
        weapon = Weapon.of(item) if item and item.is_loaded else Weapon()
        if item:
            item.use_rounds(1)
        hit = Hit(world.options, weapon, whole_rating=True)
        stages = hit.working(self.successes, Body.of(self.opponent, hit.place))
        yield from damage.steps(stages, self.opponent)
        yield taken(self.opponent, outcome(stages))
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
        elif way == "tie_and_leave":
            leave_grapple(self.mover)
            yield Step("N15", "nwod.let_go.done", who=self.mover)

    def take_cover(self) -> Iterator[Step]:
        self.opponent.forget(Shielded)
        self.mover.recall(Shielded).behind = self.opponent.id
        yield self._done("take_cover")
