"""The house rules that are off by default. Each is written as a table would write its own."""
