"""The house rules that are off until switched on. Each uses only what a rule pack may."""
