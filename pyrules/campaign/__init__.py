"""The stand-alone table's campaign: its stored form, and the files that it takes in."""
