"""A throw of the stew: proposed, perhaps adjusted by the GM, then recorded as one event."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import compress

from wayworn.rules import pot, readings, stew
from wayworn.rules.clock import Second
from wayworn.rules.dice import Roll, check_faces
from wayworn.rules.readings import AN_ENCOUNTER, Reading
from wayworn.rules.stew import Cast, Die, Member, casting
from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import Met, PotPut, PotTaken, Thrown
from wayworn.table.changes.party import Noted
from wayworn.table.changes.track import Tired
from wayworn.table.state import Table


def is_extra(table: Table) -> bool:
    """A throw made before one is due leaves out the light and spell dice."""
    return table.turns_to_throw > 0


def party_for(table: Table, on_the_road: bool) -> tuple[Member, ...]:
    party = table.stew_party
    return tuple(replace(each, sentry=False) for each in party) if on_the_road else party


def dice_for(table: Table, extra: bool, on_the_road: bool = False) -> tuple[Die, ...]:
    def listed(name: str) -> Sequence[int]:
        return found.handful.sides if (found := table.roll_list(name)) else ()

    party = party_for(table, on_the_road)
    items = [item for item in table.pot.ingredients if on_the_road or not item.road_only]
    return stew.fill_pot(party, items, table.encounter_on, extra, on_the_road, listed)


def encounter(table: Table, cast: Cast, in_camp: bool = False) -> Reading:
    place = table.pot.place
    found = table.roll_list(place.encounters)
    met = readings.read(AN_ENCOUNTER, found, cast) if found else Reading(AN_ENCOUNTER)
    is_wanted = table.rules.encounter_details and (found or place.name) and not met.is_nothing
    return readings.with_details(met, place.outdoors, cast, in_camp) if is_wanted else met


def chance_of_meeting(table: Table, in_six: int) -> Fraction:
    """Some of the list's results may be nothing at all."""
    found = table.roll_list(table.pot.place.encounters)
    return Fraction(in_six, 6) * (found.chance(readings.is_something) if found else 1)


def reading_of(table: Table, source: int, cast: Cast) -> Reading | None:
    """What it means that this thing in the pot, or for 0 the wandering die, has come up."""
    if not (item := next((each for each in table.pot.ingredients if each.id == source), None)):
        return encounter(table, cast)
    if found := table.roll_list(item.reads):
        read = readings.read(item.message or item.name, found, cast)
        meant = encounter(table, cast) if read.calls_for_an_encounter else read
        return replace(meant, source=source, faces=read.faces)
    told = item.message or f"{item.name} comes up"
    return Reading(told, source=source) if item.kind == "own" else None


@dataclass(frozen=True)
class Throw:
    dice: tuple[Die, ...]
    # If the GM only says which dice came up, the others have face 0.
    faces: tuple[int, ...]
    extra: bool
    points: tuple[stew.Point, ...]
    # The places of the points that the GM has moved.
    picked: tuple[int, ...] = ()
    readings: tuple[Reading, ...] = ()
    by_hand: bool = False
    # Whose phones have marked a point since it was thrown, once for each point.
    marked: tuple[int, ...] = ()

    @property
    def owed(self) -> list[bool]:
        """For each point, whether it has still to be counted."""
        left = Counter(self.marked)
        owed = []
        for point in self.points:
            owed.append(left[point.who] <= 0)
            left[point.who] -= 1
        return owed

    @property
    def is_quiet(self) -> bool:
        return not (self.points or self.upshots())

    def moved(self, point: int, to: int) -> "Throw":
        points = list(self.points)
        points[point] = replace(points[point], who=to)
        return replace(self, points=tuple(points), picked=(*{*self.picked, point},))

    def reread(self, reading: Reading) -> "Throw":
        listed = iter(reading.faces)
        faces = (
            next(listed, face) if _lists(die, reading.source) else face
            for die, face in zip(self.dice, self.faces, strict=True)
        )
        now = (reading if each.source == reading.source else each for each in self.readings)
        return replace(self, faces=tuple(faces), readings=tuple(now))

    def burnt(self) -> list[Change]:
        items = dict.fromkeys(die.ingredient for die in stew.triggered(self.dice, self.faces))
        return [
            PotPut(left) if (left := pot.burnt_down(item)) else PotTaken(item.id)
            for item in items
            if item and item.burns
        ]

    def news(self) -> list[Change]:
        told = (each for each in self.readings if not each.is_nothing)
        return [Met(e) if e.title == AN_ENCOUNTER else Noted(e.lines[0], secret=True) for e in told]

    def upshots(self) -> list[Change]:
        """What follows from the dice that are not about fatigue."""
        return [*self.news(), *self.burnt()]

    def changes(self) -> list[Change]:
        hit = tuple(dict.fromkeys(point.who for point in self.points))
        tired = [
            Tired(each.who, count, each.cause)
            for each, count in Counter(compress(self.points, self.owed)).items()
        ]
        return [*self.upshots(), Thrown(self.faces * (not self.by_hand), self.extra, hit), *tired]


def _lists(die: Die, source: int) -> bool:
    return bool(die.ingredient and die.ingredient.id == source and die.ingredient.is_a_list)


