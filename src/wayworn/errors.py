"""The errors whose message is written for the user."""


class WaywornError(Exception):
    """Something was refused, and nothing changed. The message names the cause in one line."""


class Newer(WaywornError):
    def __init__(self, what: str) -> None:
        super().__init__(f"This {what} is from a newer Wayworn. Please update the app.")
