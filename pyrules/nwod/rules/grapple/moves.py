"""The moves that the winner of a contest chooses from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from pyrules.nwod.rules.grapple.holds import Control, Grapple, grapple_of, leave_grapple
from pyrules.nwod.rules.grapple.switch import rule
from pyrules.packs import Asking, Option, Play, Step, choose, note_set, say
from pyrules.packs.nwod import (
    BeforeDamage,
    Blow,
    Character,
    Gear,
    GrappleMoves,
    HitLocation,
    MoveMade,
    at_hand,
    bare_hands,
    disarm,
    hand_over,
    land_hit,
    offer_to_apply,
)


@dataclass
class Moves:
    mover: Character
    grapple: Grapple
    successes: int = 0
    """The successes that the Damage move turns into damage."""
    location: HitLocation = "unaimed"
    """Where the Damage move is aimed."""
    blows: list[Blow] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.opponent = self.grapple.opponent_of(self.mover)

    def _own_moves(self) -> dict[str, tuple[Callable[[], Iterable[Any]], str | None]]:
        """Each move by name: the method that makes the move, and any reason why it is locked."""
        held = self.opponent.id in self.grapple.held
        both_prone = "prone" in self.mover.statuses & self.opponent.statuses
        restrained = "done" if "immobilised" in self.opponent.statuses else None
        may_have_one = self.opponent.is_guarded or self._within_reach()
        return {
            "break_free": (self.break_free, None),
            "control_weapon": (self.control_weapon, None if may_have_one else "no_weapon"),
            "damage": (self.damage, None),
            "disarm": (self.disarm, None if self._seized() else "no_control"),
            "drop_prone": (self.drop_prone, "done" if both_prone else None),
            "hold": (self.hold, "done" if held else None),
            "restrain": (self.restrain, restrained if held else "no_hold"),
        }

    def options(self) -> list[Option]:
        options = []
        for move, (_, locked) in self._own_moves().items():
            note = say(f"nwod.move.{move}.note")
            if move == "damage" and self.successes:
                note = say("nwod.move.damage.with", n=self.successes)
            refusal = say(f"nwod.move.locked.{locked}") if locked else None
            options.append(Option(move, say(f"nwod.move.{move}.name"), note, refusal))
        options += self.mover.world.before(GrappleMoves(self.mover, self.opponent)).offered
        if "immobilised" not in self.mover.statuses:
            return options
        bound = say("nwod.move.locked.immobilised")
        return [options[0], *(Option(o.value, o.label, o.note, bound) for o in options[1:])]

    def make(self, count: int, mine: int, theirs: int = 0) -> Play:
        """Have the winner choose and make `count` moves. The prompt shows both sides' successes."""
        for number in range(1, count + 1):
            if grapple_of(self.mover):
                key = "nwod.move.question" if count > 1 else "nwod.move.choose"
                asked = say(key, who=self.mover, number=number, count=count)
                question = say("nwod.move.won", question=asked, mine=mine, theirs=theirs)
                chosen = yield from choose(self.mover, f"move{number}", question, self.options())
                if own := self._own_moves().get(chosen):
                    yield from own[0]()
                yield from self.mover.world.after(MoveMade(self.mover, self.opponent, chosen))
        yield from offer_to_apply(self.mover, self.blows)

    def _controls(self) -> list[tuple[Control, Character, Gear]]:
        """Each weapon that the mover controls, with the character whose sheet it is on."""
        held = [(each, self.mover) for each in self.grapple.controls]
        if (old := self.grapple.control) and (owner := self.mover.world.find(old.owner)):
            held.append((old, owner))
        mine = ((c, who, who.sheet.item(c.item)) for c, who in held if c.by == self.mover.id)
        return [(control, who, item) for control, who, item in mine if item]

    def controlled(self) -> list[Gear]:
        return [item for _, _, item in self._controls()]

    def _seized(self) -> list[Gear]:
        return [item for control, _, item in self._controls() if control.owner == self.opponent.id]

    def _within_reach(self) -> dict[str, tuple[Character, Gear]]:
        return {
            f"{whose}/{item.id}": (holder, item)
            for whose, holder in (("theirs", self.opponent), ("own", self.mover))
            for item in at_hand(holder)
            if item.kind != "unarmed" and not any(item is each for each in self.controlled())
        }

    def _release(self, holder: Character, item: Gear) -> str:
        """End anyone's control of a weapon on the holder's sheet, and return the owner's id."""
        grapple, old = self.grapple, self.grapple.control
        if old and (old.owner, old.item) == (holder.id, item.id):
            grapple.control = None
        ended = [c for c in grapple.controls if (c.by, c.item) == (holder.id, item.id)]
        grapple.controls = [each for each in grapple.controls if each not in ended]
        return ended[0].owner if ended else holder.id

    def _which(self, weapons: list[Gear]) -> Asking[Gear]:
        if len(weapons) == 1:
            return weapons[0]
        options = [Option(item.id, item.label) for item in weapons]
        chosen = yield from choose(self.mover, "weapon", say("nwod.move.which"), options)
        return next(item for item in weapons if item.id == chosen)

    def _done(self, move: str, weapon: Gear | None = None) -> Step:
        who, opponent, named = self.mover, self.opponent, weapon and weapon.label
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
        """Take a weapon in hand. An opponent's weapon moves to the mover's sheet for good."""
        weapons = self._within_reach()
        options = [
            Option(key, item.label, say("nwod.move.whose", who=holder))
            for key, (holder, item) in weapons.items()
        ]
        chosen = options[0].value
        if len(options) > 1:
            chosen = yield from choose(self.mover, "weapon", say("nwod.move.which"), options)
        holder, item = weapons[chosen]
        owner = self._release(holder, item)
        if holder is not self.mover:
            item = yield from hand_over(item, holder, self.mover)
        item.equipped = True
        self.grapple.controls.append(Control(by=self.mover.id, owner=owner, item=item.id))
        yield self._done("control_weapon", item)

    def damage(self) -> Play:
        weapon = yield from self._which(
            [w for w in self.controlled() if w.is_loaded] or [bare_hands()]
        )
        yield self._done("damage")
        hit = BeforeDamage(self.opponent, weapon, "grapple", self.location, self.mover)
        self.blows += yield from land_hit(self.mover.world.before(hit), self.successes)
        weapon.use_rounds(1)

    def disarm(self) -> Play:
        """Return a seized weapon to the opponent's sheet, out of reach until the fight ends."""
        item = yield from self._which(self._seized())
        holder = next(who for _, who, each in self._controls() if each is item)
        self._release(holder, item)
        if holder is self.mover:
            item = yield from hand_over(item, self.mover, self.opponent)
        disarm(self.opponent, item)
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
            self.opponent.sheet.pinned = True
        else:
            self.opponent.sheet.tied = True
        note_set(self.opponent, "pinned" if way == "pin" else "tied")
        if way == "tie_and_leave":
            leave_grapple(self.mover)
            yield Step(rule, "nwod.let_go.done", who=self.mover)
