"""Changes to who is at the table, and to its name and notes."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Annotated

from wayworn.rules.fields import Line, Plain, Wire, Word, options_of
from wayworn.rules.food import Fed
from wayworn.rules.sheet import sheet_options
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
from wayworn.table.state import MOST_CHARACTERS, Character, Refused, Table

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
        newcomer = replace(
            self.character, track=track, pack=pack, fed=Fed(), watered=Fed(), slept_alone=None
        )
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
