"""The shim's calls, by name."""

from pyrules.host import actions, lasting, marks, menu, open_board, places, settings, views

CALLS = {
    "host.sync": open_board.sync,
    "host.check": open_board.check,
    "host.menu": menu.menu,
    "host.form": actions.form,
    "host.play": actions.play,
    "host.marks": marks.marks,
    "host.mark_changes": marks.mark_changes,
    "host.hints": marks.hints,
    "host.reach": views.reach,
    "host.places": places.places,
    "host.walk": views.walk,
    "host.tracker": views.tracker,
    "host.sheet_logs": views.sheet_logs,
    "host.query": views.query,
    "host.length": views.length,
    "host.rules": settings.rules,
    "host.sheet": settings.sheet,
    "host.presets": settings.presets,
    "host.lasting_statuses": lasting.lasting_statuses,
}
