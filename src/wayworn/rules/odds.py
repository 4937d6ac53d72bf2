"""Exact chances, worked out with the same functions that play uses."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb, prod

from wayworn.rules.dice import Check
from wayworn.rules.stew import Burden, Die, Member, full_alert, next_in_line

# How many points each member has taken so far, in party order, and how likely that is.
Spreads = dict[tuple[int, ...], Fraction]


def of_face(sides: int, happens: Callable[[int], bool]) -> Fraction:
    return Fraction(sum(map(happens, range(1, sides + 1))), sides)


def of_any(chances: Iterable[Fraction]) -> Fraction:
    return 1 - prod((1 - chance for chance in chances), start=Fraction(1))


def of_checks(checks: Iterable[Check]) -> Fraction:
    """That at least one passes."""
    return of_any(of_face(check.sides, check.passes) for check in checks)


def of_trigger(dice: Iterable[Die]) -> Fraction:
    return of_any(of_face(die.sides, die.triggers.__contains__) for die in dice)


def of_light_failing(dice: Iterable[Die]) -> Fraction:
    """Only a guttering light can go out on this throw."""
    return of_trigger(die for die in dice if die.ingredient and die.ingredient.guttering)


def of_any_fatigue(party: Sequence[Member], dice: Iterable[Die]) -> Fraction:
    if full_alert(party):
        return Fraction(1)
    return of_trigger(die for die in dice if die.kind in ("load", "sentry"))


@lru_cache(maxsize=64)
def of_each_tiring(party: tuple[Member, ...], dice: tuple[Die, ...]) -> dict[int, Fraction]:
    """Each member's chance of taking at least one point from this throw."""
    kinds = Counter(die.kind for die in dice)
    start: Spreads = {(0,) * len(party): Fraction(1)}
    spreads = _deal(party, start, "load", _ones(kinds["load"], 6, len(party)))
    sentry_points = (
        [Fraction(0), Fraction(1)] if full_alert(party) else _ones(kinds["sentry"], 4, 3)
    )
    hit: dict[object, Fraction] = defaultdict(Fraction)
    for hits, chance in _deal(party, spreads, "sentry", sentry_points).items():
        struck = Counter(_alike(member) for member, n in zip(party, hits, strict=True) if n)
        for kind, count in struck.items():
            hit[kind] += chance * count
    sizes = Counter(map(_alike, party))
    return {member.id: hit[_alike(member)] / sizes[_alike(member)] for member in party}


def _alike(member: Member) -> object:
    """Members alike in these ways share one chance, which keeps a large party quick."""
    return member.load, member.sentry, member.room, member.hit_lately, member.share


def _ones(dice: int, sides: int, most: int) -> list[Fraction]:
    """The chance of each number of ones. The last stands for `most` or more."""
    ways = [comb(dice, n) * (sides - 1) ** (dice - n) for n in range(min(dice, most))]
    return [Fraction(count, sides**dice) for count in (*ways, sides**dice - sum(ways))]


def _deal(
    party: Sequence[Member], spreads: Spreads, cause: Burden, chances: Sequence[Fraction]
) -> Spreads:
    dealt: Spreads = defaultdict(Fraction)
    for points, chance_of_points in enumerate(chances):
        if points:
            spreads = _one_more(party, spreads, cause)
        for hits, chance in spreads.items():
            dealt[hits] += chance * chance_of_points
    return dealt


def _one_more(party: Sequence[Member], spreads: Spreads, cause: Burden) -> Spreads:
    seats = {member.id: seat for seat, member in enumerate(party)}
    after: Spreads = defaultdict(Fraction)
    for hits, chance in spreads.items():
        tied = next_in_line(party, dict(zip(seats, hits, strict=True)), cause)
        stand_in = {_alike(member): seats[member.id] for member in tied}
        for kind, count in Counter(map(_alike, tied)).items():
            seat = stand_in[kind]
            more = (*hits[:seat], hits[seat] + 1, *hits[seat + 1 :])
            after[more] += chance * Fraction(count, len(tied))
    return after
