"""The games, a folder each. This is their registry; the first is the default."""

from typing import Any

from wayworn.games.desperation import Desperation
from wayworn.games.ladder import Ladder
from wayworn.games.sleepless import Sleepless
from wayworn.games.vigil import Vigil
from wayworn.rules.system import System

SYSTEMS: dict[str, type[System[Any, Any]]] = {
    system.key: system for system in (Vigil, Desperation, Sleepless, Ladder)
}
DEFAULT_SYSTEM = next(iter(SYSTEMS))
