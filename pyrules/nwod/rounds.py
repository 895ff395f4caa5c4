"""N5: a round. Intentions go up the order, then actions come down it."""

from pyrules.engine import Combat, Play, Step, Tracker, common_actions, say
from pyrules.nwod.aiming import Aim
from pyrules.nwod.character import Character, Night, NwodGmAction, storyteller_rolls
from pyrules.nwod.health import is_fading, stay_conscious
from pyrules.nwod.holds import grapple_of
from pyrules.nwod.intent import intent_in_words
from pyrules.nwod.order import Phase, count_celerity, phase_of, queue_of


def is_declaring(world: Night) -> bool:
    return bool(world.round) and world.plays("N5") and world.recall(Phase).declaring


def _takes_turns(who: Character) -> bool:
    struggling = who.hindrances == ["immobilised"] and grapple_of(who)
    return bool(not who.hindrances or struggling)


def begin_round(world: Night, combat: Combat) -> Play:
    count_celerity(world)
    yield from begin_phase(world, combat, declaring=world.plays("N5"))


def begin_phase(world: Night, combat: Combat, *, declaring: bool) -> Play:
    phase = world.recall(Phase)
    phase.declaring, phase.done = declaring, []
    queue = queue_of(phase, combat)
    phase.at = combat.current = queue[0] if queue else None
    yield from _to_next_turn(world, combat, phase)


def pass_turn(world: Night, combat: Combat) -> Play:
    phase = phase_of(world, combat)
    phase.done += [combat.current] if combat.current else []
    yield from _to_next_turn(world, combat, phase)
    if combat.current and combat.current not in phase.done:
        return
    if phase.declaring:
        yield from begin_phase(world, combat, declaring=False)
    else:
        combat.round += 1
        yield from begin_round(world, combat)


def _to_next_turn(world: Night, combat: Combat, phase: Phase) -> Play:
    """Past everyone who cannot act. With nobody left, the turn stays where it is."""
    for token in queue_of(phase, combat):
        if token in phase.done or not (who := world.find(token)):
            continue
        who.involved = True
        if who.has_sheet and not phase.declaring and is_fading(who):
            yield from stay_conscious(who, "conscious", "N3")
        if _takes_turns(who):
            phase.at = combat.current = token
            return
        phase.done.append(token)
        if not phase.declaring and "stunned" in who.statuses:
            who.statuses.discard("stunned")
            yield Step("N10", "nwod.next.stunned", who=who)


class Next(NwodGmAction):
    id = "nwod.next"
    place = "tracker"
    gm_only = False

    def listed(self) -> bool:
        """A player may end their own turn."""
        combat, viewer = self.world.combat, self.world.viewer
        if not (combat and combat.order):
            return False
        return viewer.gm or (bool(combat.round) and combat.current in viewer.owns)

    def veiled(self) -> bool:
        return storyteller_rolls(self.world)

    def play(self) -> Play:
        """Leaves a card only if someone has to roll to stay conscious, or loses a turn."""
        if (combat := self.world.combat) and combat.round:
            yield from pass_turn(self.world, combat)
        elif combat:
            combat.round = 1
            yield from begin_round(self.world, combat)


class SkipIntentions(NwodGmAction):
    id = "nwod.resolve"
    rule = "N5"
    place = "tracker"

    def listed(self) -> bool:
        return is_declaring(self.world)

    def veiled(self) -> bool:
        return storyteller_rolls(self.world)

    def play(self) -> Play:
        if self.world.combat and is_declaring(self.world):
            yield from begin_phase(self.world, self.world.combat, declaring=False)


class EndFight(common_actions.EndFight):
    def play(self) -> Play:
        """An aim may be taken before a fight, but none outlasts it."""
        for who in self.world.remembering(Aim):
            who.forget(Aim)
        yield from super().play()


def tracker(world: Night) -> Tracker:
    if not (world.combat and world.round and world.plays("N5")):
        return Tracker(say("core.round", round=world.round))
    notes = {}
    for who in filter(None, (world.find(each.token) for each in world.combat.order)):
        states = [say(f"nwod.status.{state}") for state in who.hindrances]
        if note := next(iter(states), intent_in_words(who)):
            notes[who.id] = note
    phase = "declaring" if is_declaring(world) else "resolving"
    return Tracker(say(f"nwod.next.{phase}", round=world.round), notes)
