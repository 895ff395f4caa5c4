"""N14: Celerity, for one Vitae a round."""

from collections.abc import Iterator

from pyrules.engine import Ask, Play, Step, Text, say
from pyrules.nwod.character import Character, NwodAction
from pyrules.nwod.order import count_celerity


def can_quicken(who: Character) -> bool:
    """Whether it has the Discipline, and has not yet called on it this round."""
    return who.world.plays("N14") and who.sheet.celerity > 0 and not who.turn.celerity


def no_vitae(who: Character) -> Iterator[Text]:
    if not who.sheet.vitae:
        yield say("nwod.celerity.no_vitae")


def quicken(who: Character) -> Step:
    who.sheet.vitae = max(0, who.sheet.vitae - 1)
    who.turn.celerity = True
    count_celerity(who.world)
    return Step("N14", "nwod.celerity.active", who=who, dots=who.celerity)


class MayQuicken(NwodAction):
    """An action whose form can switch Celerity on first."""

    use_celerity: bool = False

    def ask_use_celerity(self) -> Ask:
        return Ask(shown=can_quicken(self.actor))

    @property
    def spare_dots(self) -> int:
        """Those of this round's Celerity that have not gone on drawing a weapon."""
        dots = self.actor.sheet.celerity if self.use_celerity else self.actor.celerity
        return max(0, dots - self.actor.turn.dots_on_drawing)

    def lacks_vitae(self) -> Iterator[Text]:
        if self.use_celerity:
            yield from no_vitae(self.actor)

    def pay_vitae(self) -> Iterator[Step]:
        if self.use_celerity:
            yield quicken(self.actor)


class Celerity(NwodAction):
    """Reflexive: it takes no action."""

    id = "nwod.celerity"
    rule = "N14"

    def listed(self) -> bool:
        return can_quicken(self.actor)

    def refusals(self) -> Iterator[Text]:
        yield from self.no_fight()
        yield from self.unable()
        yield from no_vitae(self.actor)

    def play(self) -> Play:
        yield quicken(self.actor)
