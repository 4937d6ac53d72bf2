"""A character from another program, and how it joins or updates a table."""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from wayworn.games import SYSTEMS
from wayworn.games.ladder import Ladder
from wayworn.importers.pantry import by_any_name, name_key, new_food
from wayworn.rules.food import Food, Pack, count_of, with_count
from wayworn.rules.sheet import Sheet
from wayworn.rules.system import BaseTrack
from wayworn.table.changes.base import Change
from wayworn.table.changes.party import Joined
from wayworn.table.changes.supplies import FoodSaved, PurseChanged, Stocked
from wayworn.table.changes.track import TrackSet
from wayworn.table.fold import attempt
from wayworn.table.play import moves
from wayworn.table.state import LAST_CHARACTER_ID, Character, Table


@dataclass(frozen=True)
class Actor:
    # What the file's own program knows it by, which outlives a change of name.
    source: str
    name: str
    # The rule system that its game is played with.
    system: str
    # Only the fields that the file gives: the rest are never overwritten.
    sheet: Mapping[str, Any]
    track: Mapping[str, Any]
    carried: tuple[tuple[Food, int], ...] = ()
    purse: int | None = None
    notes: tuple[str, ...] = ()
    # Stand-ins for what the file lacks, which never replace what a table has: parts of the sheet,
    # and the keys of foods whose count is not known.
    starting: Mapping[str, Any] = field(default_factory=dict)
    uncounted: frozenset[str] = frozenset()

    @property
    def own_id(self) -> int:
        """Every device derives the same id, so that two imports of one file make one character."""
        return zlib.crc32(self.source.encode()) % LAST_CHARACTER_ID + 1

    def id_at(self, table: Table) -> int:
        retired_last = sorted(table.characters, key=lambda each: each.sheet.retired)
        namesakes = (each.id for each in retired_last if name_key(each.name) == name_key(self.name))
        return self.own_id if table.find(self.own_id) else next(namesakes, self.own_id)

    def as_table(self) -> Table:
        """The actor alone, under its own system."""
        empty = Table(self.name, SYSTEMS[self.system]())
        return attempt(empty, self.changes_for(empty))

    def changes_for(self, table: Table) -> list[Change]:
        who = self.id_at(table)
        added, counts = self._stock(table, table.pack_of(who) if table.find(who) else ())
        changes: list[Change] = [FoodSaved(food) for food in added]
        if character := table.find(who):
            changes += self._updates(table, character, counts)
        else:
            sheet = table.rules.sheet_type.of({"name": self.name, **self.starting, **self.sheet})
            track = self._track(table, sheet, table.rules.fresh(table.clock))
            pack: Pack = ()
            for key, count in counts.items():
                pack = with_count(pack, key, count)
            changes.append(Joined(Character(who, sheet, track, pack, self.purse or 0)))
        attempt(table, changes)
        return changes

    def _stock(self, table: Table, pack: Pack) -> tuple[list[Food], dict[str, int]]:
        """The foods new to the pantry, and the count of each carried. The pantry's own stand."""
        pantry = by_any_name(table.foods)
        added: list[Food] = []
        counts: dict[str, int] = {}
        water = next((food for food in table.foods if food.use == "water"), None)
        for food, count in self.carried:
            if known := water if food.use == "water" else pantry.get(name_key(food.name)):
                held = count_of(pack, known.key) if food.key in self.uncounted else 0
                counts[known.key] = held or counts.get(known.key, 0) + count
            elif count:
                if name_key(food.name) in pantry:
                    # The pantry's "Water" is something to eat.
                    food = replace(food, name="Drinking water")
                added.append(food := new_food(food, {each.key for each in (*table.foods, *added)}))
                counts[food.key] = count
        return added, counts

    def _track(self, table: Table, sheet: Sheet, track: BaseTrack) -> BaseTrack:
        given = self._track_at(table)
        return table.rules.in_range(sheet, replace(track, **given)) if given else track

    def _track_at(self, table: Table) -> Mapping[str, Any]:
        """One system's fatigue means nothing in another, but fifth edition's is a ladder's step."""
        if table.rules.key == Ladder.key and "exhaustion" in self.track:
            return {"fatigue": self.track["exhaustion"]}
        return self.track if table.rules.key == self.system else {}

    def _updates(self, table: Table, was: Character, counts: Mapping[str, int]) -> Iterator[Change]:
        values = was.sheet.values | {"name": self.name, **self.sheet}
        yield from moves.edit(was, values)
        sheet = was.sheet.of(values)
        track = self._track(table, sheet, was.track)
        for part in self._track_at(table) if track != was.track else ():
            yield TrackSet(was.id, part, getattr(track, part))
        for key, count in counts.items():
            if more := count - count_of(was.pack, key):
                yield Stocked(was.id, key, more)
        if self.purse is not None and self.purse != was.purse:
            yield PurseChanged(was.id, self.purse - was.purse)
