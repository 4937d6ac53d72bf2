"""The one kind of error whose message is written for the user."""


class WaywornError(Exception):
    """Something was refused, and nothing changed. The message names the cause in one line."""
