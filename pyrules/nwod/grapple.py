"""N15: the grab, and the contests that follow it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pydantic import Field

from pyrules.engine import Ask, Chart, Play, Step, Text, say
from pyrules.nwod import odds, willpower
from pyrules.nwod.aiming import Aim, disturb
from pyrules.nwod.all_out import cannot_go_all_out
from pyrules.nwod.attack_form import Targeted
from pyrules.nwod.character import Character, NwodAction
from pyrules.nwod.checks import Rolled
from pyrules.nwod.defending import Defending
from pyrules.nwod.dice import Modifier, Pool, modifier, roll_pool, teamwork
from pyrules.nwod.grapple_moves import Moves
from pyrules.nwod.holds import Grapple, begin_grapple, grapple_of, leave_grapple
from pyrules.nwod.modifiers import ALL_OUT, Situation
from pyrules.nwod.throw import EXCEPTIONAL
from pyrules.nwod.turn import Resistance
from pyrules.nwod.weapons import name_of


def wrestling(who: Character) -> Pool:
    """A rope, chain or whip in hand adds its rating."""
    tools = [item for item in who.in_hand if item.entangling]
    pool, tool = Pool.of(who, "strength", "brawl"), max(tools, key=lambda t: t.damage, default=None)
    return pool.plus(modifier("tool", tool.damage, tool=name_of(tool))) if tool else pool


class Grab(Rolled, Targeted):
    """Begins a grapple, or joins the one in which the target is the victim."""

    id = "nwod.grab"
    rule = "N15"

    helpers: list[Character] = Field(default_factory=list)
    all_out: bool = False
    resists: Resistance = "no_willpower"

    def listed(self) -> bool:
        return not grapple_of(self.actor)

    def _may_help(self, other: Character) -> bool:
        free = not (other.hindrances or grapple_of(other) or other.turn.acted)
        return other not in (self.actor, self.target) and other.is_next_to(self.target) and free

    def ask_helpers(self) -> Ask:
        return Ask(among=self._may_help, folded=True)

    def ask_all_out(self) -> Ask:
        return Ask(shown=self.world.plays("N8"), default=self.actor.turn.all_out, folded=True)

    def _defending(self) -> Defending:
        """However many grab, it is one attack: the first grabber's."""
        joined = grapple_of(self.target)
        first = joined.opponent_of(self.target) if joined else self.actor
        return replace(Defending.as_it_stands(self.target, first), resists=self.resists)

    def _pool_of(self, who: Character) -> Pool:
        situation: Sequence[Modifier] = [*Situation.in_melee(self.target).modifiers()]
        counted = situation if self.world.plays("N8") else ()
        return wrestling(who).plus(*counted, *self._defending().modifiers())

    def _pool(self) -> Pool:
        all_out = modifier("all_out", ALL_OUT * self.all_out)
        return self.adjusted(self._pool_of(self.actor).plus(all_out))

    def refusals(self) -> Iterator[Text]:
        yield from self.not_free_to_act()
        yield from self.out_of_reach(self.target)
        yield from self.lacks_willpower()
        yield from self._defending().refusals()
        if self.all_out:
            yield from cannot_go_all_out(self.actor)
        if (joined := grapple_of(self.target)) and len(joined.side_of(self.target)) > 1:
            yield say("nwod.grab.one_of_several", who=self.target)

    def preview(self) -> Iterator[Step]:
        pool, defending = self._pool(), self._defending()
        yield from (self._pool_of(helper).step("N15") for helper in self.helpers)
        yield pool.step("N15")
        yield from defending.preview()
        yield Step("N15", "core.chance", chance=odds.reaching(1, defending.spread(pool)))

    def play(self) -> Play:
        team = [self.actor, *self.helpers]
        yield from self.pay_willpower()
        yield from disturb(self.actor, self.target)
        pool = yield from teamwork(self._pool(), map(self._pool_of, self.helpers))
        successes = yield from self._defending().meet(pool, "grab", self.title(), "N15")
        self.actor.turn.all_out |= self.all_out
        for who in team:
            who.turn.acted = True
            who.forget(Aim)
        if not successes:
            yield Step("N15", "nwod.grab.failed", tone="result", who=self.target)
            return
        joining = grapple_of(self.target) is not None
        grapple = self._take_hold(team)
        key = "nwod.grab.joined" if joining else "nwod.grab.done"
        yield Step("N15", key, tone="result", who=team, target=self.target)
        if successes >= EXCEPTIONAL:
            yield from Moves(self.actor, grapple, successes).make(1)

    def _take_hold(self, team: list[Character]) -> Grapple:
        target = self.target
        target.forget(Aim)
        for who in team:
            leave_grapple(who)
        grapple = grapple_of(target)
        if grapple and len(grapple.side_of(target)) > 1:
            leave_grapple(target)
            grapple = None
        if not grapple:
            return begin_grapple(target, team)
        # A lone grabber who is grabbed in turn is now the one against several.
        first = [grapple.victim] if grapple.victim != target.id else grapple.grabbers
        grapple.victim, grapple.grabbers = target.id, [*first, *(who.id for who in team)]
        return grapple


