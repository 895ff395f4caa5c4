"""The house rules that are on until switched off. None imports another."""
