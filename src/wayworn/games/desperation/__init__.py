from wayworn.games.desperation import changes
from wayworn.games.desperation.rules import Desperation, Track, gain

__all__ = ["Desperation", "Track", "changes", "gain"]
