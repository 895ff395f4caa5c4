"""The log of cards: playing an action, offers, Undo and Edit.

Read the modules in this order:

1. `commands` and `recording` play an action and make its card, which `format` defines.
2. `ledger` reads the log as entries, and `history` follows one token through those entries.
3. `adding_up` leaves an entry out, and has `redoing` work out each later change anew.
4. `review` turns that sum into effects, and `listing` puts the effects into words.
5. `editing` plays one card again, on the `basis` that the card keeps.
6. `correcting` makes Undo, Edit and Continue out of these.

The rest is storage: `stamps`, `packing`, `host_records`, and `upgrading` for earlier formats.
"""
