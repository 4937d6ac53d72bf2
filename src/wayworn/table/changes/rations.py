"""The ration that each day costs. Charging a day twice does nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from wayworn.rules.fields import Wire
from wayworn.rules.food import Day, FoodKey
from wayworn.rules.words import counted, listed
from wayworn.table.changes.base import Personal, kind
from wayworn.table.changes.supplies import fed
from wayworn.table.changes.track import Rested, undecided
from wayworn.table.state import PARTY, Table


def within_reach(table: Table, who: int) -> list[str]:
    """The foods in a character's pack and then the party's, cheapest first in each."""
    packs = ([table.food(each.food) for each in table.pack_of(owner)] for owner in (who, PARTY))
    foods = (food for pack in packs for food in sorted(pack, key=lambda food: food.price))
    return list(dict.fromkeys(food.key for food in foods))


def ration_for(table: Table, who: int, wanted: str | None = None) -> str | None:
    """The key of the ration that they would eat, if there is one to be had."""
    keys = [key for key in within_reach(table, who) if table.food(key).ration]
    return wanted if wanted in keys else next(iter(keys), None)


def owes(table: Table, who: int, day: int) -> bool:
    character = table.character(who)
    can_eat = character.sheet.present and not table.rules.is_down(character.track)
    return table.rules.camp_rations and can_eat and not character.fed.covers(day)


class DaysFare(Personal):
    day: int

    def eaten(self, table: Table, wanted: str | None = None) -> Table:
        if not (key := ration_for(table, self.who, wanted)):
            return self.unfed(table)
        owner = self.who if table.amount_of(self.who, key) else PARTY
        return fed(table.with_more(owner, key, -1), self.who, 0, self.day)

    def unfed(self, table: Table) -> Table:
        character = table.character(self.who)
        track = table.rules.go_without(character.sheet, character.track)
        days = replace(character.fed, without=self.day)
        return table.with_character(self.who, track=track, fed=days)

    def food_between(self, before: Table, after: Table) -> str | None:
        """The key of what was eaten, if it came out of a pack."""
        stacks = ((owner, each) for owner in (self.who, PARTY) for each in before.pack_of(owner))
        return next(
            (s.food for owner, s in stacks if after.amount_of(owner, s.food) < s.count), None
        )

    def is_hunger(self, before: Table, after: Table) -> bool:
        return after.character(self.who).fed.without > before.character(self.who).fed.without

    def tell(self, before: Table, after: Table) -> str:
        return ". ".join(tell_fare([(self, before, after)]))

    def gist(self, table: Table) -> str:
        return f"{table.called(self.who)}'s daily ration"


@kind(27, "rationed", by="the host", pairs="never", secret="never", topic="Food")
class Rationed(DaysFare):
    """Whoever is still unfed eats a ration, which restores nothing."""

    day: Annotated[Day, Wire(2)]
    # A ration that was chosen over the cheapest.
    food: Annotated[FoodKey | None, Wire(3, None)] = None
    # By an inn or a host, and not out of a pack.
    provided: Annotated[bool, Wire(4, False)] = False

    def apply(self, table: Table) -> Table:
        if not owes(table, self.who, self.day):
            return table
        return fed(table, self.who, 0, self.day) if self.provided else self.eaten(table, self.food)


@kind(26, "went without", by="the host", pairs="never", secret="never", topic="Food")
class WentWithout(DaysFare):
    """A day with no ration. A phone may later show that there was one after all."""

    day: Annotated[Day, Wire(3)]
    relents: Annotated[bool, Wire(2, False)] = False

    def apply(self, table: Table) -> Table:
        if not owes(table, self.who, self.day):
            return table
        return self.eaten(table) if self.relents else self.unfed(table)

    def could_eat(self, table: Table) -> bool:
        return owes(table, self.who, self.day) and ration_for(table, self.who) is not None


@kind(28, "rested alone", by="anyone", pairs="in an hour", secret="never", topic="Rest")
class RestedAlone(Rested):
    """A phone's night and its ration, as one, so that neither counts if the GM has that night."""

    def _ration(self, table: Table) -> Rationed:
        return Rationed(self.who, table.today)

    def apply(self, table: Table) -> Table:
        return super().apply(self._ration(table).apply(table))

    def tell(self, before: Table, after: Table) -> str:
        told = self._ration(before).tell(before, after), super().tell(before, after)
        return ". ".join(filter(None, told))

    def gist(self, table: Table) -> str:
        return Rested(self.who, self.rest).gist(table)


def tell_fare(days: Sequence[tuple[DaysFare, Table, Table]]) -> Iterator[str]:
    """Any number of days in a sentence or two. Each comes with the table before and after it."""
    meals = [(each.who, key) for each, *tables in days if (key := each.food_between(*tables))]
    unfed = Counter(each.who for each, *tables in days if each.is_hunger(*tables))
    eaters, first, last = dict.fromkeys(who for who, _ in meals), days[0][1], days[-1][2]
    names = listed([last.called(who) for who in eaters])
    if len(meals) == 1:
        yield f"{names} eats {last.called(meals[0][1])}"
    elif meals:
        yield f"{names} eat{'s' * (len(eaters) == 1)} {counted(len(meals), 'ration')}"
    if unfed:
        short = (
            last.called(who) + f" ({count} days)" * (count > 1) for who, count in unfed.items()
        )
        yield f"No ration for {listed([*short])}"
    for who in () if last.hides_tracks else unfed:
        if _room(last, who) < _room(first, who):
            yield f"Hunger brings {last.called(who)} to {last.standing(who)}"
            yield from filter(None, [undecided(last, who)])


def _room(table: Table, who: int) -> int:
    character = table.character(who)
    return table.rules.room(character.sheet, character.track)
