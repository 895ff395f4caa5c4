"""A table's own rules on the turn, death and status events."""

from pyrules.packs import Rule
from pyrules.packs.dnd5e import Died, TurnBegun, TurnEnded, deal_damage, give_status, heal
from pyrules.testing import installed
from tests.dnd5e.party import fight, foe, hero, hit_points, hurt, next_turn, statuses, table


def test_regeneration_and_bleeding_follow_the_turn_and_are_undone():
    rule = Rule("blood", "dnd5e")
    rule.on(TurnEnded)(lambda turn: deal_damage(turn.creature, 2, "necrotic"))
    rule.on(TurnBegun)(lambda turn: heal(turn.creature, 3))
    with installed(rule):
        at = table(hero(), foe(hp=1), combat=fight("A", "T"))
        card = next_turn(at)
        assert hit_points(at, "AT") == [8, 4]
        at.undo(card)
    assert (hit_points(at, "AT"), at.snapshot["combat"]["current"]) == ([10, 1], "A")


def test_a_death_can_poison_the_neighbours_who_are_not_immune():
    rule = Rule("stench", "dnd5e")

    @rule.on(Died)
    def burst(died):
        for other in died.creature.within(1):
            yield from give_status(other, "poisoned")

    with installed(rule):
        at = table(hero(), foe(), hero("B", 6, 5, condition_immunities=["poisoned"]))
        hurt(at, "T", 10)
    assert [statuses(at, each) for each in "AB"] == [{"poisoned"}, set()]
