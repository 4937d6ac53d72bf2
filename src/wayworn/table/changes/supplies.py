"""Changes to food and coin. Neither ever goes below nothing."""

from dataclasses import dataclass, replace
from typing import Annotated

from wayworn.rules.food import (
    MOST_COPPER,
    MOST_FOODS,
    MOST_IN_A_STACK,
    Copper,
    Food,
    FoodKey,
    Restores,
    count_of,
    with_count,
)
from wayworn.rules.options import Span
from wayworn.rules.words import coins, listed
from wayworn.table.changes.base import Change
from wayworn.table.changes.track import check_alive, now_standing
from wayworn.table.state import PARTY, CharacterId, Owner, Refused, Table, upserted

Amount = Annotated[int, Span(1, MOST_IN_A_STACK)]


def restocked(table: Table, owner: int, key: str, by: int) -> Table:
    name, pack = table.food(key).name, table.pack_of(owner)
    held = count_of(pack, key)
    if held + by < 0:
        left = f"only {held}" if held else "no"
        raise Refused(f"{table.name_of(owner)} has {left} {name} left.")
    if held + by > MOST_IN_A_STACK:
        raise Refused(f"A pack holds at most {MOST_IN_A_STACK:,} of one food.")
    return table.with_pack(owner, with_count(pack, key, held + by))


def paid(table: Table, who: int, by: int) -> Table:
    character = table.character(who)
    if character.purse + by < 0:
        raise Refused(f"{character.name} has {coins(character.purse)}, and needs {coins(-by)}.")
    if character.purse + by > MOST_COPPER:
        raise Refused(f"A purse holds at most {coins(MOST_COPPER)}.")
    return table.with_character(who, purse=character.purse + by)


def portion(table: Table, key: str, count: int) -> str:
    return f"{count} × {table.food(key).name}"


@dataclass(frozen=True)
class Ate(Change):
    players_may = True
    who: CharacterId
    food: FoodKey
    restores: Restores = 0
    # Out of the party pack, not their own.
    shared: bool = False

    def apply(self, table: Table) -> Table:
        character = table.character(self.who)
        check_alive(table, character, "cannot eat")
        if not character.sheet.present:
            raise Refused(f"{character.name} is away, and eats nothing.")
        table = restocked(table, PARTY if self.shared else self.who, self.food, -1)
        track = table.rules.eat(character.track, self.restores, table.food(self.food).ration)
        return table.with_character(self.who, track=track)

    def tell(self, before: Table, after: Table) -> str:
        source = " from the party pack" if self.shared else ""
        effect = now_standing(after, self.who) if self.restores else ""
        return f"{before.name_of(self.who)} has {before.food(self.food).name}{source}{effect}"


@dataclass(frozen=True)
class Bought(Change):
    players_may = True
    who: CharacterId
    food: FoodKey
    count: Amount
    cost: Copper
    shared: bool = False

    def apply(self, table: Table) -> Table:
        table = paid(table, self.who, -self.cost)
        return restocked(table, PARTY if self.shared else self.who, self.food, self.count)

    def tell(self, before: Table, after: Table) -> str:
        goods = portion(before, self.food, self.count) + (" for the party" if self.shared else "")
        return f"{before.name_of(self.who)} buys {goods} at {coins(self.cost)}"


@dataclass(frozen=True)
class Stocked(Change):
    """Food found or thrown away."""

    players_may = True
    owner: Owner
    food: FoodKey
    count: Annotated[int, Span(-MOST_IN_A_STACK, MOST_IN_A_STACK)]

    def apply(self, table: Table) -> Table:
        return restocked(table, self.owner, self.food, self.count)

    def tell(self, before: Table, after: Table) -> str:
        verb = "gains" if self.count > 0 else "loses"
        return f"{before.name_of(self.owner)} {verb} {portion(before, self.food, abs(self.count))}"


@dataclass(frozen=True)
class Gave(Change):
    players_may = True
    giver: Owner
    taker: Owner
    food: FoodKey
    count: Amount = 1

    def apply(self, table: Table) -> Table:
        table = restocked(table, self.giver, self.food, -self.count)
        return restocked(table, self.taker, self.food, self.count)

    def tell(self, before: Table, after: Table) -> str:
        goods = portion(before, self.food, self.count)
        if self.giver == PARTY:
            return f"{before.name_of(self.taker)} takes {goods} from the party pack"
        taker = "the party pack" if self.taker == PARTY else before.name_of(self.taker)
        return f"{before.name_of(self.giver)} gives {goods} to {taker}"


@dataclass(frozen=True)
class PurseChanged(Change):
    players_may = True
    who: CharacterId
    copper: Annotated[int, Span(-MOST_COPPER, MOST_COPPER)]

    def apply(self, table: Table) -> Table:
        return paid(table, self.who, self.copper)

    def tell(self, before: Table, after: Table) -> str:
        verb = "gains" if self.copper > 0 else "spends"
        return f"{before.name_of(self.who)} {verb} {coins(abs(self.copper))}"


@dataclass(frozen=True)
class FoodSaved(Change):
    players_may = True
    food: Food

    def apply(self, table: Table) -> Table:
        foods = upserted(table.foods, self.food, lambda food: food.key)
        if len(foods) > MOST_FOODS:
            raise Refused(f"A table holds at most {MOST_FOODS:,} foods.")
        return replace(table, foods=foods)

    def tell(self, before: Table, after: Table) -> str:
        added = len(after.foods) > len(before.foods)
        return f"{self.food.name} is {'added to' if added else 'changed in'} the pantry"


@dataclass(frozen=True)
class FoodRemoved(Change):
    food: FoodKey

    def apply(self, table: Table) -> Table:
        gone = table.food(self.food)
        owners = (PARTY, *(character.id for character in table.characters))
        if held := [table.name_of(o) for o in owners if count_of(table.pack_of(o), self.food)]:
            raise Refused(f"{gone.name} is still carried by: {listed(held)}.")
        return replace(table, foods=tuple(food for food in table.foods if food is not gone))

    def tell(self, before: Table, after: Table) -> str:
        return f"{before.food(self.food).name} is taken out of the pantry"
