"""A throw of the stew: proposed, perhaps adjusted by the GM, then recorded as one event."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

from wayworn.rules import pot, stew
from wayworn.rules.clock import Second
from wayworn.rules.dice import Roll, check_faces
from wayworn.rules.fields import Faces
from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import PotPut, PotTaken, Thrown
from wayworn.table.changes.party import Noted
from wayworn.table.changes.track import Tired
from wayworn.table.state import Table


def is_extra(table: Table) -> bool:
    """A throw made before one is due leaves out the light and spell dice."""
    return table.turns_to_throw > 0


def dice_for(table: Table, extra: bool) -> tuple[stew.Die, ...]:
    return stew.fill_pot(table.stew_party, table.pot.ingredients, table.rules.encounter_on, extra)


@dataclass(frozen=True)
class Throw:
    dice: tuple[stew.Die, ...]
    faces: tuple[int, ...]
    extra: bool
    points: tuple[stew.Point, ...]
    # The places of the points that the GM has moved.
    picked: tuple[int, ...] = ()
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
    def encounter(self) -> bool:
        return any(die.kind == "wandering" for die in stew.triggered(self.dice, self.faces))

    def moved(self, point: int, to: int) -> "Throw":
        points = list(self.points)
        points[point] = replace(points[point], who=to)
        return replace(self, points=tuple(points), picked=(*{*self.picked, point},))

    def upshots(self) -> list[Change]:
        """What follows from the dice that are not about fatigue."""
        changes: list[Change] = [Noted("An encounter", secret=True)] if self.encounter else []
        for item in dict.fromkeys(die.ingredient for die in stew.triggered(self.dice, self.faces)):
            if item and item.burns:
                left = pot.burnt_down(item)
                changes.append(PotPut(left) if left else PotTaken(item.id))
            elif item:
                changes.append(Noted(item.message or f"{item.name} comes up", secret=True))
        return changes

    def changes(self) -> list[Change]:
        hit = tuple(dict.fromkeys(point.who for point in self.points))
        tired = [
            Tired(each.who, count, each.cause)
            for each, count in Counter(compress(self.points, self.owed)).items()
        ]
        return [Thrown(self.faces, self.extra, hit), *tired, *self.upshots()]


@dataclass(frozen=True)
class Held:
    """A throw that waits for the GM's word, in a form that can follow the table as it changes."""

    at: Second
    clock: int
    extra: bool
    # Each die's source and face.
    sources: tuple[str, ...]
    faces: Faces
    points: tuple[stew.Point, ...]
    picked: tuple[int, ...]
    # The burdens that the points were shared out by.
    party: str

    @classmethod
    def of(cls, at: int, table: Table, thrown: Throw) -> "Held":
        sources = tuple(die.source for die in thrown.dice)
        dice = sources, thrown.faces
        return cls(
            at, table.clock, thrown.extra, *dice, thrown.points, thrown.picked, _burdens(table)
        )

    def on(self, table: Table) -> Throw | None:
        """Dice that have left the pot drop out. If the burdens differ, it is shared out afresh.

        A point that the GM moved stays with its taker, while they can take it.
        """
        if table.clock != self.clock:
            return None
        fallen = defaultdict[str, list[int]](list)
        for source, face in zip(self.sources, self.faces, strict=False):
            fallen[source].append(face)
        pairs = [
            (d, fallen[d.source].pop(0)) for d in dice_for(table, self.extra) if fallen[d.source]
        ]
        dice, faces = tuple(die for die, _ in pairs), tuple(face for _, face in pairs)
        if self.party == _burdens(table) and len(dice) == len(self.sources):
            return Throw(dice, faces, self.extra, self.points, self.picked)
        # The faces draw any lot, so that every look gives one answer.
        ones = stew.triggered(dice, faces)
        points = stew.share_out(table.stew_party, ones, lambda tied: sum(self.faces) % tied + 1)
        thrown, party = Throw(dice, faces, self.extra, points), {e.id for e in table.stew_party}
        for moved in (each for n, each in enumerate(self.points) if n in self.picked):
            free = (n for n, p in enumerate(points) if p.cause == moved.cause)
            place = next((n for n in free if n not in thrown.picked), None)
            if moved.who in party and place is not None:
                thrown = thrown.moved(place, moved.who)
        return thrown


def _burdens(table: Table) -> str:
    return " ".join(f"{each.id}.{each.load}.{each.sentry:d}" for each in table.stew_party)


def propose(table: Table, extra: bool, roll: Roll, faces: Sequence[int] | None = None) -> Throw:
    """Roll the pot, or take the faces of real dice. Ties are drawn with `roll` either way."""
    dice = dice_for(table, extra)
    faces = tuple(roll(die.sides) for die in dice) if faces is None else tuple(faces)
    check_faces([die.sides for die in dice], faces)
    points = stew.share_out(table.stew_party, stew.triggered(dice, faces), roll)
    return Throw(dice, faces, extra, points)
