"""A throw of the stew: proposed, perhaps adjusted by the GM, then recorded as one event."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wayworn.rules import pot, stew
from wayworn.rules.dice import Roll, check_faces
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

    @property
    def encounter(self) -> bool:
        return any(die.kind == "wandering" for die in stew.triggered(self.dice, self.faces))

    def moved(self, point: int, to: int) -> "Throw":
        points = list(self.points)
        points[point] = replace(points[point], who=to)
        return replace(self, points=tuple(points))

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
        tired = [Tired(each.who, count, each.cause) for each, count in Counter(self.points).items()]
        return [Thrown(self.faces, self.extra, hit), *tired, *self.upshots()]


def propose(table: Table, extra: bool, roll: Roll, faces: Sequence[int] | None = None) -> Throw:
    """Roll the pot, or take the faces of real dice. Ties are drawn with `roll` either way."""
    dice = dice_for(table, extra)
    faces = tuple(roll(die.sides) for die in dice) if faces is None else tuple(faces)
    check_faces([die.sides for die in dice], faces)
    points = stew.share_out(table.stew_party, stew.triggered(dice, faces), roll)
    return Throw(dice, faces, extra, points)
