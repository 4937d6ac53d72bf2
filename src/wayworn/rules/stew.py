"""The encounter stew: which dice go in the pot, and who takes the points that come out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from wayworn.rules.dice import Roll, by_lot
from wayworn.rules.fields import Ask
from wayworn.rules.pot import Colour, Ingredient

FULL_ALERT = 4

Spread = Annotated[
    bool, Ask("Spread points across throws", "Nobody is hit twice until all have been hit")
]
Burden = Literal["load", "sentry"]


@dataclass(frozen=True)
class Member:
    """A character who is present and conscious, as the pot sees them."""

    id: int
    name: str
    overburdened: bool = False
    heavy_armour: bool = False
    sentry: bool = False
    # Points from collapse.
    room: int = 3
    # Hit by an earlier throw, when points are spread across throws.
    hit_lately: bool = False

    @property
    def load(self) -> int:
        return 2 * self.overburdened + self.heavy_armour


@dataclass(frozen=True)
class Die:
    kind: Literal[Burden, "wandering", "light", "spell", "own"]
    sides: int
    label: str
    triggers: tuple[int, ...] = (1,)
    colour: Colour = "white"
    ingredient: Ingredient | None = None
    # The character who brought it to the pot, if one did.
    owner: int = 0

    @property
    def source(self) -> str:
        """Why it is in the pot. Equal for two dice that could be swapped."""
        return f"{self.kind} {self.label} {self.sides} {self.owner}"


@dataclass(frozen=True)
class Point:
    who: int
    cause: Burden


def full_alert(party: Sequence[Member]) -> bool:
    return sum(member.sentry for member in party) >= FULL_ALERT


def fill_pot(
    party: Sequence[Member],
    ingredients: Sequence[Ingredient],
    encounter_on: int = 1,
    extra: bool = False,
) -> tuple[Die, ...]:
    """The dice of one throw. With no party there are no fatigue dice."""
    dice = []
    if party:
        dice.append(Die("load", 6, "Party"))
        dice += [Die("load", 6, "Load", owner=each.id) for each in party if each.overburdened]
        dice += [Die("load", 6, "Armour", owner=each.id) for each in party if each.heavy_armour]
        for item in ingredients:
            if item.kind == "hardship":
                dice += [Die("load", 6, item.name)] * item.dice
    if not full_alert(party):
        dice += [Die("sentry", 4, "Sentry", owner=each.id) for each in party if each.sentry]
    dice.append(Die("wandering", 6, "Wandering", tuple(range(1, encounter_on + 1)), "red"))
    for item in ingredients:
        if item.kind != "hardship" and not (extra and item.burns):
            dice += [Die(item.kind, item.sides, item.name, item.triggers, item.colour, item)] * (
                item.dice
            )
    return tuple(dice)


def triggered(dice: Sequence[Die], faces: Sequence[int]) -> list[Die]:
    return [die for die, face in zip(dice, faces, strict=True) if face in die.triggers]


def next_in_line(party: Sequence[Member], hits: Mapping[int, int], cause: Burden) -> list[Member]:
    """Who takes the next point, given the hits so far in this throw. A tie is settled by lot."""

    def place(member: Member) -> tuple[int, ...]:
        load = member.load if cause == "load" else 0
        return hits.get(member.id, 0), member.hit_lately, -load, -member.room

    places = [(place(member), member) for member in party if cause == "load" or member.sentry]
    first = min(place for place, _ in places)
    return [member for place, member in places if place == first]


def share_out(party: Sequence[Member], ones: Sequence[Die], roll: Roll) -> tuple[Point, ...]:
    """Encumbrance points first, then sentry points. Full alert costs exactly one of those."""
    causes: list[Burden] = ["load" for die in ones if die.kind == "load"]
    causes += ["sentry"] * (full_alert(party) + sum(die.kind == "sentry" for die in ones))
    hits: Counter[int] = Counter()
    points = []
    for cause in causes:
        taker = by_lot(next_in_line(party, hits, cause), roll)
        hits[taker.id] += 1
        points.append(Point(taker.id, cause))
    return tuple(points)


def why(party: Sequence[Member], point: Point) -> str:
    if point.cause == "sentry":
        return "full alert" if full_alert(party) else "on sentry"
    load = next((member.load for member in party if member.id == point.who), 0)
    return ("the long trudge", "heavy armour", "overburdened", "overburdened in heavy armour")[load]