def _read(
    table: Table, dice: Sequence[Die], faces: Sequence[int], roll: Roll, kept: Sequence[Reading]
) -> Iterator[Reading]:
    ones = (die for die in stew.triggered(dice, faces) if die.ingredient or die.kind == "wandering")
    for source in dict.fromkeys(die.ingredient.id if die.ingredient else 0 for die in ones):
        # A list's own dice are in the pot, and have fallen already.
        fallen = [face for die, face in zip(dice, faces, strict=True) if _lists(die, source)]
        same = (e for e in kept if e.source == source and (not fallen or [*e.faces] == fallen))
        if found := next(same, None) or reading_of(table, source, _after(fallen, roll)):
            yield found


def _after(fallen: Sequence[int], roll: Roll) -> Cast:
    left = iter(fallen)
    return lambda die: next(left, 0) or roll(die.sides)


def settle(
    table: Table,
    dice: tuple[Die, ...],
    faces: tuple[int, ...],
    extra: bool,
    roll: Roll,
    kept: Sequence[Reading] = (),
    on_the_road: bool = False,
) -> Throw:
    """What these faces bring. `roll` draws the lots, and rolls on any list."""
    points = stew.share_out(party_for(table, on_the_road), stew.triggered(dice, faces), roll)
    return Throw(dice, faces, extra, points, (), tuple(_read(table, dice, faces, roll, kept)))


def propose(table: Table, extra: bool, roll: Roll, faces: Sequence[int] | None = None) -> Throw:
    """Roll the pot, or take the faces of real dice."""
    dice = dice_for(table, extra)
    faces = tuple(map(casting(roll), dice) if faces is None else faces)
    check_faces([die.sides for die in dice], faces)
    return settle(table, dice, faces, extra, roll)


def none_came_up(table: Table, roll: Roll) -> Throw:
    """Where real dice start from. A list's dice always say something, so the app rolls those."""
    dice = dice_for(table, extra := is_extra(table))
    faces = (roll(d.sides) if d.ingredient and d.ingredient.is_a_list else 0 for d in dice)
    return replace(settle(table, dice, tuple(faces), extra, roll), by_hand=True)


def toggled(table: Table, thrown: Throw, place: int, roll: Roll) -> Throw:
    faces, die = list(thrown.faces), thrown.dice[place]
    faces[place] = 0 if faces[place] else next(iter(die.triggers), 0)
    again = settle(table, thrown.dice, tuple(faces), thrown.extra, roll, thrown.readings)
    is_white = die.kind in ("load", "sentry")
    return replace(again if is_white else _with_points_of(thrown, again), by_hand=True)


def _with_points_of(old: "Throw | Held", new: Throw) -> Throw:
    return replace(new, points=old.points, picked=old.picked)


@dataclass(frozen=True)
class Held:
    """A throw that waits for the GM's word, in a form that can follow the table as it changes."""

    at: Second
    clock: int
    place: str
    extra: bool
    # Each die's source and face.
    sources: tuple[str, ...]
    faces: tuple[int, ...]
    points: tuple[stew.Point, ...]
    picked: tuple[int, ...]
    readings: tuple[Reading, ...]
    by_hand: bool
    # The burdens that the points were shared out by.
    party: str

    @classmethod
    def of(cls, at: int, table: Table, thrown: Throw) -> "Held":
        sources, party = tuple(die.source for die in thrown.dice), _burdens(table)
        dice = at, table.clock, table.pot.place.name, thrown.extra, sources, thrown.faces
        return cls(*dice, thrown.points, thrown.picked, thrown.readings, thrown.by_hand, party)

    def on(self, table: Table) -> Throw | None:
        """Dice that have left the pot drop out. If the burdens differ, it is shared out afresh.

        A point that the GM moved stays with its taker, while they can take it.
        """
        has_left = any(each.name == self.place for each in table.places)
        if table.clock != self.clock or has_left:
            return None
        fallen = defaultdict[str, list[int]](list)
        for source, face in zip(self.sources, self.faces, strict=False):
            fallen[source].append(face)
        pairs = [
            (d, fallen[d.source].pop(0)) for d in dice_for(table, self.extra) if fallen[d.source]
        ]
        dice, faces = tuple(die for die, _ in pairs), tuple(face for _, face in pairs)
        # The faces draw any lot, so that every look gives one answer.
        lot = sum(self.faces)
        thrown = settle(table, dice, faces, self.extra, lambda of: lot % of + 1, self.readings)
        thrown = replace(thrown, by_hand=self.by_hand)
        if self.party == _burdens(table) and len(dice) == len(self.sources):
            return _with_points_of(self, thrown)
        points, party = thrown.points, {each.id for each in table.stew_party}
        for moved in (each for n, each in enumerate(self.points) if n in self.picked):
            free = (n for n, p in enumerate(points) if p.cause == moved.cause)
            place = next((n for n in free if n not in thrown.picked), None)
            if moved.who in party and place is not None:
                thrown = thrown.moved(place, moved.who)
        return thrown


def _burdens(table: Table) -> str:
    return " ".join(f"{e.id}.{e.load}.{e.sentry:d}.{e.share:.2f}" for e in table.stew_party)
