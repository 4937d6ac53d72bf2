"""Pasting a list, seeing how it was read, and picking one for a place or a die."""

from collections.abc import Callable
from functools import partial

import flet as ft

from wayworn.errors import WaywornError
from wayworn.rules.fields import options_of
from wayworn.rules.lists import NamedList, RollList, parse, tidied
from wayworn.rules.words import counted
from wayworn.table.changes.base import Change
from wayworn.table.changes.expedition import ListRemoved, ListSaved
from wayworn.table.state import Table, named
from wayworn.ui import theme
from wayworn.ui.app import App
from wayworn.ui.widgets.buttons import button, choice
from wayworn.ui.widgets.fields import text_field, use_form
from wayworn.ui.widgets.layout import Item, card, column, notice, page
from wayworn.ui.widgets.text import announced, aside, body, strong

HOW = (
    "One result a line: bare, bulleted, numbered, ranged like 2-5, or a table. "
    "Dice in a result, such as 2d6 skeletons, are rolled."
)
MOST_SHOWN = 12


def list_choice(app: App, label: str, picked: str, pick: Callable[[str], object]) -> ft.Control:
    names = {"": "No list", **{each.name: each.name for each in app.table.lists}}
    paste = partial(app.go, "New list", edit_list, "", pick)
    return column(
        choice(label, names, picked, pick, "List"),
        button("Paste a new list", paste, ft.Icons.CONTENT_PASTE, "quiet"),
        gap=2,
    )


def _as_read(found: RollList) -> Item:
    totals = found.handful.totals
    ends = [*(totals[totals.index(start) - 1] for start in found.starts[1:]), totals[-1]]
    lines = [
        f"{start}{f'-{end}' * (end > start)}: {result}"
        for start, end, result in zip(found.starts, ends, found.results[:MOST_SHOWN], strict=False)
    ]
    more = len(found.results) - len(lines)
    return card(
        announced(strong(f"{found.dice}, {counted(len(found.results), 'result')}", theme.MOSS)),
        found.title and aside(f"Under the title {found.title}"),
        body("\n".join(lines)),
        more and aside(f"And {more:,} more."),
        gap=4,
    )


def edit_list(app: App, name: str, saved_as: Callable[[str], object] | None = None) -> ft.Control:
    """With no name it is a new one."""
    current = named(app.table.lists, name)
    form = use_form(current or NamedList("", ""))
    if name and not current:
        return page(notice(f"{name} is no longer among the lists."))

    def drafted() -> NamedList:
        text = tidied(form.value.text)
        title = parse(text).title
        draft = NamedList(form.value.name.strip() or title, text)
        options_of(NamedList)["name"].check(draft.name)
        return draft

    def changes(_: Table) -> list[Change]:
        return [ListSaved(drafted(), name)] * (drafted() != current)

    async def save() -> None:
        await app.finish(changes)
        if saved_as:
            saved_as(drafted().name)

    try:
        reading = form.value.text.strip() and _as_read(parse(form.value.text))
    except WaywornError as fault:
        reading = card(announced(body(str(fault))), colour=theme.DANGER_GLOW)
    remove = partial(app.finish, ListRemoved(name))
    return page(
        card(
            *form.fields("name"),
            text_field("The list", form.value.text, partial(form.set, "text"), 4),
            aside(HOW),
            gap=14,
        ),
        reading,
        name and button("Remove this list", remove, weight="quiet"),
        dock=button("Save", save, weight="main"),
    )
