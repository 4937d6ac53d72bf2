"""Dice and ids, drawn from the system: a restored memory snapshot would replay `random`."""

import secrets
from collections import Counter
from collections.abc import Sequence

from wayworn.rules.stew import Cast, Die
from wayworn.table.state import LAST_CHARACTER_ID


def roll(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Fallen:
    """A preview's dice, each of which keeps its face whatever others come and go."""

    def __init__(self, real: Sequence[int] = ()) -> None:
        self._real = iter(real)
        self._faces: dict[tuple[str, int], int] = {}

    def look(self) -> tuple[Cast, list[tuple[Die, int]]]:
        """A way to cast them once more, and the list of those that it then casts."""
        seen, asked = Counter[str](), list[tuple[Die, int]]()

        def cast(die: Die) -> int:
            seen[die.source] += 1
            if (key := (die.source, seen[die.source])) not in self._faces:
                self._faces[key] = next(self._real, 0) or roll(die.sides)
            asked.append((die, self._faces[key]))
            return self._faces[key]

        return cast, asked


def new_character_id() -> int:
    return roll(LAST_CHARACTER_ID)
