"""The table's list of foods: finding one, adding and editing, and the list as a spreadsheet."""

from dataclasses import replace
from datetime import date
from functools import partial

import flet as ft

from wayworn.app.sending import name_a_file
from wayworn.errors import WaywornError
from wayworn.importers.food_list import foods_csv
from wayworn.importers.pantry import name_key, new_food
from wayworn.rules.food import Food, food_key
from wayworn.rules.words import pounds
from wayworn.table.changes.base import Change
from wayworn.table.changes.supplies import FoodRemoved, FoodSaved
from wayworn.table.state import Table
from wayworn.ui.app import App, part
from wayworn.ui.files import import_button
from wayworn.ui.screens.food.shelves import shelves
from wayworn.ui.screens.sync.receive import paste_cells
from wayworn.ui.widgets.buttons import area, button
from wayworn.ui.widgets.fields import save_button, use_form
from wayworn.ui.widgets.layout import captioned, card, flow, page
from wayworn.ui.widgets.text import dotted

USES = {"water": "a day's water", "torch": "lights a torch", "oil": "fills a lantern"}


def describe(table: Table, food: Food) -> str:
    if food.use != "food":
        return dotted(USES[food.use], pounds(food.weight))
    ration = "a day's ration" if food.ration else ""
    return dotted(table.rules.food_effect(food), ration, f"{food.minutes} min", pounds(food.weight))


@part
def _line(app: App, food: Food, about: str) -> ft.Control:
    edit = partial(app.go, food.name, edit_food, food)
    return area(f"Edit {food.name}", edit, captioned(food.name, about))


def pantry(app: App) -> ft.Control:
    table = app.table

    def about(food: Food) -> str:
        return dotted(table.rules.money(food.price), describe(table, food))

    async def export() -> None:
        name = name_a_file(app.table.name, f"foods-{date.today()}", "csv")
        await app.device.shell.save_file(name, foods_csv(app.table.foods), "text/csv")

    add = partial(app.go, "New food", edit_food, None)
    pasting = button("Paste cells", partial(app.go, "Paste cells", paste_cells))
    tools = flow(import_button(app, "Import a food list"), pasting, button("Export as CSV", export))
    return shelves(app, _line, about, [tools], button("Add a food", add, ft.Icons.ADD, "main"))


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
