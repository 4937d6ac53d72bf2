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


def _brought(kind: Burden, sides: int, label: str, by: Member) -> Die:
    return Die(kind, sides, label, owner=by.id, whose=by.name)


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
        dice += [_brought("load", 6, "Load", e) for e in party if e.overburdened]
        dice += [_brought("load", 6, "Armour", e) for e in party if e.heavy_armour]
    dice += [die for item in ingredients if party and item.kind == "hardship" for die in of(item)]
    if not full_alert(party):
        dice += [_brought("sentry", 4, "Sentry", e) for e in party if e.sentry]
    dice.append(wandering_die(encounter_on))
    for item in ingredients:
        if item.kind != "hardship" and not (extra and item.burns):
            dice += of(item)
    return tuple(dice)


def triggered(dice: Sequence[Die], faces: Sequence[int]) -> list[Die]:
    return [die for die, face in zip(dice, faces, strict=True) if face in die.triggers]


def _ranked(party: Sequence[Member], cause: Burden) -> list[tuple[tuple[float, ...], Member]]:
    """Those who can take such a point. The lowest rank takes it first."""
    if cause == "load":
        return [((e.hit_lately, -e.load, -e.share, -e.room), e) for e in party]
    return [((e.hit_lately, -e.room), e) for e in party if e.sentry]


def next_in_line(party: Sequence[Member], hits: Mapping[int, int], cause: Burden) -> list[Member]:
    """Who takes the next point, given the hits so far in this throw. A tie is settled by lot."""
    places = [((hits.get(each.id, 0), rank), each) for rank, each in _ranked(party, cause)]
    first = min(place for place, _ in places)
    return [member for place, member in places if place == first]


def _within_reach(party: Sequence[Member], cause: Burden, points: int) -> list[Member]:
    """So many points never get further down the line than these, however large the party."""
    ranked = _ranked(party, cause)
    last = sorted(rank for rank, _ in ranked)[:points][-1]
    return [member for rank, member in ranked if rank <= last]


def share_out(party: Sequence[Member], ones: Sequence[Die], roll: Roll) -> tuple[Point, ...]:
    """Encumbrance points first, then sentry points. Full alert costs exactly one of those."""
    causes: list[Burden] = ["load" for die in ones if die.kind == "load"]
    causes += ["sentry"] * (full_alert(party) + sum(die.kind == "sentry" for die in ones))
    hits: Counter[int] = Counter()
    near, points = {cause: _within_reach(party, cause, len(causes)) for cause in {*causes}}, []
    for cause in causes:
        taker = by_lot(next_in_line(near[cause], hits, cause), roll)
        hits[taker.id] += 1
        points.append(Point(taker.id, cause))
    return tuple(points)


def why(party: Sequence[Member], point: Point) -> str:
    if point.cause == "sentry":
        return "full alert" if full_alert(party) else "on sentry"
    load, share = next(((e.load, e.share) for e in party if e.id == point.who), (0, 0))
    told = ("the long trudge", "heavy armour", "overburdened", "overburdened in heavy armour")[load]
    return told + f", at {share:.0%} of capacity" * bool(share)
