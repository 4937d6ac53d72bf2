from wayworn.games.ladder.rules import Ladder, Track

__all__ = ["Ladder", "Track"]
