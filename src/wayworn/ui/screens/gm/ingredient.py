"""Putting a hardship, a spell or a die of the GM's own in the pot, and changing one."""

from dataclasses import replace
from functools import partial
from typing import get_args

import flet as ft

from wayworn.errors import WaywornError
from wayworn.rules import pot
from wayworn.rules.clock import turns_until
from wayworn.rules.fields import Sides, Span
from wayworn.rules.pot import Colour, Ingredient, Ingredients
from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import PotPut
from wayworn.table.changes.expedition import PlaceSaved
from wayworn.table.state import Table, named, upserted
from wayworn.ui.app import App, use_state
from wayworn.ui.screens.gm.lists import list_choice
from wayworn.ui.widgets.buttons import button, choice, switch, tile
from wayworn.ui.widgets.fields import stepper, text_field, use_form
from wayworn.ui.widgets.layout import Item, card, notice, page

# Stands in until it goes into the pot.
NO_ID = 0
COLOURS = {each: each.capitalize() for each in get_args(Colour)}


def add_to_pot(app: App, parked: str | None = None) -> ft.Control:
    """`parked` names a place where the party is not."""

    def offer(title: str, caption: str, item: Ingredient) -> ft.Control:
        def begin() -> None:
            app.back()
            app.go(title, edit_ingredient, item, parked)

        return tile(title, caption, begin)

    own = Ingredient(NO_ID, "own", "Omen", colour="green")
    listed = Ingredient(NO_ID, "own", "", triggers=(), colour="blue")
    wading, tires = pot.hardship(NO_ID, "Wading"), app.table.rules.stew_tires
    return page(
        tires and offer("Hardship", "Heat, deep water, din: more white dice", wading),
        parked is None
        and offer("Spell", "Ends on a 1, or after so many turns", pot.spell(NO_ID, "Spell")),
        offer("A die of your own", "Any die and colour, with a message when it comes up", own),
        offer("A list", "Weather, or a hazard die: read at every throw", listed),
    )


def _faces(text: str, sides: int) -> tuple[int, ...]:
    """Reads "1, 2" and "5-6"."""
    faces: set[int] = set()
    for piece in text.replace(",", " ").replace("–", "-").split():
        ends = piece.split("-")
        if len(ends) > 2 or not all(e.isdecimal() and 1 <= int(e[:4]) <= sides for e in ends):
            raise WaywornError(f"A d{sides} has no face {piece[:20]}.")
        faces.update(range(int(ends[0]), int(ends[-1]) + 1))
    if not faces:
        raise WaywornError("Name at least one face, such as 1 or 5-6.")
    return tuple(sorted(faces))


def _among(table: Table, parked: str | None) -> Ingredients:
    return table.pot.ingredients if parked is None else table.place(parked).ingredients


def _put(table: Table, item: Ingredient, parked: str | None) -> Change:
    if parked is None:
        return PotPut(replace(item, id=item.id or table.pot.next_id))
    place = table.place(parked)
    ingredients = upserted(place.ingredients, item, lambda each: each.id)
    return PlaceSaved(replace(place, ingredients=ingredients), place.name)


def edit_ingredient(app: App, original: Ingredient, parked: str | None = None) -> ft.Control:
    current = next((each for each in _among(app.table, parked) if each.id == original.id), None)
    form, now = use_form(current or original), app.table.clock
    faces, set_faces = use_state(", ".join(map(str, original.triggers)))
    item = form.value
    if original.id != NO_ID and not current:
        return page(notice(f"{original.name} is no longer in the pot."))

    def count_down(turns: int | None) -> None:
        by_die = replace(form.value, ends_at=None, dice=1)
        form.put(by_die if turns is None else pot.counting_down(form.value, turns, now))

    def save(table: Table) -> list[Change]:
        if not (form.value.triggers or named(table.lists, form.value.reads)):
            raise WaywornError("Pick the list that it reads from, or paste a new one.")
        saved = form.checked()
        if saved.ends_at is not None and saved.ends_at <= table.clock:
            raise WaywornError("A countdown needs at least one turn.")
        if saved.reads and not named(table.lists, saved.reads):
            saved = replace(saved, reads="")
        if saved.kind == "own" and saved.triggers:
            saved = replace(saved, triggers=_faces(faces, saved.sides))
        return [_put(table, saved, parked)]

    def read_from(name: str) -> None:
        form.put(replace(form.value, reads=name, name=form.value.name or name))

    def sides() -> ft.Control:
        dice = {each: f"d{each}" for each in get_args(Sides)}
        return choice("Die", dice, item.sides, partial(form.set, "sides"))

    fields: list[Item] = [*form.fields("name")]
    if item.kind == "spell":
        counting = item.ends_at is not None
        fields += form.fields("known")
        fields.append(switch("Count down", counting, lambda on: count_down(6 if on else None)))
    if item.ends_at is not None:
        left = turns_until(item.ends_at, now)
        fields.append(stepper("Turns left", left, count_down, Span(1, 999)))
    elif item.kind == "spell":
        fields.append(sides())
    elif item.kind == "light":
        fields.append(switch("Guttering", item.guttering, partial(form.set, "guttering")))
    elif item.kind == "hardship":
        fields += form.fields("dice")
    elif not item.triggers:
        fields.append(choice("Colour", COLOURS, item.colour, partial(form.set, "colour")))
    else:
        fields += [
            sides(),
            choice("Colour", COLOURS, item.colour, partial(form.set, "colour")),
            text_field("Comes up on (such as 1 or 5-6)", faces, set_faces),
            *form.fields("message"),
        ]
    if item.kind == "light":
        bearers = {0: "Nobody", **{each.id: each.name for each in app.table.upright}}
        fields.append(
            choice("Held by", bearers, item.bearer, partial(form.set, "bearer"), "Held by")
        )
    elif not item.triggers or (app.table.lists and item.dice):
        about = "When it comes up, roll on" if item.triggers else "Reads from"
        fields.append(list_choice(app, about, item.reads, read_from))
    if item.kind == "own":
        fields += form.fields("road_only")
    label = "Save" if item.id else "Put it in the pot"
    return page(card(*fields, gap=14), dock=button(label, partial(app.finish, save), weight="main"))
