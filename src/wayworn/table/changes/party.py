"""Changes to who is at the table, and to its house rules."""

from dataclasses import dataclass, replace

from wayworn.rules.options import Line, Name, Value, options_of
from wayworn.table.changes.base import Change, set_field, tell_field
from wayworn.table.state import MOST_CHARACTERS, Character, CharacterId, Refused, Table

# What is said when a switch goes off, and on.
SWITCH_WORDS = {
    "away": ("is back", "is away"),
    "retired": ("rejoins the party", "retires"),
    "sentry": ("stands down from sentry", "stands sentry"),
    "overburdened": ("drops the load", "is overburdened"),
    "heavy_armour": ("takes off heavy armour", "puts on heavy armour"),
}


@dataclass(frozen=True)
class Joined(Change):
    players_may = True
    character: Character

    def apply(self, table: Table) -> Table:
        if table.find(self.character.id):
            raise Refused(f"{self.character.name} is already at this table.")
        if len(table.characters) >= MOST_CHARACTERS:
            raise Refused(f"A table holds at most {MOST_CHARACTERS} characters.")
        table.check_character(self.character)
        track = table.rules.in_range(self.character.sheet, self.character.track)
        return replace(table, characters=(*table.characters, replace(self.character, track=track)))

    def tell(self, before: Table, after: Table) -> str:
        return f"{self.character.name} joins the party"


@dataclass(frozen=True)
class Edited(Change):
    """One field of a sheet, so that edits to different fields never undo each other."""

    players_may = True
    who: CharacterId
    field: Name
    value: Value

    def apply(self, table: Table) -> Table:
        character = table.character(self.who)
        sheet = set_field(character.sheet, self.field, self.value)
        track = table.rules.in_range(sheet, character.track)
        return table.with_character(self.who, sheet=sheet, track=track)

    def tell(self, before: Table, after: Table) -> str:
        character = before.character(self.who)
        if self.field == "name":
            return f"{character.name} is now called {self.value}"
        if self.field in SWITCH_WORDS:
            return f"{character.name} {SWITCH_WORDS[self.field][bool(self.value)]}"
        return f"{character.name}'s {tell_field(character.sheet, self.field, self.value)}"


@dataclass(frozen=True)
class RuleChanged(Change):
    field: Name
    value: Value

    def apply(self, table: Table) -> Table:
        return replace(table, rules=set_field(table.rules, self.field, self.value))

    def tell(self, before: Table, after: Table) -> str:
        return f"House rule. {tell_field(after.rules, self.field, self.value)}"


@dataclass(frozen=True)
class TableEdited(Change):
    """The table's name, or the GM's notes."""

    field: Name
    value: Value

    def apply(self, table: Table) -> Table:
        return set_field(table, self.field, self.value)

    def tell(self, before: Table, after: Table) -> str:
        if self.field == "name":
            return f"The table is now called {self.value}"
        return f"{options_of(Table)[self.field].label} updated"


@dataclass(frozen=True)
class Noted(Change):
    """Something for the journal alone, such as a roll that changes no track."""

    players_may = True
    text: Line
    secret: bool = False

    def apply(self, table: Table) -> Table:
        return table

    def tell(self, before: Table, after: Table) -> str:
        return self.text
