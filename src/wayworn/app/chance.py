"""Dice and ids, drawn from the system: a restored memory snapshot would replay `random`."""

import secrets

from wayworn.table.state import LAST_CHARACTER_ID


def roll(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def new_character_id() -> int:
    return roll(LAST_CHARACTER_ID)
