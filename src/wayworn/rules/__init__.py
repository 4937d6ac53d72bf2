"""The games: pure functions over frozen values. Time and dice are passed in."""

from typing import Any

from wayworn.rules import desperation, sleepless, vigil
from wayworn.rules.system import System

SYSTEMS: dict[str, type[System[Any]]] = {
    system.key: system for system in (vigil.Vigil, desperation.Desperation, sleepless.Sleepless)
}
