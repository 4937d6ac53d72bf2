"""The encounter stew: which dice go in the pot, and who takes the points that come out."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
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
    # How much of their capacity they carry, if they were given one.
    share: float = 0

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
    whose: str = ""

    @property
    def title(self) -> str:
        return f"{self.whose}'s {self.about}" if self.whose else self.label

    @property
    def about(self) -> str:
        """Its label, to follow a name."""
        return self.label.lower() if self.label.istitle() else self.label

    def of(self, who: int, name: str) -> "Die":
        return replace(self, owner=who, whose=name)

    @property
    def source(self) -> str:
        """Why it is in the pot. Equal for two dice that could be swapped."""
        return f"{self.kind} {self.label} {self.sides} {self.owner}"


# Gives a die's face. Unlike a bare roll it knows which die, and so can ask for a real one.
Cast = Callable[[Die], int]


def plain_die(label: str, sides: int) -> Die:
    return Die("own", sides, label, triggers=())


def casting(roll: Roll) -> Cast:
    return lambda die: roll(die.sides)


@dataclass(frozen=True)
class Point:
    who: int
    cause: Burden


def full_alert(party: Sequence[Member]) -> bool:
    return sum(member.sentry for member in party) >= FULL_ALERT


def wandering_die(encounter_on: int) -> Die:
    return Die("wandering", 6, "Wandering", tuple(range(1, encounter_on + 1)), "red")


def fill_pot(
    party: Sequence[Member],
    ingredients: Sequence[Ingredient],
    encounter_on: int = 1,
    extra: bool = False,
    on_the_road: bool = False,
    listed: Callable[[str], Sequence[int]] = lambda name: (),
) -> tuple[Die, ...]:
    """With no party there are no fatigue dice. `listed` gives the sides of a list's dice."""

    def of(item: Ingredient) -> list[Die]:
        kind = "load" if item.kind == "hardship" else item.kind
        die = Die(kind, item.sides, item.name, item.triggers, item.colour, item)
        if not item.is_a_list:
            return [die] * item.dice
        return [replace(die, sides=n, triggers=(*range(1, n + 1),)) for n in listed(item.reads)]

    dice = []
    if party and not on_the_road:
        dice.append(Die("load", 6, "Party"))
        dice += [Die("load", 6, "Load").of(e.id, e.name) for e in party if e.overburdened]
        dice += [Die("load", 6, "Armour").of(e.id, e.name) for e in party if e.heavy_armour]
    dice += [die for item in ingredients if party and item.kind == "hardship" for die in of(item)]
    if not full_alert(party):
        dice += [Die("sentry", 4, "Sentry").of(e.id, e.name) for e in party if e.sentry]
    dice.append(wandering_die(encounter_on))
    for item in ingredients:
        if item.kind != "hardship" and not (extra and item.burns):
            dice += of(item)
    return tuple(dice)


def triggered(dice: Sequence[Die], faces: Sequence[int]) -> list[Die]:
    return [die for die, face in zip(dice, faces, strict=True) if face in die.triggers]


def next_in_line(party: Sequence[Member], hits: Mapping[int, int], cause: Burden) -> list[Member]:
    """Who takes the next point, given the hits so far in this throw. A tie is settled by lot."""

    def place(member: Member) -> tuple[float, ...]:
        load, share = (member.load, member.share) if cause == "load" else (0, 0)
        return hits.get(member.id, 0), member.hit_lately, -load, -share, -member.room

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
    load, share = next(((e.load, e.share) for e in party if e.id == point.who), (0, 0))
    told = ("the long trudge", "heavy armour", "overburdened", "overburdened in heavy armour")[load]
    return told + f", at {share:.0%} of capacity" * bool(share)
