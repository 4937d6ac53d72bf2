"""A table as it stands. It is only ever made by folding changes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, compress, repeat
from operator import is_not
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from wayworn.errors import WaywornError
from wayworn.rules.clock import DAY, END_OF_TIME, HOUR, TURN
from wayworn.rules.fields import Ask, Count, Line, Name, Sort, Span, Wire
from wayworn.rules.food import (
    MOST_COPPER,
    MOST_FOODS,
    Copper,
    Fed,
    Food,
    Need,
    Pack,
    count_of,
    with_count,
)
from wayworn.rules.lists import MOST_LISTS, NamedList, RollList, parse
from wayworn.rules.places import MOST_PLACES, Place
from wayworn.rules.pot import Ingredients, numbered
from wayworn.rules.readings import NO_ENCOUNTER, Reading
from wayworn.rules.rest import SHIFTS, March, Shelter
from wayworn.rules.sheet import Sheet
from wayworn.rules.stew import Member
from wayworn.rules.system import BaseTrack, Rules, Secretive
from wayworn.rules.words import listed

MOST_CHARACTERS = 200
LAST_CHARACTER_ID = 2**31 - 1
# The owner of the shared pack.
PARTY = 0
# Stands where a food's key might, for the purse.
COIN = ""

CharacterId = Annotated[int, Span(1, LAST_CHARACTER_ID), Sort("character")]
Owner = Annotated[int, Span(PARTY, LAST_CHARACTER_ID), Sort("character")]
Characters = Annotated[tuple[CharacterId, ...], Span(0, MOST_CHARACTERS)]
Places = Annotated[tuple[Place, ...], Span(0, MOST_PLACES + 1)]
Lists = Annotated[tuple[NamedList, ...], Span(0, MOST_LISTS)]
# Who stands each watch of the night.
Rota = Annotated[tuple[Characters, ...], Span(SHIFTS, SHIFTS)]
NO_WATCH: Rota = ((),) * SHIFTS
Foods = Annotated[tuple[Food, ...], Span(0, MOST_FOODS)]
Clock = Annotated[int, Span(0, END_OF_TIME)]
Notes = Annotated[str, Span(0, 10_000, multiline=True)]
Item = TypeVar("Item")
Named = TypeVar("Named", Place, NamedList)


class Refused(WaywornError):
    """A change does not apply to the table as it stands."""


@dataclass(frozen=True)
class Character:
    id: Annotated[CharacterId, Wire(1)]
    sheet: Annotated[Sheet, Wire(2)]
    track: Annotated[BaseTrack, Wire(3)]
    pack: Annotated[Pack, Wire(4, ())] = ()
    purse: Annotated[Copper, Wire(5, 0)] = 0
    fed: Annotated[Fed, Wire(6, Fed())] = Fed()
    watered: Annotated[Fed, Wire(7, Fed())] = Fed()
    # The clock when their phone last recorded a night that the GM had not.
    slept_alone: Annotated[Clock | None, Wire(8, None)] = None

    @property
    def name(self) -> str:
        return self.sheet.name

    def days(self, need: Need) -> Fed:
        return self.fed if need == "food" else self.watered


@dataclass(frozen=True)
class Pot:
    ingredients: Annotated[Ingredients, Wire(1, ())] = ()
    turns_since_throw: Annotated[Count, Wire(2, 0)] = 0
    hit_lately: Annotated[Characters, Wire(3, ())] = ()
    # Where the party is, and the turns that it has spent there since a jump of the clock.
    place: Annotated[Place, Wire(4, Place())] = Place()
    turn: Annotated[Count, Wire(5, 0)] = 0
    dark: Annotated[bool, Wire(6, False)] = False
    # Who last held a light.
    bearer: Annotated[Owner, Wire(7, 0)] = 0
    # The encounter that is being played out, until the clock moves.
    met: Annotated[Reading, Wire(8, NO_ENCOUNTER)] = NO_ENCOUNTER

    @property
    def has_light(self) -> bool:
        return any(item.kind == "light" for item in self.ingredients)

    @property
    def next_id(self) -> int:
        return 1 + max((item.id for item in self.ingredients), default=0)


@dataclass(frozen=True)
class Order:
    """One of the GM's choices for one camper."""

    who: Annotated[CharacterId, Wire(1)]
    about: Annotated[Literal["shelters", "rations", "treats"], Wire(2)]
    choice: Annotated[str, Span(0, 180), Wire(3)]


