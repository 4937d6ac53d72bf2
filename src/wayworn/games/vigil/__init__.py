from wayworn.games.vigil.rules import Track, Vigil

__all__ = ["Track", "Vigil"]
