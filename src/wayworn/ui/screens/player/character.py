"""Adding and editing a character, and setting their track by hand."""

import flet as ft

from wayworn.app import chance
from wayworn.rules.clock import HOUR
from wayworn.rules.fields import Span, options_of
from wayworn.rules.sheet import Sheet
from wayworn.table.changes.base import Change
from wayworn.table.changes.party import Edited
from wayworn.table.changes.track import TrackSet
from wayworn.table.play import moves
from wayworn.table.state import Table
from wayworn.ui.app import App
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.fields import Form, save_button, stepper, use_form
from wayworn.ui.widgets.layout import card, page
from wayworn.ui.widgets.text import aside

STARTS_WITH = {
    "adventurer": "They start with three days' rations, two restoring foods and {}.",
    "hireling": "A hireling starts with three days' rations and two restoring foods, but no coin.",
    "beast": "A beast keeps no watch, adds no dice and rolls nothing. Anyone may use its pack.",
}


def _sheet_card(app: App, form: Form[Sheet]) -> ft.Control:
    sheet, fields = form.value, app.table.rules.sheet_fields
    own = (field for field in fields if not (sheet.capacity and field == "overburdened"))
    return card(
        *form.fields("name", "role", *(("needs_feed", "capacity") if sheet.is_beast else own))
    )


def new_character(app: App) -> ft.Control:
    form = use_form(app.table.rules.sheet_type(""))
    who = ft.use_memo(chance.new_character_id, [])

    async def add() -> None:
        await app.finish(lambda table: [moves.join(table, who, form.checked())])
        if not app.opened.is_host:
            await app.opened.play(who)
            app.enter(app.opened)

    return page(
        _sheet_card(app, form),
        aside(STARTS_WITH[form.value.role].format(app.table.rules.money(moves.STARTING_COPPER))),
        dock=button("Add to the party", add, weight="main"),
    )


def edit_character(app: App, who: int) -> ft.Control:
    form = use_form(app.table.character(who).sheet)

    def edits(table: Table) -> list[Change]:
        if name := form.edits().get("name"):
            moves.check_name(table, who, name)
        return [Edited(who, field, value) for field, value in form.edits().items()]

    return page(
        _sheet_card(app, form),
        card(*form.fields("away", "retired")),
        dock=save_button(app, edits),
    )


def set_by_hand(app: App, who: int) -> ft.Control:
    form, now = use_form(app.table.character(who).track), app.table.clock

    def field(name: str) -> ft.Control:
        option = options_of(form.value)[name]
        if not option.hours_ago:
            return form.fields(name)[0]
        hours = max(0, now - getattr(form.value, name)) // HOUR
        return stepper(option.label, hours, lambda h: form.set(name, now - h * HOUR), Span(0, 999))

    def edits(_: Table) -> list[Change]:
        return [TrackSet(who, name, value) for name, value in form.edits().items()]

    return page(card(*map(field, options_of(form.value))), dock=save_button(app, edits))
