"""Dice, and checks made with one die. Rolled and entered faces take the same path."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import TypeVar

from wayworn.errors import WaywornError

# Given a number of sides, gives a face.
Roll = Callable[[int], int]
Thing = TypeVar("Thing")

# "2d6", "d%", "1d4+1", "d12+d8" and "3d6 x 10".
_SOME = r"\d{0,2}d(?:[1-9]\d{0,3}|%|00)"
NOTATION = re.compile(
    rf"(?<!\w)({_SOME}(?: ?\+ ?{_SOME})*)(?: ?([-+]) ?(\d{{1,3}}))?"
    r"(?: ?[x×*] ?(\d{1,3}(?:,?\d{3})?))?(?![\dd]|[a-z]{3})",
    re.IGNORECASE,
)
D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


def check_faces(sides: Sequence[int], faces: Sequence[int]) -> None:
    if len(faces) != len(sides):
        raise WaywornError(f"That is {len(faces)} faces for {len(sides)} dice.")
    for die, face in zip(sides, faces, strict=True):
        if not 1 <= face <= die:
            raise WaywornError(f"A d{die} has no face {face}.")


def by_lot(tied: Sequence[Thing], roll: Roll) -> Thing:
    return tied[roll(len(tied)) - 1] if len(tied) > 1 else tied[0]


@dataclass(frozen=True)
class Handful:
    """Dice that are rolled together, for their total."""

    sides: tuple[int, ...]
    bonus: int = 0
    times: int = 1
    # Two d6, read as tens and units.
    is_d66: bool = False

    @classmethod
    def of(cls, written: re.Match[str]) -> "Handful":
        terms = re.findall(r"(\d*)d(\d*)", written[1].lower())
        if terms in ([("", "66")], [("1", "66")]):
            return cls((6, 6), is_d66=True)
        sides = tuple(int(of or 0) or 100 for count, of in terms for _ in range(int(count or 1)))
        bonus = int(written[2] + written[3]) if written[2] else 0
        return cls(sides, bonus, int((written[4] or "1").replace(",", "")))

    @classmethod
    def named_in(cls, text: str) -> "Handful | None":
        found = NOTATION.search(text)
        handful = replace(cls.of(found), times=1) if found else None
        return handful if handful and 0 < len(handful.sides) <= 10 else None

    @classmethod
    def spanning(cls, low: int, high: int) -> "Handful | None":
        if (low, high) == (D66[0], D66[-1]):
            return cls((6, 6), is_d66=True)
        if low <= 1:
            return cls((high - low + 1,), low - 1)
        is_real = high % low == 0 and high // low in (3, 4, 6, 8, 10, 12, 20, 100) and low <= 10
        return cls((high // low,) * low) if is_real else None

    @property
    def totals(self) -> Sequence[int]:
        low, high = len(self.sides) + self.bonus, sum(self.sides) + self.bonus
        return D66 if self.is_d66 else range(low, high + 1)

    @cached_property
    def ways(self) -> Counter[int]:
        """In how many ways each total can fall."""
        ways = Counter({self.bonus: 1})
        for sides in self.sides:
            before, ways = ways, Counter()
            for (total, count), face in product(before.items(), range(1, sides + 1)):
                ways[total + face] += count
        return Counter(D66) if self.is_d66 else ways

    def total(self, faces: Sequence[int]) -> int:
        return 10 * faces[0] + faces[1] if self.is_d66 else (sum(faces) + self.bonus) * self.times

    def __str__(self) -> str:
        dice = "+".join(f"{n if n > 1 else ''}d{of}" for of, n in Counter(self.sides).items())
        return "d66" if self.is_d66 else dice + f"{self.bonus:+}" * bool(self.bonus)


@dataclass(frozen=True)
class Check:
    """One die that must fall at or under a number, or at or over it."""

    sides: int
    needs: int
    under: bool

    def passes(self, face: int) -> bool:
        return face <= self.needs if self.under else face >= self.needs

    def __str__(self) -> str:
        return f"d{self.sides}, {self.needs} or {'under' if self.under else 'over'}"
