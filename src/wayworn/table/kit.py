"""A GM's preparation, without any character, journal or note."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from wayworn.rules.fields import Name, Wire, options_of
from wayworn.rules.system import Rules, System
from wayworn.table.changes.base import Change
from wayworn.table.changes.expedition import ListSaved, PlaceSaved, lists_of
from wayworn.table.changes.house import RulesReplaced
from wayworn.table.state import Foods, Lists, Places, Table, named


@dataclass(frozen=True)
class Kit:
    name: Annotated[Name, Wire(5)]
    rules: Annotated[Rules | None, Wire(1, None)] = None
    foods: Annotated[Foods, Wire(2, ())] = ()
    places: Annotated[Places, Wire(3, ())] = ()
    lists: Annotated[Lists, Wire(4, ())] = ()

    @classmethod
    def of(cls, table: Table) -> "Kit":
        return cls(table.name, table.rules, table.foods, table.prepared, table.lists)

    def only(
        self, rules: bool, foods: bool, places: Collection[str], lists: Collection[str]
    ) -> "Kit":
        """A place brings the lists that it reads from."""
        kept = tuple(each for each in self.places if each.name in places)
        needed = {name for place in kept for name in lists_of(place)}
        read = tuple(e for e in self.lists if e.name in lists or e.name.casefold() in needed)
        return Kit(self.name, self.rules if rules else None, self.foods * foods, kept, read)

    def rule_changes(self, table: Table) -> Iterator[Change]:
        """From another game, only the rules that every game has."""
        shared = self.rules if type(self.rules) is type(table.rules) else System
        given = {name: getattr(self.rules, name) for name in options_of(shared) if self.rules}
        if (rules := replace(table.rules, **given)) != table.rules:
            yield RulesReplaced(rules)

    def prep_changes(self, table: Table) -> Iterator[Change]:
        """Each takes the place of its namesake, so that a second taking changes nothing."""
        for each in self.lists:
            if (had := named(table.lists, each.name)) != each:
                yield ListSaved(each, had.name if had else "")
        places = table.prepared
        for place in self.places:
            if place not in places:
                was = named(table.all_places, place.name)
                yield PlaceSaved(place, was.name if was else None)
