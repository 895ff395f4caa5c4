"""The error that ends a command with a message instead of a traceback."""


class CommandError(Exception):
    """Says what stopped the command, and what the user can do about it."""
