"""Turns what Foundry's dnd5e system asks and reports into the game's events."""
