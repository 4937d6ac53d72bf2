"""The table's list of foods: finding one, adding and editing, and the list as a spreadsheet."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

import flet as ft

from wayworn.app.sending import name_a_file
from wayworn.errors import WaywornError
from wayworn.importers.food_list import foods_csv
from wayworn.importers.pantry import name_key, new_food
from wayworn.rules.food import Food, food_key
from wayworn.rules.words import coins, pounds
from wayworn.table.changes.base import Change
from wayworn.table.changes.supplies import FoodRemoved, FoodSaved
from wayworn.table.state import Table
from wayworn.ui.app import App, part, use_state
from wayworn.ui.files import import_button
from wayworn.ui.widgets.buttons import area, button, choice, icon_button
from wayworn.ui.widgets.fields import save_button, text_field, use_form
from wayworn.ui.widgets.layout import Item, captioned, card, column, flow, grow, page, row
from wayworn.ui.widgets.text import aside, dotted

SHELF = 8
KINDS: dict[str, Callable[[Food], bool]] = {
    "All": lambda food: True,
    "Rations": lambda food: food.ration,
    "Restoring": lambda food: food.restores > 0,
}
USES = {"water": "a day's water", "torch": "lights a torch", "oil": "fills a lantern"}


def describe(table: Table, food: Food) -> str:
    if food.use != "food":
        return dotted(USES[food.use], pounds(food.weight))
    ration = "a day's ration" if food.ration else ""
    return dotted(table.rules.food_effect(food), ration, f"{food.minutes} min", pounds(food.weight))


@part
def _finder(
    text: str, set_text: Callable[[str], None], kind: str, set_kind: Callable[[str], None]
) -> ft.Control:
    kinds = choice("", {each: each for each in KINDS}, kind, set_kind)
    return column(text_field("Find a food", text, set_text), kinds, gap=8)


def use_shelves(foods: Sequence[Food], line: Callable[[Food], ft.Control]) -> Sequence[Item]:
    """A search box, and the foods that it finds, a shelf at a time."""
    text, set_text = use_state("")
    kind, set_kind = use_state("All")
    shelf, set_shelf = use_state(0)
    found = [each for each in foods if name_key(text) in name_key(each.name) and KINDS[kind](each)]
    found.sort(key=lambda each: each.use == "food")
    last = max(0, len(found) - 1) // SHELF
    shelf = min(shelf, last)
    shown = found[shelf * SHELF : (shelf + 1) * SHELF]
    place = aside(f"{shelf * SHELF + 1} to {shelf * SHELF + len(shown)} of {len(found)}")
    place.text_align = ft.TextAlign.CENTER
    earlier = partial(set_shelf, shelf - 1) if shelf else None
    later = partial(set_shelf, shelf + 1) if shelf < last else None
    pager = row(
        icon_button("Earlier foods", earlier, ft.Icons.CHEVRON_LEFT, counter=True),
        grow(place),
        icon_button("Later foods", later, ft.Icons.CHEVRON_RIGHT, counter=True),
    )
    shelves = card(last and pager, *map(line, shown), gap=6, padding=10) if shown else None
    return [_finder(text, set_text, kind, set_kind), shelves or aside("No food matches.")]


def pantry(app: App) -> ft.Control:
    table = app.table

    def line(food: Food) -> ft.Control:
        about = dotted(coins(food.price), describe(table, food))
        edit = partial(app.go, food.name, edit_food, food)
        return area(f"Edit {food.name}", edit, captioned(food.name, about))

    async def export() -> None:
        name = name_a_file(app.table.name, f"foods-{date.today()}", "csv")
        await app.device.shell.save_file(name, foods_csv(app.table.foods), "text/csv")

    add = partial(app.go, "New food", edit_food, None)
    return page(
        *use_shelves(table.foods, line),
        flow(import_button(app, "Import a food list"), button("Export as CSV", export)),
        dock=button("Add a food", add, ft.Icons.ADD, "main"),
    )


def edit_food(app: App, original: Food | None) -> ft.Control:
    form = use_form(
        (original and app.table.food(original.key))
        or Food("", "", restores=1, weight=0.5, price=10)
    )

    def save(table: Table) -> list[Change]:
        if form.value.use != "food":
            form.put(replace(form.value, restores=0, ration=False))
        food = form.checked()
        others = [each for each in table.foods if each.key != food.key]
        if any(name_key(each.name) == name_key(food.name) for each in others):
            raise WaywornError(f"The pantry already has {food.name}.")
        if not original:
            food = new_food(replace(food, key=food_key(food.name)), {each.key for each in others})
        if original and not form.edits():
            return []
        return [FoodSaved(food, tuple(form.edits()) if original else ())]

    remove = original and app.opened.is_host and partial(app.finish, FoodRemoved(original.key))
    removal = remove and button("Remove from the pantry", remove, weight="quiet")
    rules, is_food = app.table.rules, form.value.use == "food"
    has_goods = rules.water or rules.lights_from_packs or not is_food
    own = ("restores", "minutes", "weight", "price", "ration") if is_food else ("weight", "price")
    fields = form.fields("name", *["use"] * has_goods, *own)
    return page(card(*fields), removal or None, dock=save_button(app, save))
