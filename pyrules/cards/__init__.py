"""A card's whole life: playing, taking offers, undoing and editing. See docs/architecture.md."""
