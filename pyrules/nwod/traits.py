"""N2: the traits that are worked out from the others, unless the sheet gives them."""

from pyrules.nwod.armor import Armor, protects
from pyrules.nwod.locations import Place
from pyrules.nwod.options import NwodOptions
from pyrules.nwod.sheet import Gear, NwodSheet

_SPECIES_FACTOR = 5


def health(sheet: NwodSheet) -> int:
    return sheet.health or max(1, sheet.attributes.stamina + sheet.size)


def initiative(sheet: NwodSheet, options: NwodOptions) -> int:
    return _given(
        sheet.initiative, sheet.attributes.dexterity + sheet.attributes.composure, options
    )


def defense(sheet: NwodSheet, options: NwodOptions) -> int:
    worked_out = min(sheet.attributes.dexterity, sheet.attributes.wits)
    if options.defense == "2e":
        worked_out += sheet.skills.athletics
    return max(0, _given(sheet.defense, worked_out, options) + armor(sheet, options).defense)


def speed(sheet: NwodSheet, options: NwodOptions) -> int:
    worked_out = sheet.attributes.strength + sheet.attributes.dexterity + _SPECIES_FACTOR
    return (worked_out if sheet.speed is None else sheet.speed) + armor(sheet, options).speed


def _given(on_the_sheet: int | None, worked_out: int, options: NwodOptions) -> int:
    if on_the_sheet is not None:
        return on_the_sheet
    return 0 if "N2" in options.off else worked_out


def worn(sheet: NwodSheet) -> list[Gear]:
    return [i for i in sheet.items if i.kind == "armor" and i.armor and i.equipped and i.quantity]


def armor(sheet: NwodSheet, options: NwodOptions, place: Place = "unaimed") -> Armor:
    """The best ratings over that place, with the penalties of everything worn."""
    pieces = [] if "N11" in options.off else [(Armor.read(i.armor), i.covers) for i in worn(sheet)]
    over_it = [piece for piece, covers in pieces if protects(covers, place)]
    return Armor(
        ballistic=max((piece.ballistic for piece in over_it), default=0),
        general=max((piece.general for piece in over_it), default=0),
        defense=sum(piece.defense for piece, _ in pieces),
        speed=sum(piece.speed for piece, _ in pieces),
    )
