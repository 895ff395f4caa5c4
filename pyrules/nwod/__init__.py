"""The New World of Darkness house rules."""
