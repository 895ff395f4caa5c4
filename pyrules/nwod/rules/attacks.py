"""Attacks: which traits each kind rolls. A weapon adds no dice."""

from pyrules.engine import Rule
from pyrules.nwod.base.rounds import is_declaring
from pyrules.nwod.base.weapon_attack import WeaponAttack

rule = Rule("N6")


@rule.action
class Attack(WeaponAttack):
    id = "nwod.attack"
    menu_order = -1

    def suggested(self) -> bool:
        busy = self.actor.hindrances or self.actor.grappling_with
        return not busy and not is_declaring(self.world)

    def traits(self) -> tuple[str, str]:
        skill = "brawl" if self.arms.kind == "unarmed" else "weaponry"
        return {
            "strike": ("strength", skill),
            "shoot": ("dexterity", "firearms"),
            "throw": ("dexterity", "athletics"),
            "touch": ("dexterity", skill),
        }[self.style]
