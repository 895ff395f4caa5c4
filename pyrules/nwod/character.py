from pyrules.engine import Creature
from pyrules.nwod.sheet import NwodSheet


class Character(Creature[NwodSheet]):
    sheet_model = NwodSheet

    @property
    def speed(self) -> float:
        return self.world.grid.from_yards(9)
