"""Changes to the clock and the pot, which only the host keeps."""

from dataclasses import dataclass, replace
from typing import Annotated

from wayworn.rules.clock import DAY, HOUR, TURN
from wayworn.rules.options import END_OF_TIME, Count, Faces, Span
from wayworn.rules.pot import Ingredient
from wayworn.rules.words import day_and_time, duration
from wayworn.table.changes.base import Change
from wayworn.table.state import (
    MOST_CHARACTERS,
    MOST_INGREDIENTS,
    CharacterId,
    Refused,
    Table,
    upserted,
)

ENDINGS = {
    "hardship": "is over",
    "light": "goes out",
    "spell": "ends",
    "own": "leaves the pot",
}


def tell_ending(ingredient: Ingredient) -> str:
    return f"{ingredient.name} {ENDINGS[ingredient.kind]}"


@dataclass(frozen=True)
class ClockMoved(Change):
    minutes: Annotated[int, Span(-366 * DAY, 366 * DAY)] = TURN

    def apply(self, table: Table) -> Table:
        now = table.clock + self.minutes
        if not 0 <= now <= END_OF_TIME:
            raise Refused("The clock cannot go there: it starts at midnight on day 1.")
        characters = []
        for each in table.characters:
            track = table.rules.pass_time(each.sheet, each.track, self.minutes, now)
            characters.append(each if track is each.track else replace(each, track=track))
        # A jump of over an hour is travel or sleep, not dungeon turns, and starts the count again.
        turns = table.pot.turns_since_throw + now // TURN - table.clock // TURN
        pot = replace(
            table.pot,
            turns_since_throw=min(turns, 999) if 0 <= self.minutes <= HOUR else 0,
            ingredients=tuple(
                item for item in table.pot.ingredients if item.ends_at is None or item.ends_at > now
            ),
        )
        return replace(table, clock=now, characters=tuple(characters), pot=pot)

    def tell(self, before: Table, after: Table) -> str:
        if self.minutes < 0:
            return f"The clock goes back to {day_and_time(after.clock)}"
        said = ["A turn passes" if self.minutes == TURN else f"{duration(self.minutes)} later"]
        said += [tell_ending(i) for i in before.pot.ingredients if i not in after.pot.ingredients]
        said += [
            f"{was.name} wakes"
            for was, now in zip(before.characters, after.characters, strict=True)
            if after.rules.is_down(was.track) and not after.rules.is_down(now.track)
        ]
        return ". ".join(said)


@dataclass(frozen=True)
class Thrown(Change):
    """The faces of a throw. What came of them follows as changes of their own."""

    faces: Faces
    extra: bool = False
    hit: Annotated[tuple[CharacterId, ...], Span(0, MOST_CHARACTERS)] = ()

    def apply(self, table: Table) -> Table:
        party = {member.id for member in table.stew_party} if table.rules.stew_spreads else set()
        before = party & set(table.pot.hit_lately)
        lately = before | (party & set(self.hit))
        # Once everyone has been hit a new round starts, with any who were hit again.
        lately = before & set(self.hit) if lately == party else lately
        turns = table.pot.turns_since_throw if self.extra else 0
        return table.with_pot(turns_since_throw=turns, hit_lately=tuple(sorted(lately)))

    def tell(self, before: Table, after: Table) -> str:
        if self.hit:
            return ""
        return "The stew tires nobody" if before.stew_party else "The stew is thrown"


@dataclass(frozen=True)
class PotPut(Change):
    ingredient: Ingredient

    def apply(self, table: Table) -> Table:
        ingredients = upserted(table.pot.ingredients, self.ingredient, lambda item: item.id)
        if len(ingredients) > MOST_INGREDIENTS:
            raise Refused(f"The pot holds at most {MOST_INGREDIENTS} things.")
        return table.with_pot(ingredients=ingredients)

    def tell(self, before: Table, after: Table) -> str:
        item = self.ingredient
        if item.kind == "light":
            return f"{item.name} {'gutters' if item.guttering else 'is lit'}"
        added = len(after.pot.ingredients) > len(before.pot.ingredients)
        return f"{item.name} {'goes into' if added else 'changes in'} the pot"


@dataclass(frozen=True)
class PotTaken(Change):
    id: Count

    def apply(self, table: Table) -> Table:
        left = tuple(item for item in table.pot.ingredients if item.id != self.id)
        if len(left) == len(table.pot.ingredients):
            raise Refused("That is no longer in the pot.")
        return table.with_pot(ingredients=left)

    def tell(self, before: Table, after: Table) -> str:
        return tell_ending(next(item for item in before.pot.ingredients if item.id == self.id))
