"""Changes to food and coin. Neither ever goes below nothing."""

from abc import abstractmethod
from collections.abc import Hashable
from dataclasses import replace
from typing import Annotated, Any, cast

from wayworn.rules.fields import Span, Wire, Word, options_of
from wayworn.rules.food import (
    MOST_FOODS,
    MOST_IN_A_STACK,
    Copper,
    Food,
    FoodKey,
    Need,
    Restores,
    Sum,
)
from wayworn.table.changes.base import Change, Likeness, Pairable, Personal, kind
from wayworn.table.changes.track import TRACK, Recovered, check_playing, check_upright, now_standing
from wayworn.table.state import COIN, PARTY, Owner, Refused, Table, upserted

Amount = Annotated[int, Span(1, MOST_IN_A_STACK)]
# Who gains or loses, a food's key or COIN, and how much.
Goods = tuple[tuple[int, str, int], ...]


class GoodsChange(Pairable):
    @property
    @abstractmethod
    def goods(self) -> Goods: ...

    @property
    def subject(self) -> int:
        return self.people[0] or self.people[-1]

    def apply(self, table: Table) -> Table:
        for owner, good, by in self.goods:
            table = table.with_more(owner, good, by)
        return table

    def taken_back(self, table: Table) -> Table:
        for owner, good, by in reversed(self.goods):
            table = table.with_more(owner, good, -by)
        return table


class Portions(GoodsChange):
    """So many of one food, which pair one by one."""

    food: str
    count: int

    @property
    def units(self) -> int:
        return abs(self.count)

    def told(self, table: Table) -> str:
        return f"{self.units} × {table.called(self.food)}"

    def lessened(self, by: int) -> Change | None:
        left, whole = self.units - by, cast(Any, self)
        return replace(whole, count=left if self.count > 0 else -left) if left > 0 else None


@kind(3, "ate", by="anyone", pairs="in minutes", secret="never", topic="Food")
class Ate(Personal, GoodsChange):
    family = TRACK
    food: Annotated[FoodKey, Wire(2)]
    restores: Annotated[Restores, Wire(3, 0)] = 0
    # Out of the party pack, not their own.
    shared: Annotated[bool, Wire(4, False)] = False
    # Recorded together with a night's sleep.
    at_camp: Annotated[bool, Wire(5, False)] = False

    @property
    def goods(self) -> Goods:
        return ((PARTY if self.shared else self.who, self.food, -1),)

    def apply(self, table: Table) -> Table:
        character = table.character(self.who)
        check_upright(table, character, "cannot eat")
        check_playing(character)
        if character.sheet.away:
            raise Refused(f"{character.name} is away, and eats nothing.")
        food = table.food(self.food)
        if food.is_fuel:
            raise Refused(f"{food.name} is for burning, not for eating.")
        if self.at_camp and food.ration and not self.restores and character.fed.on >= table.today:
            return table
        return fed(super().apply(table), self.who, self.restores, food.meets, table.today)

    def tell(self, before: Table, after: Table) -> str:
        source = " from the party pack" if self.shared else ""
        effect = now_standing(after, self.who) if self.restores else ""
        is_water = any(each.key == self.food and each.use == "water" for each in before.foods)
        meal = f"{'drinks' if is_water else 'eats'} {before.called(self.food)}"
        return f"{before.called(self.who)} {meal}{source}{effect}"

    @property
    def thing(self) -> Hashable:
        """A phone on format 1 picks the night's ration by itself, and need not agree."""
        return Ate, self.at_camp, "" if self.at_camp and not self.restores else self.food

    @property
    def stake(self) -> int:
        return self.restores

    def likeness(self, other: Pairable, by_host: bool) -> Likeness:
        if not isinstance(other, Ate):
            return "points" if self.restores and isinstance(other, Recovered) else ""
        return "same" if other.thing == self.thing else "rival" if other.food == self.food else ""

    def eased(self, points: int) -> Change:
        return replace(self, restores=max(0, self.restores - points))

    def points_alone(self, points: int) -> Change:
        return Recovered(self.who, points)

    def lessened(self, by: int) -> Change | None:
        """A cut of no units leaves the food eaten, and takes away what it restored."""
        return None if by else replace(self, restores=0)


def fed(table: Table, who: int, restores: int, need: Need | None, day: int) -> Table:
    """After a meal, which may meet one of that day's needs."""
    character = table.character(who)
    track = table.rules.eat(character.track, restores, need == "food")
    if not need:
        return table.with_character(who, track=track)
    track = table.rules.drink(track) if need == "water" else track
    return table.with_days(who, need, track, on=max(character.days(need).on, day))


def load_news(before: Table, after: Table, who: int) -> str:
    was, now = before.find(who), after.find(who)
    if not (was and now) or before.is_overburdened(was) == after.is_overburdened(now):
        return ""
    return f"{now.name} is {'now' if after.is_overburdened(now) else 'no longer'} overburdened"


