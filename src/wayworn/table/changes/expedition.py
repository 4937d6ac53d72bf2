"""Changes to places and lists, the day's march and the camp, which only the host keeps."""

from dataclasses import replace
from itertools import count
from typing import Annotated

from wayworn.errors import WaywornError
from wayworn.rules.clock import DAY
from wayworn.rules.fields import Name, NameOrNone, Span, Wire
from wayworn.rules.lists import MOST_LISTS, NamedList, parse
from wayworn.rules.places import MOST_PLACES, Place
from wayworn.rules.pot import MOST_INGREDIENTS, Ingredients, numbered
from wayworn.rules.rest import March
from wayworn.rules.words import listed
from wayworn.table.changes.base import Change, kind
from wayworn.table.changes.dungeon import darkness
from wayworn.table.state import Camp, Refused, Table, by_name, named

WATCHES = ("first", "second", "third", "fourth")
ALARM_WAITS = "An encounter in the night is waiting. Settle it in Camp first."


def _in_place(table: Table, place: Place) -> Table:
    """The pot filled from a place, beside the lights and spells that the party has."""
    carried = [item for item in table.pot.ingredients if item.burns]
    if len(carried) + len(place.ingredients) > MOST_INGREDIENTS:
        raise Refused(f"The pot holds at most {MOST_INGREDIENTS} things.")
    ingredients = table.pot.ingredients
    if place.ingredients != table.here.ingredients:
        free = (id for id in count(1) if all(item.id != id for item in carried))
        ingredients = (*carried, *(replace(item, id=next(free)) for item in place.ingredients))
    bare = replace(place, ingredients=(), turns_since_throw=0, turn=0)
    return table.with_pot(place=bare).with_ingredients(ingredients)


@kind(30, "place saved", by="the host", pairs="never", secret="always", topic="Upkeep")
class PlaceSaved(Change):
    people = ()

    place: Annotated[Place, Wire(1)]
    # Of an edit: the name that it had.
    was: Annotated[NameOrNone | None, Wire(2, None)] = None

    def apply(self, table: Table) -> Table:
        old = None if self.was is None else table.place(self.was)
        if (namesake := named(table.all_places, self.place.name)) and namesake != old:
            raise Refused(f"This table already has a place called {namesake.title}.")
        own = numbered(item for item in self.place.ingredients if not item.burns)
        place = replace(self.place, ingredients=own)
        if old and old.name == table.pot.place.name:
            return _in_place(table, place).no_later_than(table)
        others = [each for each in table.places if each != old]
        # The nameless place that a table starts in is not one of them.
        if not old and sum(bool(each.name) for each in table.all_places) >= MOST_PLACES:
            raise Refused(f"A table holds at most {MOST_PLACES} places.")
        counts = old or Place()
        place = replace(place, turns_since_throw=counts.turns_since_throw, turn=counts.turn)
        return replace(table, places=by_name((*others, place)))

    def tell(self, before: Table, after: Table) -> str:
        return f"{self.place.title} is {'added to the places' if self.was is None else 'changed'}"


@kind(31, "place removed", by="the host", pairs="never", secret="always", topic="Upkeep")
class PlaceRemoved(Change):
    people = ()

    name: Annotated[NameOrNone, Wire(1)]

    def apply(self, table: Table) -> Table:
        gone = table.place(self.name)
        if gone not in table.places:
            raise Refused(f"The party is in {gone.title}. Move it elsewhere first.")
        return replace(table, places=tuple(each for each in table.places if each != gone))

    def tell(self, before: Table, after: Table) -> str:
        return f"{Place(self.name).title} is removed"


@kind(32, "arrived", by="the host", pairs="never", secret="always", topic="Story")
class Arrived(Change):
    """The last place is parked as it was."""

    people = ()

    name: Annotated[NameOrNone, Wire(1)]

    def apply(self, table: Table) -> Table:
        place = table.place(self.name)
        if place not in table.places:
            raise Refused(f"The party is in {place.title} already.")
        if table.camp.alarm:
            raise Refused(ALARM_WAITS)
        parked = by_name(each for each in table.all_places if each != place)
        there = _in_place(replace(table, places=parked), place)
        is_dark = bool(place.name) and not (there.pot.has_light or place.lit or place.outdoors)
        return there.with_pot(
            turns_since_throw=min(place.turns_since_throw, there.throw_every),
            turn=place.turn,
            dark=is_dark,
        )

    def tell(self, before: Table, after: Table) -> str:
        return ". ".join([f"Now in: {Place(self.name).title}", *darkness(before, after)])


