"""Choosing what goes into a kit, and handing it over."""

from collections.abc import Callable, Mapping
from functools import partial

import flet as ft

from wayworn.app import sending
from wayworn.errors import WaywornError
from wayworn.rules.words import counted
from wayworn.table.kit import Kit
from wayworn.ui.app import App, use_state
from wayworn.ui.files import import_button
from wayworn.ui.screens.sync.code import show_code
from wayworn.ui.screens.sync.scan import scan
from wayworn.ui.widgets.buttons import button, chip, switch
from wayworn.ui.widgets.layout import Item, card, column, flow, grow, page, row
from wayworn.ui.widgets.text import aside, body, heading

ABOUT = (
    "A kit is your preparation, for another table or another GM. It holds no character, journal "
    "or note, but its places and lists are not for players' eyes."
)


def _picks(
    title: str, names: Mapping[str, str], left_out: frozenset[str], keep: Callable[..., None]
) -> Item:
    chips = (
        chip(text, name not in left_out, partial(keep, left_out ^ {name}), f"{title}: {text}")
        for name, text in names.items()
    )
    return bool(names) and column(aside(title), flow(*chips, gap=6), gap=4)


def kits(app: App) -> ft.Control:
    rules, set_rules = use_state(True)
    foods, set_foods = use_state(True)
    no_places, set_no_places = use_state(frozenset[str]())
    no_lists, set_no_lists = use_state(frozenset[str]())
    whole = Kit.of(app.table)
    places = {each.name: each.title for each in whole.places}
    lists = {each.name: each.name for each in whole.lists}
    kit = whole.only(rules, foods, places.keys() - no_places, lists.keys() - no_lists)
    needed = no_lists & {each.name for each in kit.lists}

    def outgoing() -> sending.Outgoing:
        if kit == Kit(kit.name):
            raise WaywornError("Choose something to put in the kit.")
        return sending.kit_out(kit)

    async def export() -> None:
        file = outgoing().file
        saved = await app.device.shell.save_file(file.name, file.content, file.mime)
        app.say(f"Exported {file.name}." if saved else "Nothing was exported.")

    def show() -> None:
        if (code := outgoing()).frames:
            app.go("The kit", show_code, code)

    return page(
        body(ABOUT),
        card(
            heading("Make a kit"),
            switch("House rules", rules, set_rules, app.table.rules.title),
            switch("The pantry", foods, set_foods, counted(len(whole.foods), "food")),
            _picks("Places", places, no_places, set_no_places),
            _picks("Lists", lists, no_lists - needed, set_no_lists),
            bool(needed) and aside("A place brings the lists that it reads from."),
        ),
        card(
            heading("Take a kit"),
            flow(import_button(app), button("Scan code", partial(app.go, "Scanning", scan))),
        ),
        dock=row(
            grow(button("Export the kit", export, weight="main")),
            grow(button("Show its code", show)),
        ),
    )
