"""An estimate of the turns ahead, made by playing them many times with the real rules."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from wayworn.rules import odds, stew
from wayworn.rules.clock import TURN
from wayworn.rules.dice import Roll
from wayworn.rules.food import Need
from wayworn.rules.places import Place
from wayworn.table.changes.base import Change
from wayworn.table.changes.party import Edited
from wayworn.table.changes.rations import has_needs
from wayworn.table.changes.track import fall_of
from wayworn.table.fold import attempt
from wayworn.table.play import moves, throw
from wayworn.table.play.passing import time_passes
from wayworn.table.state import PARTY, Camp, Table

SAMPLES = 12


@dataclass(frozen=True)
class Outlook:
    # The mean penalty now, and at each stop.
    fatigue: tuple[float, ...]
    fall_chance: float


def stops(table: Table, turns: int) -> list[int]:
    """The turns from now at which a forecast looks: every throw, and the last turn."""
    return sorted({*_throws(table, turns), *range(turns, 0, -max(1, turns // SAMPLES))})


def _throws(table: Table, turns: int) -> range:
    return due_in(table, turns) if table.rules.stew_tires else range(0)


def due_in(table: Table, turns: int) -> range:
    return range(max(0, table.turns_to_throw), turns + 1, table.throw_every)


def encounter_chance(table: Table, turns: int) -> Fraction:
    """Of at least one, at the day's chance or the night's as each throw falls."""
    times = (replace(table, clock=table.clock + turn * TURN) for turn in due_in(table, turns))
    return odds.of_any(throw.chance_of_meeting(table, each.encounter_on) for each in times)


def runs_out_on(table: Table, need: Need) -> int | None:
    """The first day on which someone goes without, if nothing is found or handed round."""
    eaters = [each for each in table.present if has_needs(table, each.id)]
    if not eaters or (need == "water" and table.pot.place.has_water):
        return None
    stores = [owner for owner in table.stores(PARTY) if all(e.id != owner for e in eaters)]
    shared = sum(moves.stock(table, owner, need) for owner in stores)
    # The last day that each can cover by themselves. A beast's pack is everyone's.
    lasts = []
    for each in eaters:
        own = moves.stock(table, each.id, need)
        shared += own * each.sheet.is_beast
        covered = table.today - (not each.days(need).covers(table.today))
        lasts.append(covered + own * (not each.sheet.is_beast))
    days = range(table.today, max(lasts) + shared + 2)
    return days[bisect(days, shared, key=lambda day: sum(max(0, day - last) for last in lasts))]


def play_out(table: Table, turns: int, roll: Roll) -> Iterator[tuple[Table, set[int]]]:
    """One future, with no rest or treats: the table at each stop, and who fell there."""
    rules, throws, turn = table.rules, _throws(table, turns), 0
    # Only the white dice bear on fatigue.
    hardships = (replace(i, reads="") for i in table.pot.ingredients if i.kind == "hardship")
    place = Place(throw_every=table.throw_every, by_day=0, has_water=table.pot.place.has_water)
    table = replace(table, camp=Camp()).with_pot(ingredients=tuple(hardships), place=place)
    for stop in stops(table, turns):
        table = attempt(table, time_passes(table, (stop - turn) * TURN, roll))
        turn = stop
        if stop in throws:
            table = attempt(table, throw.propose(table, False, roll).changes())
        for each in table.characters:
            if (track := rules.endure(each.sheet, each.track, table.clock, roll)) is not each.track:
                table = table.with_character(each.id, track=track)
        fallen = [each.id for each in table.characters if rules.at_brink(each.track)]
        table = attempt(table, [fall_of(table, who, roll) for who in fallen])
        yield table, set(fallen)


class Forecast:
    def __init__(self, table: Table, turns: int) -> None:
        self._table, self._turns = table, turns
        self.stops = [0, *stops(table, turns)]
        self.runs = 0
        self._totals = {each.id: [0] * (len(self.stops) - 1) for each in table.characters}
        self._falls = dict.fromkeys(self._totals, 0)

    def run(self, roll: Roll) -> Iterator[None]:
        """Add one future, pausing at each stop so that the caller can see to other things."""
        fallen: set[int] = set()
        for stop, (table, fell) in enumerate(play_out(self._table, self._turns, roll)):
            fallen |= fell
            for each in table.characters:
                self._totals[each.id][stop] += table.rules.penalty(each.sheet, each.track)
            yield
        for who in fallen:
            self._falls[who] += 1
        self.runs += 1

    def outlooks(self) -> dict[int, Outlook]:
        def outlook(who: int, now: int) -> Outlook:
            later = (total / self.runs for total in self._totals[who])
            return Outlook((now, *later), self._falls[who] / self.runs)

        penalty, party = self._table.rules.penalty, self._table.present
        return {each.id: outlook(each.id, penalty(each.sheet, each.track)) for each in party}


def _drop(table: Table, who: int) -> list[Change]:
    sheet = table.character(who).sheet
    if sheet.capacity:
        return [Edited(who, "treasure", 0)] * bool(sheet.treasure)
    return [Edited(who, "overburdened", False)]


def what_ifs(table: Table) -> dict[str, Sequence[Change]]:
    """The choices worth weighing, as the changes that would make them."""
    party = sorted(table.stew_party, key=lambda member: member.room)
    sentries = [member for member in party if member.sentry]
    freshest = [member for member in reversed(party) if not member.sentry]
    wanted = stew.FULL_ALERT - len(sentries)
    choices: dict[str, Sequence[Change]] = {
        "One sentry fewer": [Edited(each.id, "sentry", False) for each in sentries[:1]],
        "Drop the load": [drop for m in party if m.overburdened for drop in _drop(table, m.id)],
        "Full alert": [Edited(each.id, "sentry", True) for each in freshest[:wanted]]
        if 0 < wanted <= len(freshest)
        else [],
    }
    return {name: changes for name, changes in choices.items() if changes}
