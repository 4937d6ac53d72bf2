"""A line of one's own for the journal."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

import flet as ft

from wayworn.rules.fields import Ask, Span
from wayworn.table.changes.base import Change
from wayworn.table.changes.party import Noted
from wayworn.table.state import Table
from wayworn.ui.app import App
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.fields import save_button, text_field, use_form
from wayworn.ui.widgets.layout import card, page


@dataclass(frozen=True)
class _Draft:
    text: Annotated[str, Span(1, 300), Ask("Note")] = ""
    public: Annotated[bool, Ask("Put it in the recap", "Otherwise it is yours alone")] = False


def note_button(app: App) -> ft.Control:
    return button("Note", partial(app.go, "A note", _note), ft.Icons.EDIT_NOTE, name="Add a note")


def _note(app: App) -> ft.Control:
    form, host = use_form(_Draft()), app.opened.is_host

    def noted(_: Table) -> list[Change]:
        draft = form.checked()
        return [Noted(draft.text, secret=host and not draft.public)]

    field = text_field("Note", form.value.text, partial(form.set, "text"), focus=True)
    return page(card(field, host and form.fields("public")[0]), dock=save_button(app, noted))
