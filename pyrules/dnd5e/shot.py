"""What the map does to an attack: flanking (D2) and cover (D3)."""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from pyrules.dnd5e.character import Battle, Character
from pyrules.dnd5e.checks import D20, Check
from pyrules.dnd5e.geometry.cover import Cover, cover
from pyrules.dnd5e.geometry.flanking import Flanking, flanking
from pyrules.engine import Json, Step, say, signed
from pyrules.engine.text import plain
from pyrules.model import Id, Model, Whole


class Swing(Model):
    """An attack roll that has been made."""

    natural: Annotated[Whole, Field(ge=1, le=D20)] = 10
    total: Annotated[Whole, Field(ge=-1000, le=1000)] = 10
    ranged: bool = False
    weapon: Id | None = None

    def hits(self, ac: int) -> bool:
        return self.natural == D20 or (self.natural != 1 and self.total >= ac)


class Shot:
    """An attack that is about to be rolled, from committed positions."""

    def __init__(self, attacker: Character, target: Character, *, melee: bool) -> None:
        self.attacker, self.target, self.melee = attacker, target, melee
        self.world = attacker.world

    @cached_property
    def flank(self) -> Flanking:
        if not self.world.plays("D2"):
            return Flanking(advantage=False, bonus=0, pairs=[])
        tokens = self.attacker.token, self.target.token
        return flanking(self.world.scene, *tokens, melee=self.melee, options=self.world.options)

    @cached_property
    def cover(self) -> Cover:
        found = cover(self.world.scene, self.attacker.token, self.target.token)
        return found if found.by_hand or self.world.plays("D3") else Cover("none")

    @property
    def blocker(self) -> Character | None:
        return self.world.find(self.cover.blocker)

    @property
    def ac(self) -> int:
        return self.target.sheet.ac + self.cover.bonus

    def applied_to(self, check: Check) -> Check:
        return check.helped(say("dnd5e.flanking.name"), self.flank.advantage).plus(self.flank.bonus)

    def flanking_steps(self) -> list[Step]:
        # The pair goes unnamed: one of them may be out of the reader's sight.
        if self.flank.bonus:
            return [
                Step("D2", "dnd5e.flanking.bonus", who=self.target, bonus=signed(self.flank.bonus))
            ]
        return (
            [Step("D2", "dnd5e.flanking.advantage", who=self.target)]
            if self.flank.advantage
            else []
        )

    def cover_steps(self) -> list[Step]:
        if self.cover.grade == "none":
            return []
        source = self.blocker or say(
            "dnd5e.cover.by_hand" if self.cover.by_hand else "dnd5e.cover.walls"
        )
        key = f"dnd5e.cover.{self.cover.grade}"
        return [Step("D3", key, source=source, bonus=signed(self.cover.bonus))]


class _Aim(Model):
    attacker: Id
    target: Id
    melee: bool = True


def _shot(world: Battle, params: object) -> Shot:
    aim = _Aim.parse(params)
    attacker, target = (
        world.creature(aim.attacker, "attacker"),
        world.creature(aim.target, "target"),
    )
    return Shot(attacker, target, melee=aim.melee)


def flanking_verdict(world: Battle, params: object) -> Json:
    """For the game system's attack hook."""
    shot = _shot(world, params)
    steps = plain(shot.flanking_steps())
    return {"advantage": shot.flank.advantage, "bonus": shot.flank.bonus, "steps": steps}


def cover_verdict(world: Battle, params: object) -> Json:
    """For the game system's attack hook. `ac` is null where the target cannot be hit."""
    shot = _shot(world, params)
    ac = shot.ac if shot.target.has_sheet and shot.cover.grade != "total" else None
    verdict = {"cover": shot.cover.grade, "bonus": shot.cover.bonus, "by_hand": shot.cover.by_hand}
    return {**verdict, "ac": ac, "steps": plain(shot.cover_steps())}
