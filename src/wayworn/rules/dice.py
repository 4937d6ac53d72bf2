"""Dice, and checks made with one die. Rolled and entered faces take the same path."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from wayworn.errors import WaywornError

# Given a number of sides, gives a face.
Roll = Callable[[int], int]
Thing = TypeVar("Thing")


def check_faces(sides: Sequence[int], faces: Sequence[int]) -> None:
    if len(faces) != len(sides):
        raise WaywornError(f"That is {len(faces)} faces for {len(sides)} dice.")
    for die, face in zip(sides, faces, strict=True):
        if not 1 <= face <= die:
            raise WaywornError(f"A d{die} has no face {face}.")


def by_lot(tied: Sequence[Thing], roll: Roll) -> Thing:
    return tied[roll(len(tied)) - 1] if len(tied) > 1 else tied[0]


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
