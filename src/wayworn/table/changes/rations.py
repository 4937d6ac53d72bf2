"""The ration and the water that each day costs. Charging a day twice does nothing."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Annotated

from wayworn.rules.fields import Wire
from wayworn.rules.food import Day, FoodKey, Need
from wayworn.rules.words import counted, listed
from wayworn.table.changes.base import Personal, kind
from wayworn.table.changes.supplies import fed
from wayworn.table.changes.track import Rested, by_standing
from wayworn.table.state import Table

NEED_WORDS: dict[Need, str] = {"food": "ration", "water": "water"}
# More would fill the screen, and each one's row says so too.
MOST_NAMED = 10


def within_reach(table: Table, who: int) -> list[str]:
    """The foods in each pack that a character can draw on, cheapest first in each."""
    packs = ([table.food(e.food) for e in table.pack_of(owner)] for owner in table.stores(who))
    foods = (food for pack in packs for food in sorted(pack, key=lambda food: food.price))
    return list(dict.fromkeys(food.key for food in foods))


def ration_for(
    table: Table, who: int, wanted: str | None = None, need: Need = "food"
) -> str | None:
    """The key of what they would have, if there is any to be had."""
    keys = [key for key in within_reach(table, who) if table.food(key).meets == need]
    return wanted if wanted in keys else next(iter(keys), None)


def has_needs(table: Table, who: int) -> bool:
    character = table.character(who)
    sheet = character.sheet
    grazes = sheet.is_beast and not sheet.needs_feed
    return sheet.present and not (grazes or table.rules.is_down(character.track))


def owes(table: Table, who: int, day: int, need: Need = "food") -> bool:
    is_open = has_needs(table, who) and not table.character(who).days(need).covers(day)
    return is_open and need in table.rules.needs


class DaysFare(Personal):
    day: int
    need: Need

    def is_owed(self, table: Table) -> bool:
        return owes(table, self.who, self.day, self.need)

    def eaten(self, table: Table, wanted: str | None = None) -> Table:
        if not (key := ration_for(table, self.who, wanted, self.need)):
            return self.unfed(table)
        owner = next(owner for owner in table.stores(self.who) if table.amount_of(owner, key))
        return fed(table.with_more(owner, key, -1), self.who, 0, self.need, self.day)

    def unfed(self, table: Table) -> Table:
        character, rules = table.character(self.who), table.rules
        suffer = rules.go_without if self.need == "food" else rules.go_thirsty
        track = suffer(character.sheet, character.track)
        return table.with_days(self.who, self.need, track, without=self.day)

    def food_between(self, before: Table, after: Table) -> str | None:
        """The key of what was had, if it came out of a pack."""
        owners = (o for o in before.stores(self.who) if before.pack_of(o) is not after.pack_of(o))
        stacks = ((owner, each) for owner in owners for each in before.pack_of(owner))
        gone = (s.food for owner, s in stacks if after.amount_of(owner, s.food) < s.count)
        return next((key for key in gone if before.food(key).meets == self.need), None)

    def is_hunger(self, before: Table, after: Table) -> bool:
        was, now = (each.character(self.who).days(self.need) for each in (before, after))
        return now.without > was.without

    def tell(self, before: Table, after: Table) -> str:
        return ". ".join(chain(*tell_fare([(self, before, after)])))

    def gist(self, table: Table) -> str:
        return f"{table.called(self.who)}'s daily {NEED_WORDS[self.need]}"


@kind(27, "rationed", by="the host", pairs="never", secret="never", topic="Food")
class Rationed(DaysFare):
    """Whoever is still unfed eats a ration, which restores nothing."""

    day: Annotated[Day, Wire(2)]
    # A ration that was chosen over the cheapest.
    food: Annotated[FoodKey | None, Wire(3, None)] = None
    # By an inn or a host, and not out of a pack.
    provided: Annotated[bool, Wire(4, False)] = False
    need: Annotated[Need, Wire(5, "food")] = "food"

    def apply(self, table: Table) -> Table:
        if not self.is_owed(table):
            return table
        if self.provided or (self.need == "water" and table.pot.place.has_water):
            return fed(table, self.who, 0, self.need, self.day)
        return self.eaten(table, self.food)


@kind(26, "went without", by="the host", pairs="never", secret="never", topic="Food")
class WentWithout(DaysFare):
    """A day with no ration. A phone may later show that there was one after all."""

    day: Annotated[Day, Wire(3)]
    relents: Annotated[bool, Wire(2, False)] = False
    need: Annotated[Need, Wire(4, "food")] = "food"

    def apply(self, table: Table) -> Table:
        if not self.is_owed(table):
            return table
        return self.eaten(table) if self.relents else self.unfed(table)

    def could_eat(self, table: Table) -> bool:
        return self.is_owed(table) and ration_for(table, self.who, need=self.need) is not None


@kind(28, "rested alone", by="anyone", pairs="in an hour", secret="never", topic="Rest")
class RestedAlone(Rested):
    """A phone's night and its ration, as one, so that neither counts if the GM has that night."""

    is_alone = True

    def _fare(self, table: Table) -> list[Rationed]:
        return [Rationed(self.who, table.today, need=need) for need in table.rules.needs]

    def apply(self, table: Table) -> Table:
        for fare in self._fare(table):
            table = fare.apply(table)
        return super().apply(table).with_character(self.who, slept_alone=table.clock)

    def tell(self, before: Table, after: Table) -> str:
        told = *(e.tell(before, after) for e in self._fare(before)), super().tell(before, after)
        return ". ".join(filter(None, told))

    def gist(self, table: Table) -> str:
        return Rested(self.who, self.rest).gist(table)


def tell_fare(days: Sequence[tuple[DaysFare, Table, Table]]) -> tuple[list[str], list[str]]:
    """Any number of days, each with the table before and after it: who went without, who ate."""
    first, last, short = days[0][1], days[-1][2], dict[int, str]()
    news, routine = [], []
    for need, word in NEED_WORDS.items():
        these = [day for day in days if day[0].need == need]
        meals = [(e.who, key) for e, *tables in these if (key := e.food_between(*tables))]
        if len(meals) == 1 and need == "food":
            routine.append(f"{last.called(meals[0][0])} eats {last.called(meals[0][1])}")
        elif meals:
            days_of_water = f"{counted(len(meals), 'day')} of water drunk"
            routine.append(f"{len(meals):,} rations eaten" if need == "food" else days_of_water)
        if unfed := Counter(each.who for each, *tables in these if each.is_hunger(*tables)):
            names = [last.called(who) + f" ({n} days)" * (n > 1) for who, n in unfed.items()]
            if len(names) > MOST_NAMED + 1:
                names[MOST_NAMED:] = [counted(len(names) - MOST_NAMED, "other")]
            news.append(f"No {word} for {listed(names)}")
            short = dict.fromkeys(unfed, "Hunger" if need == "food" else "Thirst") | short
    for cause in () if last.hides_tracks else dict.fromkeys(short.values()):
        if worse := [w for w in short if short[w] == cause and _room(last, w) < _room(first, w)]:
            news.append(f"{cause} brings {by_standing(last, worse, ' to')}")
    return news, routine


def _room(table: Table, who: int) -> int:
    character = table.character(who)
    return table.rules.room(character.sheet, character.track)
