"""A leg of a journey: one throw of the place's pot, the march and the foraging, as one step."""

from dataclasses import dataclass, replace
from functools import partial

from wayworn.rules.clock import HOUR, until_hour
from wayworn.rules.dice import Roll
from wayworn.rules.food import MOST_IN_A_STACK
from wayworn.rules.rest import USUAL_MARCH
from wayworn.rules.stew import Cast, Die, plain_die
from wayworn.rules.words import counted
from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import Met, Thrown
from wayworn.table.changes.expedition import Arrived, Travelled, marched_today
from wayworn.table.changes.party import Noted
from wayworn.table.changes.supplies import Stocked
from wayworn.table.changes.track import Tired
from wayworn.table.fold import attempt
from wayworn.table.play import moves, passing, throw
from wayworn.table.play.throw import Throw
from wayworn.table.state import PARTY, Character, Table

UNTIL_DUSK = 0


@dataclass(frozen=True)
class Leg:
    # Where it leads through, if that is not where the party is.
    place: str | None = None
    hours: int = UNTIL_DUSK
    forced: bool = False
    foragers: frozenset[int] = frozenset()

    def minutes(self, table: Table) -> int:
        return self.hours * HOUR or until_hour(table.rules.dusk, table.clock)

    def arrival(self, table: Table) -> list[Change]:
        is_elsewhere = any(each.name == self.place for each in table.places)
        return [Arrived(self.place or "")] * is_elsewhere


def thrown_on(table: Table, leg: Leg, cast: Cast, roll: Roll) -> Throw:
    table = attempt(table, leg.arrival(table))
    # By the day's chance or the night's, as it is half-way.
    half_way = replace(table, clock=table.clock + leg.minutes(table) // 2)
    dice = throw.dice_for(half_way, extra=True, on_the_road=True)
    dice *= table.rules.has_pot or bool(table.pot.place.name)
    return throw.settle(table, dice, tuple(map(cast, dice)), False, roll, on_the_road=True)


def journey(table: Table, leg: Leg, thrown: Throw, cast: Cast, roll: Roll) -> list[Change]:
    minutes, was = leg.minutes(table), marched_today(table)
    # At a normal pace, a day that ends at dusk has its halts.
    has_halts = leg.hours == UNTIL_DUSK and not leg.forced
    marched = min(minutes, max(0, USUAL_MARCH - was.minutes)) if has_halts else minutes
    changes = [
        *leg.arrival(table),
        Travelled(marched, leg.forced),
        *thrown.changes() * bool(thrown.dice),
    ]
    now, saves = attempt(table, changes), list[Change]()
    for each in now.upright:
        theirs = partial(_cast_for, each, cast)
        points, rolls = now.rules.march(each.sheet, each.track, was, now.march, theirs)
        saves += [Noted(f"{each.name} {rolls}"[:300])] * bool(rolls)
        changes += [Tired(each.id, points, "march")] if points else []
    changes += [*_foraged(now, leg, cast), *saves]
    changes += passing.time_passes(attempt(table, changes), minutes, roll)
    # After the clock has moved: the encounter then stays in view, and no throw is left due.
    return sorted(changes, key=lambda change: isinstance(change, Met | Thrown))


def _cast_for(character: Character, cast: Cast, die: Die) -> int:
    return cast(die.of(character.id, character.name))


def _foraged(table: Table, leg: Leg, cast: Cast) -> list[Change]:
    ration, changes = moves.plain_ration(table), list[Change]()
    finds_on, total = tuple(range(1, table.rules.forage_on + 1)), 0
    for each in (each for each in table.upright if each.id in leg.foragers and ration):
        found = cast(Die("own", 6, "Forage", finds_on, "green").of(each.id, each.name)) in finds_on
        count = cast(plain_die("Rations", 6).of(each.id, each.name)) if found else 0
        changes.append(
            Noted(f"{each.name} finds {counted(count, 'ration') if count else 'nothing'}")
        )
        total += count
    total = min(total, MOST_IN_A_STACK - table.amount_of(PARTY, ration.key)) if ration else 0
    return changes + ([Stocked(PARTY, ration.key, total)] if ration and total else [])
