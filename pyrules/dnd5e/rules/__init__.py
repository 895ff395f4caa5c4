"""The house rules that are on by default. None imports another."""
