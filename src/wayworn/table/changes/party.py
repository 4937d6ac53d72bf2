"""Changes to who is at the table, and to its house rules."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import zip_longest
from typing import Annotated

from wayworn.rules.fields import Line, Plain, Value, Wire, Word, options_of
from wayworn.rules.food import FUELS, MOST_FOODS, WATER, Fed, Food, food_key
from wayworn.rules.sheet import sheet_options
from wayworn.rules.words import listed
from wayworn.table.changes.base import (
    Change,
    Pairable,
    Personal,
    check_field,
    kind,
    set_field,
    tell_field,
)
from wayworn.table.changes.supplies import load_news
from wayworn.table.changes.track import check_upright
from wayworn.table.state import MOST_CHARACTERS, Character, Refused, Table, upserted

# What is said when a switch goes off, and on.
SWITCH_WORDS = {
    "away": ("is back", "is away"),
    "retired": ("rejoins the party", "retires"),
    "sentry": ("stands down from sentry", "stands sentry"),
    "overburdened": ("drops the load", "is overburdened"),
    "heavy_armour": ("takes off heavy armour", "puts on heavy armour"),
}


@kind(11, "joined", by="anyone", pairs="never", secret="never", topic="Story")
class Joined(Change):
    character: Annotated[Character, Wire(1)]

    @property
    def people(self) -> tuple[int, ...]:
        return (self.character.id,)

    def apply(self, table: Table) -> Table:
        if table.find(self.character.id):
            raise Refused(f"{self.character.name} is already at this table.")
        if len(table.characters) >= MOST_CHARACTERS:
            raise Refused(f"A table holds at most {MOST_CHARACTERS} characters.")
        table.check_game(self.character)
        table.check_pack(self.character.pack)
        track = table.rules.in_range(self.character.sheet, self.character.track)
        pack = tuple(sorted(self.character.pack, key=lambda stack: stack.food))
        newcomer = replace(self.character, track=track, pack=pack, fed=Fed(), watered=Fed())
        return replace(table, characters=(*table.characters, newcomer))

    def tell(self, before: Table, after: Table) -> str:
        return f"{self.character.name} joins the party"


@kind(6, "edited", by="anyone", pairs="at any time", secret="never", topic="Upkeep")
class Edited(Personal, Pairable):
    """One field of a sheet, so that edits to different fields never undo each other."""

    field: Annotated[Word, Wire(2)]
    value: Annotated[Plain, Wire(3)]

    @property
    def subject(self) -> int | None:
        """Only switches pair. For any other field the later edit stands."""
        return self.who if isinstance(self.value, bool) else None

    def apply(self, table: Table) -> Table:
        character = table.character(self.who)
        check_field(sheet_options(), self.field, self.value)
        if self.field == "sentry" and self.value:
            check_upright(table, character, "cannot stand sentry")
            if character.sheet.is_beast:
                raise Refused(f"{character.name} is a beast, and keeps no watch.")
        if self.field == "overburdened" and character.sheet.capacity:
            raise Refused(f"{character.name} has a capacity, so Overburdened follows the load.")
        sheet = character.sheet.of(character.sheet.values | {self.field: self.value})
        sheet = replace(sheet, sentry=False) if sheet.is_beast else sheet
        track = table.rules.in_range(sheet, character.track)
        return table.with_character(self.who, sheet=sheet, track=track)

    def tell(self, before: Table, after: Table) -> str:
        name = before.called(self.who)
        if self.field == "name":
            return f"{name} is now called {self.value}"
        if self.field in SWITCH_WORDS:
            return f"{name} {SWITCH_WORDS[self.field][bool(self.value)]}"
        told = f"{name}'s {tell_field(sheet_options()[self.field].label, self.value)}"
        return ". ".join(filter(None, (told, load_news(before, after, self.who))))

    @property
    def thing(self) -> Hashable:
        return self

    @property
    def family(self) -> Hashable:
        return Edited, self.field

    def taken_back(self, table: Table) -> Table:
        return replace(self, value=not self.value).apply(table)


@kind(19, "rule changed", by="the host", pairs="never", secret="never", topic="Upkeep")
class RuleChanged(Change):
    people = ()
    field: Annotated[Word, Wire(1)]
    value: Annotated[Value, Wire(2)]

    def apply(self, table: Table) -> Table:
        old, rules = table.rules, set_field(table.rules, self.field, self.value)
        # Moving dawn may renumber today, which must be charged neither twice nor not at all.
        shift = rules.day_of(table.clock) - table.today
        characters = tuple(
            replace(
                each,
                track=rules.after_rule_change(old, each.sheet, each.track, table.clock),
                fed=each.fed.shifted(shift),
                watered=each.watered.shifted(shift),
            )
            for each in table.characters
        )
        goods = (*FUELS * rules.lights_from_packs, *[WATER] * rules.water)
        is_switch = self.field in ("lights_from_packs", "water")
        after = replace(table, rules=rules, characters=characters).no_later_than(table)
        return _stocking(after, goods) if is_switch else after

    def tell(self, before: Table, after: Table) -> str:
        label = options_of(after.rules)[self.field].label
        if not isinstance(self.value, tuple):
            told = f"House rule. {tell_field(label, self.value)}"
            return ". ".join(filter(None, (told, self.carried_over(before, after))))
        items = enumerate(zip_longest(getattr(before.rules, self.field), self.value, fillvalue=""))
        each = (tell_field(label.format(n + 1), now) for n, (was, now) in items if was != now)
        return ". ".join(f"House rule. {told}" for told in each)

    def carried_over(self, before: Table, after: Table) -> str:
        """Whom it would have reached back for, and what holds for them instead."""
        pairs = zip(before.characters, after.characters, strict=False)
        names = listed([now.name for was, now in pairs if was.track != now.track])
        words = after.rules.carried_over.get(self.field, "")
        return words.format(names) if names and not after.hides_tracks else ""


def _stocking(table: Table, goods: Iterable[Food]) -> Table:
    """With something in the pantry for each of their uses. A food of the same name becomes it."""
    for good in goods:
        if all(food.use != good.use for food in table.foods):
            same = (f for f in table.foods if good.key in (f.key, food_key(f.name)))
            good = replace(next(same, good), use=good.use, ration=False, restores=0)
            table = replace(table, foods=upserted(table.foods, good, lambda food: food.key))
    if len(table.foods) > MOST_FOODS:
        raise Refused(f"A table holds at most {MOST_FOODS:,} foods, and this needs room for more.")
    return table


@kind(20, "table edited", by="the host", pairs="never", secret="always", topic="Upkeep")
class TableEdited(Change):
    """The table's name, or the GM's notes."""

    people = ()
    field: Annotated[Word, Wire(1)]
    value: Annotated[Plain, Wire(2)]

    def apply(self, table: Table) -> Table:
        return set_field(table, self.field, self.value)

    def tell(self, before: Table, after: Table) -> str:
        if self.field == "name":
            return f"The table is now called {self.value}"
        return f"{options_of(Table)[self.field].label} updated"


@kind(14, "noted", by="anyone", pairs="never", secret="if marked", topic="Story")
class Noted(Change):
    """Something for the journal alone, such as a roll that changes no track."""

    people = ()
    text: Annotated[Line, Wire(1)]
    secret: Annotated[bool, Wire(2, False)] = False

    def apply(self, table: Table) -> Table:
        return table

    def tell(self, before: Table, after: Table) -> str:
        return self.text
