"""A table as it stands. It is only ever made by folding changes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar

from wayworn.errors import WaywornError
from wayworn.rules.clock import HOUR
from wayworn.rules.food import MOST_FOODS, Copper, Food, Pack
from wayworn.rules.options import END_OF_TIME, Ask, Count, Name, Span
from wayworn.rules.pot import Ingredient
from wayworn.rules.sheet import Sheet
from wayworn.rules.stew import Member
from wayworn.rules.system import BaseTrack, System

MOST_CHARACTERS = 200
MOST_INGREDIENTS = 40
LAST_CHARACTER_ID = 2**31 - 1
# The owner of the shared pack.
PARTY = 0

CharacterId = Annotated[int, Span(1, LAST_CHARACTER_ID)]
Owner = Annotated[int, Span(PARTY, LAST_CHARACTER_ID)]
Item = TypeVar("Item")


class Refused(WaywornError):
    """A change does not apply to the table as it stands."""


@dataclass(frozen=True)
class Character:
    id: CharacterId
    sheet: Sheet
    track: BaseTrack
    pack: Pack = ()
    purse: Copper = 0

    @property
    def name(self) -> str:
        return self.sheet.name


@dataclass(frozen=True)
class Pot:
    ingredients: Annotated[tuple[Ingredient, ...], Span(0, MOST_INGREDIENTS)] = ()
    turns_since_throw: Count = 0
    hit_lately: Annotated[tuple[CharacterId, ...], Span(0, MOST_CHARACTERS)] = ()

    @property
    def next_id(self) -> int:
        return 1 + max((item.id for item in self.ingredients), default=0)


@dataclass(frozen=True)
class Table:
    name: Annotated[Name, Ask("Table name")]
    rules: System[BaseTrack]
    clock: Annotated[int, Span(0, END_OF_TIME)] = 8 * HOUR
    characters: Annotated[tuple[Character, ...], Span(0, MOST_CHARACTERS)] = ()
    foods: Annotated[tuple[Food, ...], Span(0, MOST_FOODS)] = ()
    party_pack: Pack = ()
    # The pot and the notes are the GM's alone.
    pot: Pot = Pot()
    notes: Annotated[str, Span(0, 10_000, multiline=True), Ask("GM's notes")] = ""

    def find(self, who: int | None) -> Character | None:
        for character in self.characters:
            if character.id == who:
                return character
        return None

    def character(self, who: int) -> Character:
        if character := self.find(who):
            return character
        raise Refused("That character is not at this table.")

    def food(self, key: str) -> Food:
        for food in self.foods:
            if food.key == key:
                return food
        raise Refused(f"This table has no food called {key}.")

    def name_of(self, owner: int) -> str:
        return "The party pack" if owner == PARTY else self.character(owner).name

    def pack_of(self, owner: int) -> Pack:
        return self.party_pack if owner == PARTY else self.character(owner).pack

    def standing(self, who: int) -> str:
        character = self.character(who)
        return self.rules.standing(character.sheet, character.track)

    @property
    def roster(self) -> tuple[Character, ...]:
        return tuple(each for each in self.characters if not each.sheet.retired)

    @property
    def present(self) -> tuple[Character, ...]:
        """Here, and alive."""
        final = self.rules.fall_is_final
        return tuple(
            each
            for each in self.characters
            if each.sheet.present and not (final and self.rules.is_down(each.track))
        )

    @property
    def upright(self) -> tuple[Character, ...]:
        """Here, and conscious."""
        return tuple(each for each in self.present if not self.rules.is_down(each.track))

    @property
    def stew_party(self) -> tuple[Member, ...]:
        """Those whom the stew can tire."""
        if not self.rules.stew_tires:
            return ()
        return tuple(
            Member(
                each.id,
                each.name,
                each.sheet.overburdened,
                each.sheet.heavy_armour,
                each.sheet.sentry,
                self.rules.room(each.sheet, each.track),
                self.rules.stew_spreads and each.id in self.pot.hit_lately,
            )
            for each in self.upright
        )

    @property
    def turns_to_throw(self) -> int:
        """Zero or less when a throw is due."""
        return self.rules.throw_every - self.pot.turns_since_throw

    def with_character(self, who: int, **fields: Any) -> "Table":
        changed = replace(self.character(who), **fields)
        characters = tuple(changed if each.id == who else each for each in self.characters)
        return replace(self, characters=characters)

    def with_pack(self, owner: int, pack: Pack) -> "Table":
        if owner == PARTY:
            return replace(self, party_pack=pack)
        return self.with_character(owner, pack=pack)

    def with_pot(self, **fields: Any) -> "Table":
        return replace(self, pot=replace(self.pot, **fields))

    def check_character(self, character: Character) -> None:
        """Refuse a character from outside who does not fit this table."""
        if type(character.track) is not type(self.rules.fresh(0)):
            raise Refused(f"{character.name} does not play by the {self.rules.title} rules.")
        self.check_pack(character.pack)

    def check_pack(self, pack: Pack) -> None:
        _check_unique((self.food(stack.food).key for stack in pack), "stacks in one pack")

    def check(self) -> None:
        """Refuse a table from outside whose parts do not fit together."""
        _check_unique((each.id for each in self.characters), "characters")
        _check_unique((each.key for each in self.foods), "foods")
        _check_unique((each.id for each in self.pot.ingredients), "things in the pot")
        self.check_pack(self.party_pack)
        for character in self.characters:
            self.check_character(character)


def _check_unique(keys: Iterable[object], things: str) -> None:
    found = list(keys)
    if len(set(found)) < len(found):
        raise Refused(f"Two {things} have the same id.")


def upserted(
    items: tuple[Item, ...], item: Item, key: Callable[[Item], object]
) -> tuple[Item, ...]:
    """The item in place of the one with its key, or else at the end."""
    if any(key(each) == key(item) for each in items):
        return tuple(item if key(each) == key(item) else each for each in items)
    return (*items, item)
