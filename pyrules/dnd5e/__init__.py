"""D&D 5e house rules."""
