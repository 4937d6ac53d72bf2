from wayworn.games.sleepless import changes
from wayworn.games.sleepless.d100 import resolve
from wayworn.games.sleepless.rules import Sleepless, Track

__all__ = ["Sleepless", "Track", "changes", "resolve"]
