"""What a character carries, against what they can."""

from dataclasses import replace
from functools import partial

import flet as ft

from wayworn.rules.sheet import Sheet
from wayworn.rules.words import pounds
from wayworn.table.changes.base import Change
from wayworn.table.changes.party import Edited
from wayworn.table.state import Character, Table
from wayworn.ui import theme
from wayworn.ui.app import App
from wayworn.ui.widgets.buttons import tile
from wayworn.ui.widgets.fields import save_button, use_form
from wayworn.ui.widgets.layout import card, page
from wayworn.ui.widgets.text import aside, display


def as_loaded(table: Table, character: Character) -> Sheet:
    """The sheet, with Overburdened as the load has it."""
    sheet = character.sheet
    return (
        replace(sheet, overburdened=table.is_overburdened(character)) if sheet.capacity else sheet
    )


def load_words(table: Table, character: Character) -> str:
    capacity = character.sheet.capacity
    return f"{table.carried(character):g} of {pounds(capacity)}" if capacity else ""


def _verdict(table: Table, character: Character) -> str:
    return load_words(table, character) + ", overburdened" * table.is_overburdened(character)


def open_load(app: App, who: int) -> None:
    app.go(f"{app.table.name_of(who)}'s load", edit_load, who)


def load_card(app: App, character: Character) -> ft.Control:
    told = _verdict(app.table, character)
    return tile("Load and treasure", told, partial(open_load, app, character.id), ft.Icons.SCALE)


def edit_load(app: App, who: int) -> ft.Control:
    table, character = app.table, app.table.character(who)
    form = use_form(character.sheet)
    loaded = replace(character, sheet=form.value)

    def edits(_: Table) -> list[Change]:
        return [Edited(who, field, value) for field, value in form.edits().items()]

    colour = theme.DANGER if table.is_overburdened(loaded) else theme.MOSS
    return page(
        card(
            *form.fields("treasure", "gear", "capacity"),
            aside(f"The pack adds {pounds(table.weight(who))}."),
            form.value.capacity and display(_verdict(table, loaded), 22, colour),
        ),
        dock=save_button(app, edits),
    )