@kind(7, "bought", by="anyone", pairs="in minutes", secret="never", topic="Food")
class Bought(Personal, Portions):
    food: Annotated[FoodKey, Wire(2)]
    count: Annotated[Amount, Wire(3)]
    cost: Annotated[Copper, Wire(4)]
    shared: Annotated[bool, Wire(5, False)] = False

    def apply(self, table: Table) -> Table:
        check_upright(table, table.character(self.who), "cannot go shopping")
        return super().apply(table)

    @property
    def goods(self) -> Goods:
        owner = PARTY if self.shared else self.who
        return (self.who, COIN, -self.cost), (owner, self.food, self.count)

    def tell(self, before: Table, after: Table) -> str:
        goods = self.told(before) + (" for the party" if self.shared else "")
        return f"{before.called(self.who)} buys {goods} at {after.rules.money(self.cost)}"

    @property
    def thing(self) -> Hashable:
        return Bought, self.food, self.shared

    def lessened(self, by: int) -> Change | None:
        left = self.count - by
        return replace(self, count=left, cost=self.cost * left // self.count) if left > 0 else None


@kind(8, "stocked", by="anyone", pairs="in minutes", secret="never", topic="Food")
class Stocked(Portions):
    """Food found or thrown away."""

    owner: Annotated[Owner, Wire(1)]
    food: Annotated[FoodKey, Wire(2)]
    count: Annotated[int, Span(-MOST_IN_A_STACK, MOST_IN_A_STACK), Wire(3)]

    @property
    def people(self) -> tuple[int, ...]:
        return (self.owner,)

    @property
    def goods(self) -> Goods:
        return ((self.owner, self.food, self.count),)

    def tell(self, before: Table, after: Table) -> str:
        verb = "gains" if self.count > 0 else "loses"
        return f"{before.called(self.owner)} {verb} {self.told(before)}"

    @property
    def thing(self) -> Hashable:
        return Stocked, self.food, self.count > 0

    def likeness(self, other: Pairable, by_host: bool) -> Likeness:
        """Two players may each have found one for the party."""
        return "same" if by_host or self.owner != PARTY else "rival"


@kind(37, "burnt", by="the host", pairs="in minutes", secret="never", topic="Upkeep")
class Burnt(Stocked):
    """Fuel for a light. It is the same thing as a player crossing one off."""

    def tell(self, before: Table, after: Table) -> str:
        left = after.amount_of(self.owner, self.food)
        return f"{before.called(self.owner)} has {left or 'none'} left"

    def gist(self, table: Table) -> str:
        return f"{table.called(self.owner)} lights {self.told(table)}"


@kind(9, "gave", by="anyone", pairs="in minutes", secret="never", topic="Food")
class Gave(Portions):
    giver: Annotated[Owner, Wire(1)]
    taker: Annotated[Owner, Wire(2)]
    food: Annotated[FoodKey, Wire(3)]
    count: Annotated[Amount, Wire(4, 1)] = 1

    @property
    def people(self) -> tuple[int, ...]:
        return self.taker, self.giver

    @property
    def goods(self) -> Goods:
        return (self.giver, self.food, -self.count), (self.taker, self.food, self.count)

    def tell(self, before: Table, after: Table) -> str:
        goods = self.told(before)
        if self.giver == PARTY:
            return f"{before.called(self.taker)} takes {goods} from the party pack"
        taker = "the party pack" if self.taker == PARTY else before.called(self.taker)
        return f"{before.called(self.giver)} gives {goods} to {taker}"

    @property
    def thing(self) -> Hashable:
        return Gave, self.giver, self.taker, self.food


@kind(10, "purse changed", by="anyone", pairs="in minutes", secret="never", topic="Food")
class PurseChanged(Personal, GoodsChange):
    copper: Annotated[Sum, Wire(2)]

    @property
    def goods(self) -> Goods:
        return ((self.who, COIN, self.copper),)

    def tell(self, before: Table, after: Table) -> str:
        verb = "gains" if self.copper > 0 else "spends"
        return f"{before.called(self.who)} {verb} {after.rules.money(abs(self.copper))}"

    @property
    def thing(self) -> Hashable:
        return self


@kind(12, "food saved", by="anyone", pairs="never", secret="never", topic="Upkeep")
class FoodSaved(Change):
    people = ()
    food: Annotated[Food, Wire(1)]
    # Of an edit: the fields that it touched, so that it undoes no edit of any other.
    only: Annotated[tuple[Word, ...], Span(0, 20), Wire(2, ())] = ()

    def apply(self, table: Table) -> Table:
        edits = {name: getattr(self.food, name) for name in options_of(Food) if name in self.only}
        food = replace(table.food(self.food.key), **edits) if self.only else self.food
        foods = upserted(table.foods, food, lambda food: food.key)
        if len(foods) > MOST_FOODS:
            raise Refused(f"A table holds at most {MOST_FOODS:,} foods.")
        return replace(table, foods=foods)

    def tell(self, before: Table, after: Table) -> str:
        added = len(after.foods) > len(before.foods)
        return f"{self.food.name} is {'added to' if added else 'changed in'} the pantry"


@kind(13, "food removed", by="the host", pairs="never", secret="never", topic="Upkeep")
class FoodRemoved(Change):
    people = ()
    food: Annotated[FoodKey, Wire(1)]

    def apply(self, table: Table) -> Table:
        return table.without_food(self.food)

    def tell(self, before: Table, after: Table) -> str:
        return f"{before.called(self.food)} is taken out of the pantry"