@dataclass(frozen=True)
class Alarm:
    """An encounter in the night, until the GM says whether it breaks the camp."""

    watch: Annotated[int, Span(0, SHIFTS - 1), Wire(1)]
    met: Annotated[Reading, Wire(2)]
    # How the watchers' rolls went.
    noticed: Annotated[Line, Wire(3)]
    # How long the camp was to be.
    minutes: Annotated[int, Span(1, DAY), Wire(4)]
    orders: Annotated[tuple[Order, ...], Span(0, 3 * MOST_CHARACTERS), Wire(5)]


@dataclass(frozen=True)
class Camp:
    """What is remembered from one night to the next."""

    rota: Annotated[Rota, Wire(1, NO_WATCH)] = NO_WATCH
    shelter: Annotated[Shelter, Wire(2, "fire")] = "fire"
    alarm: Annotated[Alarm | None, Wire(3, None)] = None


class _Index(NamedTuple):
    seats: dict[int | None, int]
    common_packs: tuple[int, ...]


@dataclass(frozen=True)
class Table:
    name: Annotated[Name, Wire(7), Ask("Table name")]
    rules: Annotated[Rules, Wire(8)]
    clock: Annotated[Clock, Wire(1, 480)] = 8 * HOUR
    characters: Annotated[tuple[Character, ...], Span(0, MOST_CHARACTERS), Wire(3, ())] = ()
    foods: Annotated[Foods, Wire(2, ())] = ()
    party_pack: Annotated[Pack, Wire(4, ())] = ()
    # From here on, all is the GM's alone.
    pot: Annotated[Pot, Wire(6)] = Pot()
    notes: Annotated[Notes, Wire(5, ""), Ask("GM's notes")] = ""
    # The places where the party is not. Both are kept in order of name.
    places: Annotated[Places, Wire(9, ())] = ()
    lists: Annotated[Lists, Wire(10, ())] = ()
    camp: Annotated[Camp, Wire(11, Camp())] = Camp()
    march: Annotated[March, Wire(12, March())] = March()

    @cached_property
    def _index(self) -> _Index:
        seats: dict[int | None, int] = {each.id: seat for seat, each in enumerate(self.characters)}
        beasts = (e.id for e in self.characters if e.sheet.is_beast and e.sheet.present)
        return _Index(seats, (PARTY, *beasts))

    def seated_as(self, other: "Table") -> "Table":
        """Spares a new table with the same sheets, in the same order, the making of an index."""
        return _with(self, {"_index": other._index})

    def find(self, who: int | None) -> Character | None:
        seat = self._index.seats.get(who)
        return None if seat is None else self.characters[seat]

    def changed_since(self, earlier: "Table") -> Iterator[Character]:
        """Those who are not the very same as in that table."""
        were = chain(earlier.characters, repeat(None))
        return compress(self.characters, map(is_not, self.characters, were))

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

    def called(self, who_or_food: int | str) -> str:
        """A name for telling a change, even if what it names is not at this table."""
        try:
            is_food = isinstance(who_or_food, str)
            return self.food(str(who_or_food)).name if is_food else self.name_of(int(who_or_food))
        except Refused:
            return who_or_food.capitalize() if isinstance(who_or_food, str) else "A newcomer"

    def pack_of(self, owner: int) -> Pack:
        return self.party_pack if owner == PARTY else self.character(owner).pack

    def stores(self, who: int) -> tuple[int, ...]:
        """Whose packs a character can draw on: their own, the party's, and its beasts'."""
        return tuple(dict.fromkeys((who, *self._index.common_packs)))

    def weight(self, owner: int) -> float:
        return sum(self.food(stack.food).weight * stack.count for stack in self.pack_of(owner))

    def carried(self, character: Character) -> float:
        return round(self.weight(character.id) + character.sheet.gear + character.sheet.treasure, 2)

    def share_of_capacity(self, character: Character) -> float:
        return character.sheet.capacity and self.carried(character) / character.sheet.capacity

    def is_overburdened(self, character: Character) -> bool:
        sheet = character.sheet
        return self.carried(character) > sheet.capacity if sheet.capacity else sheet.overburdened

    def standing(self, who: int) -> str:
        character = self.character(who)
        return self.rules.standing(character.sheet, character.track)

    @property
    def today(self) -> int:
        return self.rules.day_of(self.clock)

    @property
    def hides_tracks(self) -> bool:
        """Sentences are read aloud, so at such a table none tells a standing, even to the GM."""
        return isinstance(self.rules, Secretive) and self.rules.secret

    @property
    def roster(self) -> tuple[Character, ...]:
        return tuple(each for each in self.characters if not each.sheet.retired)

    @property
    def present(self) -> tuple[Character, ...]:
        """Here, and alive."""
        final = self.rules.fall_is_final
        here = (each for each in self.characters if each.sheet.present)
        return tuple(each for each in here if not (final and self.rules.is_down(each.track)))

    @property
    def upright(self) -> tuple[Character, ...]:
        return tuple(filter(self.can_act, self.characters))

    def can_act(self, character: Character) -> bool:
        """Here, conscious, and no beast: one who rolls and keeps watch."""
        sheet = character.sheet
        return sheet.present and not (sheet.is_beast or self.rules.is_down(character.track))

    @cached_property
    def stew_party(self) -> tuple[Member, ...]:
        """Those whom the stew can tire."""
        lately = self.pot.hit_lately if self.rules.stew_spreads else ()

        def member(each: Character) -> Member:
            flags = self.is_overburdened(each), each.sheet.heavy_armour, each.sheet.sentry
            room, share = self.rules.room(each.sheet, each.track), self.share_of_capacity(each)
            return Member(each.id, each.name, *flags, room, each.id in lately, share)

        return tuple(map(member, self.upright)) if self.rules.stew_tires else ()

    @property
    def here(self) -> Place:
        """The party's place, as it would be parked."""
        pot = self.pot
        own = numbered(item for item in pot.ingredients if not item.burns)
        since = pot.turns_since_throw
        return replace(pot.place, ingredients=own, turns_since_throw=since, turn=pot.turn)

    @property
    def all_places(self) -> Places:
        return by_name((self.here, *self.places))

    @property
    def prepared(self) -> Places:
        """The places that the GM has made something of, without their counts of turns."""
        places = (replace(each, turns_since_throw=0, turn=0) for each in self.all_places)
        return tuple(each for each in places if each != Place())

    def place(self, name: str) -> Place:
        if place := named(self.all_places, name):
            return place
        raise Refused(f"This table has no place called {name}.")

    def roll_list(self, name: str) -> RollList | None:
        """None for a list that is gone, or was spoilt in an edited file."""
        with suppress(WaywornError):
            return parse(found.text) if name and (found := named(self.lists, name)) else None
        return None

    @property
    def is_lit(self) -> bool:
        """Without any light of the party's own."""
        place = self.pot.place
        return place.lit or (place.outdoors and not self.rules.is_night(self.clock))

    @property
    def encounter_on(self) -> int:
        place = self.pot.place
        if place.by_night and self.rules.is_night(self.clock):
            return place.by_night
        return self.rules.encounter_on if place.by_day is None else place.by_day

    @property
    def throw_every(self) -> int:
        return self.pot.place.throw_every or self.rules.throw_every

    @property
    def turns_to_throw(self) -> int:
        """Zero or less when a throw is due."""
        return self.throw_every - self.pot.turns_since_throw

    def turns_after(self, minutes: int) -> int:
        """The turns since the last throw, once so many minutes have passed."""
        return self.pot.turns_since_throw + (self.clock + minutes) // TURN - self.clock // TURN

    def with_character(self, who: int, **fields: Any) -> "Table":
        changed, seat = _with(self.character(who), fields), self._index.seats[who]
        seated = list(self.characters)
        seated[seat] = changed
        characters = tuple(seated)
        if "sheet" in fields:
            return replace(self, characters=characters)
        return _with(self, {"characters": characters})

    def with_parts(self, **parts: Any) -> "Table":
        """Any but the characters."""
        return _with(self, parts)

    def with_days(self, who: int, need: Need, track: BaseTrack, **days: int) -> "Table":
        field, was = "fed" if need == "food" else "watered", self.character(who).days(need)
        return self.with_character(who, track=track, **{field: replace(was, **days)})

    def amount_of(self, owner: int, good: str) -> int:
        return self.character(owner).purse if good == COIN else count_of(self.pack_of(owner), good)

    def with_more(self, owner: int, good: str, by: int) -> "Table":
        """More or less of a food, or of coin. Neither ever goes below nothing."""
        food = None if good == COIN else self.food(good)
        name, held = self.name_of(owner), self.amount_of(owner, good)
        if not food:
            coins = self.rules.money
            if held + by < 0:
                raise Refused(f"{name} has {coins(held)}, and needs {coins(-by)}.")
            if held + by > MOST_COPPER:
                raise Refused(f"A purse holds at most {coins(MOST_COPPER)}.")
            return self.with_character(owner, purse=held + by)
        if held + by < 0:
            raise Refused(f"{name} has {f'only {held}' if held else 'no'} {food.name} left.")
        pack = with_count(self.pack_of(owner), good, held + by)
        return self.with_character(owner, pack=pack) if owner else self.with_parts(party_pack=pack)

    def without_food(self, key: str) -> "Table":
        gone, owners = self.food(key), (PARTY, *(each.id for each in self.characters))
        if held := [self.name_of(owner) for owner in owners if self.amount_of(owner, key)]:
            raise Refused(f"{gone.name} is still carried by: {listed(held)}.")
        return replace(self, foods=tuple(food for food in self.foods if food is not gone))

    def with_pot(self, **fields: Any) -> "Table":
        return self.with_parts(pot=_with(self.pot, fields))

    def with_ingredients(self, ingredients: Ingredients) -> "Table":
        """Darkness falls when the last light goes, and lifts with any light."""
        pot = replace(self.pot, ingredients=ingredients)
        dark = (self.pot.dark or self.pot.has_light) and not (pot.has_light or self.is_lit)
        return replace(self, pot=replace(pot, dark=dark))

    def no_later_than(self, before: "Table") -> "Table":
        """A shorter wait between throws makes one due, but no later than it was."""
        most = self.throw_every + max(0, -before.turns_to_throw)
        return self.with_pot(turns_since_throw=min(self.pot.turns_since_throw, most))

    def check_game(self, character: Character) -> None:
        parts = type(character.sheet), type(character.track)
        if parts != (self.rules.sheet_type, type(self.rules.fresh(0))):
            raise Refused(f"{character.name} does not play by the {self.rules.title} rules.")

    def check_pack(self, pack: Pack) -> None:
        _check_unique((self.food(stack.food).key for stack in pack), "stacks in one pack")

    def check(self) -> None:
        """Refuse a table from outside whose parts do not fit together."""
        _check_unique((each.id for each in self.characters), "characters")
        _check_unique((each.key for each in self.foods), "foods")
        _check_unique((each.id for each in self.pot.ingredients), "things in the pot")
        _check_unique((each.name.casefold() for each in (self.pot.place, *self.places)), "places")
        _check_unique((each.name.casefold() for each in self.lists), "lists")
        self.check_pack(self.party_pack)
        for character in self.characters:
            self.check_game(character)
            self.check_pack(character.pack)


def _with(value: Item, fields: dict[str, Any]) -> Item:
    """`replace` but far quicker. A table's index goes with it, so must still hold."""
    changed = object.__new__(type(value))
    vars(changed).update(vars(value), **fields)
    vars(changed).pop("stew_party", None)
    return changed


def _check_unique(keys: Iterable[object], things: str) -> None:
    found = list(keys)
    if len(set(found)) < len(found):
        raise Refused(f"Two {things} have the same id.")


def typed(part: object, kind: type[Item]) -> Item:
    """A table's rules, or a sheet or a track, as one game's own."""
    if not isinstance(part, kind):
        raise Refused("That belongs to another rule system.")
    return part


def named(items: Iterable[Named], name: str) -> Named | None:
    return next((each for each in items if each.name.casefold() == name.casefold()), None)


def by_name(items: Iterable[Named]) -> tuple[Named, ...]:
    return tuple(sorted(items, key=lambda each: each.name.casefold()))


def upserted(
    items: tuple[Item, ...], item: Item, key: Callable[[Item], object]
) -> tuple[Item, ...]:
    """The item in place of the one with its key, or else at the end."""
    if any(key(each) == key(item) for each in items):
        return tuple(item if key(each) == key(item) else each for each in items)
    return (*items, item)
