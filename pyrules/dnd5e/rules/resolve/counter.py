"""Resolve: gaining and losing it. Every change is logged with its reason."""

from collections.abc import Iterator

from pyrules.packs import (
    Ask,
    Edited,
    Id,
    Offer,
    Option,
    Play,
    Rule,
    Step,
    Text,
    say,
    signed,
)
from pyrules.packs.dnd5e import (
    Character,
    Died,
    DndGmAction,
    Exhausted,
    XpAward,
    each_once,
    gain_resolve,
    is_character,
)

rule = Rule("D15", group="characters")

REASONS = {
    **dict.fromkeys(("overcame", "courage", "comrade_roused", "resisted", "endured"), +1),
    **dict.fromkeys(("fear", "comrade_lost", "ambushed", "dejection", "hardship", "helpless"), -1),
}
MAX_RESOLVE = 10
PERCENT_PER_POINT = 10
_LINES_IN_THE_MENU = 3


def _why(reason: str) -> Text:
    return say(f"dnd5e.reason.{reason}")


def xp_bonus(resolve: int) -> int:
    """The bonus to XP that this much Resolve gives, in per cent."""
    return resolve * PERCENT_PER_POINT


def change_resolve(who: Character, change: int, reason: str) -> Step:
    """Change a character's Resolve as far as its limits allow, and log the change."""
    before = who.sheet.resolve
    gain_resolve(who, reason, change)
    return _told(who, before, reason)


def _told(who: Character, before: int, reason: str) -> Step:
    after, why = who.sheet.resolve, _why(reason)
    if after == before:
        return Step(rule, "dnd5e.resolve.stays", who=who, reason=why, value=before)
    return Step(rule, "dnd5e.resolve.changed", who=who, reason=why, before=before, after=after)


@rule.action
class ChangeResolve(DndGmAction):
    id = "dnd5e.resolve"

    characters: list[Character]
    reason: Id

    def ask_characters(self) -> Ask:
        return Ask(among=is_character)

    def ask_reason(self) -> Ask:
        options = [
            Option(reason, say("dnd5e.resolve.reason", change=signed(change), reason=_why(reason)))
            for reason, change in REASONS.items()
        ]
        return Ask(options=options, submits=True)

    def play(self) -> Play:
        for who in each_once(self.characters):
            yield change_resolve(who, REASONS[self.reason], self.reason)


@rule.on(XpAward)
def add_to_the_share(award: XpAward) -> None:
    """Add 10% for each point that the character has at this moment."""
    resolve = award.creature.sheet.resolve
    percent = xp_bonus(resolve)
    award.add_percent(percent, say("dnd5e.resolve.xp", resolve=resolve, percent=percent))


@rule.on(Exhausted)
def lose_a_point(event: Exhausted) -> Play:
    if is_character(event.creature):
        yield change_resolve(event.creature, -1, "exhaustion")


@rule.on(Edited)
def log_a_correction(edit: Edited) -> Play:
    """Log a change that was typed on the sheet."""
    who, before, typed = edit.creature, edit.before.resolve, edit.after.resolve
    if is_character(who) and typed != before:
        who.sheet.resolve = before
        gain_resolve(who, "by_hand", total=typed)
        yield _told(who, before, "by_hand")


@rule.on(Edited)
def suggest_an_ambush(edit: Edited) -> Play:
    """Suggest that a surprised character lose a point."""
    who = edit.creature
    if is_character(who) and "surprised" in edit.gained:
        yield from _suggest("ambushed", who, [who])


@rule.on(Died)
def suggest_a_loss(died: Died) -> Play:
    """Suggest that a dead character's comrades each lose a point."""
    who = died.creature
    if is_character(who):
        party = (c for c in who.world.creatures() if is_character(c) and not who.is_enemy_of(c))
        alive = [c for c in party if c is not who and "dead" not in c.statuses]
        yield from _suggest("comrade_lost", who, alive)


def _suggest(reason: str, cause: Character, shaken: list[Character]) -> Play:
    if shaken:
        yield Step(rule, f"dnd5e.resolve.suggest_{reason}", who=cause)
        label = say("dnd5e.resolve.offer", who=shaken, change=signed(REASONS[reason]))
        yield Offer(label, ChangeResolve, None, characters=shaken, reason=reason)


def _standing_and_log(who: Character, most_lines: int | None = None) -> Iterator[Text]:
    """A character's Resolve, and then its latest changes, newest first."""
    if is_character(who):
        resolve, percent = who.sheet.resolve, xp_bonus(who.sheet.resolve)
        yield say("dnd5e.resolve.standing", value=resolve, most=MAX_RESOLVE, percent=percent)
        for entry in who.sheet.resolve_log[::-1][:most_lines]:
            yield say(
                "dnd5e.resolve.reason", change=signed(entry.change), reason=_why(entry.reason)
            )


@rule.summary
def show_in_the_menu(who: Character) -> Iterator[Text]:
    return _standing_and_log(who, _LINES_IN_THE_MENU)


@rule.sheet_log
def show_on_the_sheet(who: Character) -> Iterator[Text]:
    return _standing_and_log(who)
