"""Shove: in place of an attack, knock an enemy down or push it back."""

from collections.abc import Iterator
from typing import Literal

from pyrules.packs import Ask, Model, Pack, Play, Step, Text, displace, say
from pyrules.packs.dnd5e import Character, Check, Rolled, already_spent, contest, odds, spend

REACH = 5


class ShoveOptions(Model):
    shove_any_size: bool = False


class Shove(Rolled):
    id = "shove.shove"
    rule = "shove"

    target: Character
    aim: Literal["prone", "back"] = "prone"

    def ask_target(self) -> Ask:
        return Ask(among=self.is_foe)

    def checks(self) -> tuple[Check, Check]:
        defences = Check.skill(self.target, "athletics"), Check.skill(self.target, "acrobatics")
        mine = self.adjusted(Check.skill(self.actor, "athletics"))
        return mine, max(defences, key=lambda check: check.bonus)

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from already_spent(self.actor, "attack")
        yield from self.out_of_reach(self.target, REACH)
        any_size = self.world.options_of(ShoveOptions).shove_any_size
        if self.target.sizes_over(self.actor) > 1 and not any_size:
            yield say("shove.too_big", who=self.target)

    def preview(self) -> list[Step]:
        mine, theirs = self.checks()
        return odds(self.rule, mine.chance_to_beat(theirs), mine)

    def play(self) -> Play:
        spend(self.actor, "attack")
        won = yield from contest(*self.checks(), self.rule)
        if won and self.aim == "prone":
            self.target.statuses.add("prone")
            yield Step(self.rule, "shove.prone", tone="good", who=self.target)
        elif won and displace(self.target, *self.one_step_back()):
            yield Step(self.rule, "shove.back", tone="good", who=self.target)
        else:
            yield Step(self.rule, "shove.stands", tone="bad", who=self.target)

    def one_step_back(self) -> tuple[float, float]:
        me, it = self.actor.token, self.target.token
        across = (it.x >= me.x + me.width) - (it.x + it.width <= me.x)
        down = (it.y >= me.y + me.height) - (it.y + it.height <= me.y)
        return it.x + across, it.y + down


ENGLISH = {
    "shove.shove.name": "Shove",
    "shove.field.target": "Target",
    "shove.field.aim": "To",
    "shove.value.prone": "Knock it down",
    "shove.value.back": "Push it back",
    "shove.too_big": "{who} is too big to shove",
    "shove.prone": "{who} falls prone",
    "shove.back": "{who} is pushed back",
    "shove.stands": "{who} stays put",
    "rule.shove.name": "Shove",
    "rule.shove.text": "Give up an attack and win at Athletics to floor an enemy or push it 5 ft.",
    "option.shove_any_size.name": "Any size",
    "option.shove_any_size.case": "A halfling can shove an ogre only with this on.",
}
RUSSIAN = {
    "shove.shove.name": "Толчок",
    "shove.field.target": "Цель",
    "shove.field.aim": "Чтобы",
    "shove.value.prone": "Сбить с ног",
    "shove.value.back": "Оттолкнуть",
    "shove.too_big": "Слишком крупная цель: {who}",
    "shove.prone": "{who} падает",
    "shove.back": "{who} отлетает назад",
    "shove.stands": "{who} остаётся на месте",
    "rule.shove.name": "Толчок",
    "rule.shove.text": "Вместо атаки победите в Атлетике: враг упадёт или отлетит на 5 футов.",
    "option.shove_any_size.name": "Любой размер",
    "option.shove_any_size.case": "Полурослик толкнёт огра, только если это включено.",
}

PACK = Pack(
    id="shove",
    game="dnd5e",
    actions=[Shove],
    options=ShoveOptions,
    strings={"en": ENGLISH, "ru": RUSSIAN},
)
