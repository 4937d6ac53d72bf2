"""A list of foods to search and scroll, for the shop and the pantry."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, TypeVar

import flet as ft

from wayworn.importers.pantry import name_key
from wayworn.rules.food import Food
from wayworn.ui.app import App, layout, part, use_state
from wayworn.ui.widgets.buttons import button, choice
from wayworn.ui.widgets.fields import text_field
from wayworn.ui.widgets.layout import Item, card, column, grow, pane, row
from wayworn.ui.widgets.text import aside

Facts = TypeVar("Facts", bound=Hashable)
# A tap redraws only its own shelf. More are drawn as the end comes into view.
SHELF, AT_ONCE = 6, 48
KINDS: dict[str, Callable[[Food], bool]] = {
    "All": lambda food: True,
    "Rations": lambda food: food.ration,
    "Restoring": lambda food: food.restores > 0,
}


@part
def _finder(text: str, kind: str, find: Callable[..., None]) -> ft.Control:
    field = text_field("Find a food", text, lambda to: find(text=to))
    kinds = choice("", {each: each for each in KINDS}, kind, lambda to: find(kind=to))
    if not layout().is_tablet:
        return column(field, kinds, gap=8)
    return row(grow(field), grow(kinds), gap=14)


@part
def _shelf(app: App, line: Callable[[App, Food, Any], ft.Control], *wares: Any) -> ft.Control:
    lines = [line(app, food, facts) for food, facts in wares]
    if not layout().is_tablet:
        return column(*lines, gap=6)
    cells = [grow(ft.Container(each)) for each in (*lines, None)]
    return column(*(row(*cells[n : n + 2], gap=28) for n in range(0, len(lines), 2)), gap=6)


def shelves(
    app: App,
    line: Callable[[App, Food, Facts], ft.Control],
    facts: Callable[[Food], Facts],
    tools: Sequence[Item],
    dock: Item,
) -> ft.Control:
    """`facts` gives all that a food's line needs besides the food."""
    foods = app.table.foods
    search, set_search = use_state({"text": "", "kind": "All"})
    # Any other food has been added since the search last changed, and is shown first.
    known, set_known = use_state(ft.use_memo(lambda: {food.key for food in foods}, []))
    count, set_count = use_state(AT_ONCE)

    def find(**changed: str) -> None:
        set_search(lambda was: was | changed)
        set_known({food.key for food in app.table.foods})
        set_count(AT_ONCE)

    def found() -> list[Food]:
        text, fits = name_key(search["text"]), KINDS[search["kind"]]
        old = [
            f
            for f in foods
            if f.key in known and fits(f) and (not text or text in name_key(f.name))
        ]
        return new[::-1] + sorted(old, key=lambda food: food.use == "food")

    new = [food for food in foods if food.key not in known]
    every: list[Food] = ft.use_memo(found, [foods, search, known])
    wares = [(food, facts(food)) for food in every[:count]]
    drawn = [_shelf(app, line, *wares[n : n + SHELF]) for n in range(0, len(wares), SHELF)]
    more = partial(set_count, count + AT_ONCE) if len(every) > count else None
    scrolling = pane(
        card(column(*drawn, gap=6), padding=10) if drawn else aside("No food matches."),
        more is not None and button("Show more", more, weight="quiet"),
        *tools,
        dock=dock,
        more=more,
    )
    # With a new key it starts from the top again, where the new food is.
    scrolling.key = f"{len(new)} {search}"
    whole = column(
        _finder(search["text"], search["kind"], ft.use_memo(lambda: find, [])), scrolling
    )
    whole.tight = False
    return whole
