"""The percentile test of Sleepless: difficulty, Advantage and success levels."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Literal

from wayworn.rules.odds import of_face

Difficulty = Literal[60, 40, 20, 0, -10, -20, -30]
DIFFICULTIES: dict[Difficulty, str] = {
    60: "Very Easy",
    40: "Easy",
    20: "Routine",
    0: "Challenging",
    -10: "Difficult",
    -20: "Hard",
    -30: "Very Hard",
}
VERY_HARD: Difficulty = -30


def one_step_easier(difficulty: Difficulty) -> Difficulty:
    return min((step for step in DIFFICULTIES if step > difficulty), default=difficulty)


@dataclass(frozen=True)
class Result:
    # After any swap of digits.
    roll: int
    passed: bool
    sl: int

    @property
    def signed_sl(self) -> str:
        return f"{'+' if self.passed else '-'}{abs(self.sl)}"

    @property
    def outcome(self) -> str:
        size = abs(self.sl)
        grade = ("Marginal ", "", "", "Impressive ", "Impressive ", "Astounding ")[min(size, 5)]
        return grade + ("Success" if self.passed else "Failure")


def tens(number: int) -> int:
    return int(number / 10)


def resolve(target: int, roll: int, advantage: int) -> Result:
    """Judge a roll of 1 to 100. Advantage is 1, Disadvantage -1 and neither 0."""
    if advantage and roll != 100:
        swapped = roll % 10 * 10 + roll // 10
        roll = min(roll, swapped) if advantage > 0 else max(roll, swapped)
    passed = roll <= 5 or (roll <= target and roll <= 95)
    sl = tens(target) - tens(roll)
    return Result(roll, passed, max(sl, 0) if passed else min(sl, 0))


@cache
def chance_of_passing(target: int, advantage: int) -> Fraction:
    return of_face(100, lambda roll: resolve(target, roll, advantage).passed)


@dataclass(frozen=True)
class Test:
    """A test about to be rolled, with the working that leads to its target."""

    terms: tuple[tuple[str, int], ...]
    advantage: int

    @property
    def target(self) -> int:
        return sum(amount for _, amount in self.terms)

    def judge(self, roll: int) -> Result:
        return resolve(self.target, roll, self.advantage)


def set_up(skill: int, difficulty: Difficulty, sources: int, *more: tuple[str, int]) -> Test:
    """`sources` is Advantages less Disadvantages. Each beyond the first is worth 10."""
    advantage = (sources > 0) - (sources < 0)
    further = f"further {'Advantage' if sources > 0 else 'Disadvantage'}"
    modifiers = [term for term in (*more, (further, 10 * (sources - advantage))) if term[1]]
    return Test((("skill", skill), (DIFFICULTIES[difficulty], difficulty), *modifiers), advantage)