@kind(33, "list saved", by="the host", pairs="never", secret="always", topic="Upkeep")
class ListSaved(Change):
    people = ()

    saved: Annotated[NamedList, Wire(1)]
    # Of an edit: the name that it had. Whatever read from it still does.
    was: Annotated[NameOrNone, Wire(2, "")] = ""

    def apply(self, table: Table) -> Table:
        try:
            parse(self.saved.text)
        except WaywornError as fault:
            raise Refused(f"{self.saved.name}: {fault}") from None
        old, name = named(table.lists, self.was), self.saved.name
        if (namesake := named(table.lists, name)) and namesake != old:
            raise Refused(f"This table already has a list called {namesake.name}.")
        others = [each for each in table.lists if each != old]
        if len(others) >= MOST_LISTS:
            raise Refused(f"A table holds at most {MOST_LISTS} lists.")
        table = replace(table, lists=by_name((*others, self.saved)))
        return _renamed(table, old.name, name) if old and old.name != name else table

    def tell(self, before: Table, after: Table) -> str:
        added = len(after.lists) > len(before.lists)
        return f"{self.saved.name} is {'added to the lists' if added else 'changed'}"


def _renamed(table: Table, old: str, new: str) -> Table:
    def now(name: str) -> str:
        return new if name.casefold() == old.casefold() else name

    def dice(items: Ingredients) -> Ingredients:
        return tuple(replace(item, reads=now(item.reads)) for item in items)

    def place(was: Place) -> Place:
        return replace(was, encounters=now(was.encounters), ingredients=dice(was.ingredients))

    table = table.with_pot(place=place(table.pot.place), ingredients=dice(table.pot.ingredients))
    return replace(table, places=tuple(map(place, table.places)))


def lists_of(place: Place) -> set[str]:
    """The names, case-folded, of the lists that it reads from."""
    return {name.casefold() for name in (place.encounters, *(e.reads for e in place.ingredients))}


@kind(34, "list removed", by="the host", pairs="never", secret="always", topic="Upkeep")
class ListRemoved(Change):
    people = ()

    name: Annotated[Name, Wire(1)]

    def apply(self, table: Table) -> Table:
        if not (gone := named(table.lists, self.name)):
            raise Refused(f"This table has no list called {self.name}.")
        key, carried = gone.name.casefold(), (e for e in table.pot.ingredients if e.burns)
        users = [each.title for each in table.all_places if key in lists_of(each)]
        if users := users + [each.name for each in carried if each.reads.casefold() == key]:
            raise Refused(f"{gone.name} is still used by: {listed(users)}.")
        return replace(table, lists=tuple(each for each in table.lists if each is not gone))

    def tell(self, before: Table, after: Table) -> str:
        return f"{self.name} is removed"


@kind(35, "travelled", by="the host", pairs="never", secret="never", topic="Story")
class Travelled(Change):
    """Comes before the clock moves, since a march belongs to the day in which it starts."""

    people = ()

    # On the march, without the halts.
    minutes: Annotated[int, Span(0, DAY), Wire(1)]
    forced: Annotated[bool, Wire(2, False)] = False

    def apply(self, table: Table) -> Table:
        was = marched_today(table)
        minutes = min(was.minutes + self.minutes, 2 * DAY)
        return replace(table, march=March(was.day, minutes, was.forced or self.forced))

    def tell(self, before: Table, after: Table) -> str:
        return "The party travels"


def marched_today(table: Table) -> March:
    return table.march if table.march.day == table.today else March(table.today)


@kind(36, "camp set", by="the host", pairs="never", secret="always", topic="Rest")
class CampSet(Change):
    people = ()

    camp: Annotated[Camp, Wire(1)]

    def apply(self, table: Table) -> Table:
        return replace(table, camp=self.camp)

    def is_news(self, before: Table, after: Table) -> bool:
        return True

    def tell(self, before: Table, after: Table) -> str:
        if not (alarm := self.camp.alarm):
            return ""
        return ". ".join([f"In the {WATCHES[alarm.watch]} watch", *alarm.met.lines, alarm.noticed])
