"""The table's places: going to one, and preparing one."""

from dataclasses import replace
from functools import partial

import flet as ft

from wayworn.errors import WaywornError
from wayworn.rules.fields import Span
from wayworn.rules.places import Place
from wayworn.rules.pot import Ingredient
from wayworn.rules.words import counted
from wayworn.table.changes.base import Change
from wayworn.table.changes.expedition import Arrived, PlaceRemoved, PlaceSaved
from wayworn.table.state import Table, named
from wayworn.ui.app import App, part
from wayworn.ui.screens.gm.ingredient import add_to_pot, edit_ingredient
from wayworn.ui.screens.gm.lists import edit_list, list_choice
from wayworn.ui.screens.player.news import state_of
from wayworn.ui.widgets.buttons import area, button, icon_button, tile
from wayworn.ui.widgets.fields import save_button, stepper, use_form
from wayworn.ui.widgets.layout import Item, card, grow, halves, page, row
from wayworn.ui.widgets.text import aside, body, dotted, heading


def places(app: App) -> ft.Control:
    table = app.table
    new_place = partial(app.go, "New place", edit_place, None)
    new_list = partial(app.go, "New list", edit_list, "")
    return halves(
        [
            heading("Places"),
            aside("Tap one to go there. Lights and spells go with the party."),
            *(_place(app, each, each.name == table.pot.place.name) for each in table.all_places),
            button("New place", new_place, ft.Icons.ADD),
        ],
        [
            heading("Lists"),
            aside("For encounters, weather, or any die in the pot."),
            *(_list(app, each.name, each.text) for each in table.lists),
            button("New list", new_list, ft.Icons.ADD),
        ],
    )


@part
def _place(app: App, place: Place, is_here: bool) -> ft.Control:
    async def go() -> None:
        await app.record(Arrived(place.name))
        app.show_tab()

    edit = partial(app.go, place.title, edit_place, place.name)
    about = dotted(
        "The party is here" * is_here, place.encounters, *(each.name for each in place.ingredients)
    )
    icon = ft.Icons.PLACE if is_here else ft.Icons.DIRECTIONS_WALK
    return row(
        grow(tile(place.title, about, edit if is_here else go, icon)),
        icon_button(f"Edit {place.title}", edit, ft.Icons.EDIT),
        gap=2,
    )


@part
def _list(app: App, name: str, text: str) -> ft.Control:
    edit = partial(app.go, name, edit_list, name)
    return tile(
        name, counted(text.strip().count("\n") + 1, "line"), edit, ft.Icons.FORMAT_LIST_NUMBERED
    )


def edit_place(app: App, name: str | None) -> ft.Control:
    """With no name it is a new one."""
    table, rules = app.table, app.table.rules
    saved = None if name is None else named(table.all_places, name)
    form = use_form(saved or Place())
    if name is not None and not saved:
        raise WaywornError(f"{Place(name).title} is no longer among the places.")
    place = form.value

    def save(now: Table) -> list[Change]:
        edited = form.checked()
        if not edited.name and name != "":
            raise WaywornError("Name cannot be blank.")
        old = Place() if name is None else now.place(name)
        kept = edited.encounters if named(now.lists, edited.encounters) else ""
        edited = replace(edited, ingredients=old.ingredients, encounters=kept)
        return [PlaceSaved(edited, name)] * (edited != old)

    def own(field: str, label: str, usual: int, span: Span) -> ft.Control:
        value = usual if (set_to := getattr(place, field)) is None else set_to
        return stepper(label, value, lambda to: form.set(field, None if to == usual else to), span)

    is_parked = saved is not None and saved in table.places
    remove = partial(app.finish, PlaceRemoved(name or ""))
    return page(
        card(
            *form.fields("name"),
            list_choice(app, "Encounter list", place.encounters, partial(form.set, "encounters")),
            own("throw_every", "Turns between throws", rules.throw_every, Span(1, 36)),
            own("by_day", "Encounters by day, in 6", rules.encounter_on, Span(0, 6)),
            *form.fields("by_night", "outdoors", "lit", *["has_water"] * rules.water),
        ),
        _dice(app, saved) if saved else aside("Once it is saved, you can give it its own dice."),
        is_parked and button("Remove this place", remove, weight="quiet"),
        dock=save_button(app, save),
    )


def _dice(app: App, place: Place) -> Item:
    def without(item: Ingredient, now: Table) -> list[Change]:
        was = now.place(place.name)
        left = tuple(each for each in was.ingredients if each != item)
        return [PlaceSaved(replace(was, ingredients=left), was.name)]

    def line(item: Ingredient) -> ft.Control:
        words = f"{item.name}, {state_of(item, app.table.clock)}"
        edit = partial(app.go, item.name, edit_ingredient, item, place.name)
        end = partial(app.record, partial(without, item))
        return row(
            grow(area(words, edit, body(words))),
            icon_button(f"End {item.name}", end, ft.Icons.CLOSE),
        )

    add = partial(app.go, "Add to the pot", add_to_pot, place.name)
    return card(
        heading("Hardships and dice"),
        *map(line, place.ingredients),
        button("Add a die", add, ft.Icons.ADD, "quiet"),
        gap=2,
    )
