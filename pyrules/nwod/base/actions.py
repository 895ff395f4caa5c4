"""What every action has in common: who is free to act, and what acting costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from pyrules.engine import Action, After, Before, Play, SceneAction, Text, say
from pyrules.nwod.base.character import Character, NwodWorld
from pyrules.nwod.base.distance import out_of_reach
from pyrules.nwod.base.vitae import cannot_spend_vitae


class NwodAction(Action):
    """Something that a mortal or a vampire does."""

    section: ClassVar[str] = "nwod.section.fight"

    world: NwodWorld
    """The scene."""
    actor: Character
    """Who does it."""

    def unable(self, *despite: str) -> Iterator[Text]:
        """A refusal for each status that keeps the actor from acting, except these."""
        for state in self.actor.hindrances:
            if state not in despite:
                yield say("nwod.refusal.cannot_act", state=say(f"nwod.status.{state}"))

    def already_acted(self) -> Iterator[Text]:
        """A refusal if the actor has no action left this round."""
        yield from self.world.before(NeedsAction(self.actor)).refusals

    def grappling(self) -> Iterator[Text]:
        """A refusal if the actor is in a grapple."""
        if self.actor.grappling_with:
            yield say("nwod.refusal.grappling")

    def not_free_to_act(self) -> Iterator[Text]:
        """Every refusal of an action that takes the round."""
        yield from self.unable()
        yield from self.grappling()
        yield from self.already_acted()

    def no_fight(self) -> Iterator[Text]:
        """A refusal if no fight is on."""
        if not self.world.round:
            yield say("nwod.refusal.no_fight")

    def out_of_reach(self, other: Character) -> Iterator[Text]:
        """A refusal if the actor cannot touch the other. With no map there is none."""
        return out_of_reach(self.actor, other)

    def cannot_pay(self) -> Iterator[Text]:
        """The refusals of whatever rules have added to the form, such as Willpower."""
        asked = self.world.before(Affording(self))
        yield from asked.refusals
        if vitae := sum(int(each.value) for each in asked.of_kind("vitae")):
            yield from cannot_spend_vitae(self.actor, vitae)

    def pay(self) -> Play:
        """Have those rules take what they cost: `yield from self.pay()`."""
        return self.world.after(Committed(self))

    def is_other(self, other: Character) -> bool:
        """Whether this is someone else, and not dead."""
        return other is not self.actor and not other.is_dead

    def nearest_foe(self) -> Character | None:
        """The nearest enemy in sight, the fallen and the hidden last."""
        foes = [c for c in self.actor.neighbours if self.is_other(c) and self.actor.is_enemy_of(c)]
        return min(foes, key=lambda foe: (foe.is_down, foe.token.hidden), default=None)


class FightAction(NwodAction):
    """An action that rules may put something reflexive before, on the same form."""


class NwodGmAction(SceneAction):
    section: ClassVar[str] = "nwod.section.storyteller"

    world: NwodWorld


@dataclass
class NeedsAction(Before):
    """A character is about to do something that takes its action."""

    character: Character


@dataclass
class ActionSpent(After):
    """A character has used its action for the round."""

    character: Character


def spend_action(who: Character) -> Play:
    who.turn.acted = True
    yield from who.world.after(ActionSpent(who))


@dataclass
class Affording(Before):
    """A form has been filled in. A rule refuses if its own fields ask for too much."""

    action: NwodAction

    def ask_for_vitae(self, points: int) -> None:
        """Count these into the Vitae that the actor must be able to spend."""
        self.modify("vitae", points)


@dataclass
class Committed(After):
    """An action is going ahead. A rule takes what its own fields cost."""

    action: NwodAction


@dataclass
class Intending(Before):
    """What is this character likely to do? It only settles a form's defaults."""

    character: Character

    def against(self, target: str | None) -> None:
        self.modify("target", target)

    def shooting(self) -> None:
        self.modify("shoots")

    @property
    def shoots(self) -> bool:
        return bool(self.of_kind("shoots"))

    @property
    def target(self) -> Character | None:
        """The first one named that is alive, and that the viewer can see."""
        named = (seen_by_viewer(self.world, each.value) for each in self.of_kind("target"))
        return next((who for who in named if who and not who.is_dead), None)


def seen_by_viewer(world: NwodWorld, token: str | None) -> Character | None:
    found = world.find(token)
    return found if found and found.has_sheet and world.viewer.sees(found.token) else None


def likely_target(action: NwodAction) -> Character | None:
    return action.world.before(Intending(action.actor)).target or action.nearest_foe()