class Struggle(Rolled):
    """One side's contest. Only the side whose action it is can win a move."""

    id = "nwod.struggle"
    rule = "N15"

    opponent_willpower: bool = False

    def listed(self) -> bool:
        return grapple_of(self.actor) is not None

    def ask_opponent_willpower(self) -> Ask:
        grapple = grapple_of(self.actor)
        theirs = grapple and self.world.viewer.controls(grapple.opponent_of(self.actor).token)
        return Ask(shown=bool(theirs) and self.world.plays("N8"), folded=True)

    def _pools(self, grapple: Grapple) -> tuple[Pool, Pool]:
        effort = modifier("willpower", willpower.HEROIC_EFFORT * self.opponent_willpower)
        theirs = wrestling(grapple.opponent_of(self.actor)).plus(effort)
        return self.adjusted(wrestling(self.actor)), theirs

    def refusals(self) -> Iterator[Text]:
        yield from self.unable("immobilised")
        yield from self.already_acted()
        yield from self.lacks_willpower()
        if not (grapple := grapple_of(self.actor)):
            yield say("nwod.struggle.not_grappling")
        elif self.opponent_willpower:
            yield from willpower.cannot_spend(grapple.opponent_of(self.actor))

    def preview(self) -> Iterator[Step | Chart]:
        if not (grapple := grapple_of(self.actor)):
            return
        mine, theirs = self._pools(grapple)
        helpers = [*_helpers(mine.who, grapple), *_helpers(theirs.who, grapple)]
        yield from (pool.step("N15") for pool in (mine, theirs, *helpers))
        margins = odds.less(mine.spread, theirs.spread)
        one, two = odds.reaching(1, margins), odds.reaching(EXCEPTIONAL, margins)
        key = "nwod.struggle.odds_unaided" if helpers else "nwod.struggle.odds"
        yield Step("N15", key, one=one, two=two)
        moves = [[o.label, o.refusal or o.note] for o in Moves(self.actor, grapple).options()]
        yield Chart([say("nwod.chart.move"), say("nwod.chart.effect")], moves)

    def play(self) -> Play:
        if not (grapple := grapple_of(self.actor)):
            return
        yield from self.pay_willpower()
        if self.opponent_willpower:
            yield willpower.spend(grapple.opponent_of(self.actor))
        rolled = []
        for pool in self._pools(grapple):
            aided = yield from teamwork(pool, _helpers(pool.who, grapple))
            rolled.append((yield from roll_pool(aided, "contest", self.title(), "N15")).successes)
        for who in grapple.side_of(self.actor):
            who.turn.acted = True
        mine, theirs = rolled
        margin = mine - theirs
        moves = 0 if margin <= 0 else 2 if margin >= EXCEPTIONAL else 1
        key = f"nwod.struggle.{('no_move', 'one_move', 'two_moves')[moves]}"
        yield Step("N15", key, tone="good" if moves else "bad", mine=mine, theirs=theirs)
        dealt = margin if self.world.options.grapple_damage == "margin" else mine
        yield from Moves(self.actor, grapple, dealt).make(moves)


def _helpers(leader: Character, grapple: Grapple) -> list[Pool]:
    return [wrestling(c) for c in grapple.side_of(leader) if c is not leader and not c.hindrances]


class LetGo(NwodAction):
    """The Storyteller takes someone out of a grapple without a contest."""

    id = "nwod.let_go"
    rule = "N15"
    gm_only = True

    def listed(self) -> bool:
        return grapple_of(self.actor) is not None

    def play(self) -> Play:
        leave_grapple(self.actor)
        yield Step("N15", "nwod.let_go.done", who=self.actor)
