"""Whatever comes in, from a file, a photo or pasted text, on its way to a preview."""

from functools import partial

import flet as ft

from wayworn.app import incoming, reader, starters
from wayworn.app.preview import Choices
from wayworn.app.reading import read_anything
from wayworn.errors import WaywornError
from wayworn.importers.actor import Actor
from wayworn.importers.food_list import FoodList
from wayworn.table import fold
from wayworn.ui.app import App
from wayworn.ui.screens.preview import Offer, offer_of, preview
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.fields import text_field
from wayworn.ui.widgets.layout import page
from wayworn.ui.widgets.text import aside


async def offer_for(app: App, found: reader.Incoming, by_camera: bool = False) -> Offer:
    progress = app.progress("Reading")
    return await offer_of(
        app, partial(incoming.preview, app.shelf, app.current, found, by_camera, progress)
    )


def _import_offer(app: App, found: Actor | FoodList) -> Offer:
    title = f"Bring in {found.name}" if isinstance(found, Actor) else "A list of foods"
    opened = app.current
    if opened:
        table = opened.table
    elif isinstance(found, Actor):
        table = starters.new_table(found.name, found.system)
    else:
        raise WaywornError("That is a list of foods. Open a table, and import it there.")
    changes = found.changes_for(table)

    async def apply(_: Choices) -> None:
        if opened:
            await opened.commit(found.changes_for)
        else:
            solo = fold.attempt(table, changes)
            app.enter(await app.shelf.create(solo, solo.characters[0].id))

    lines = [step.line for step in fold.steps(table, changes)]
    return Offer(
        title,
        lines or ["The table already has all of this."],
        found.notes,
        apply if changes else None,
    )


async def file_picked(app: App, name: str, content: bytes) -> None:
    found = read_anything(content, name)
    offer = (
        _import_offer(app, found)
        if isinstance(found, Actor | FoodList)
        else await offer_for(app, found)
    )
    app.go("Preview", preview, offer)


async def photo_picked(app: App, name: str, content: bytes) -> None:
    """A looping code takes a picture of each part, gathered as they come."""
    if not (texts := await app.device.decoder.decode(content)):
        raise WaywornError(f"No QR code could be read in {name}. Try a sharper or closer picture.")
    if whole := app.collector.add(texts[0]):
        app.go("Preview", preview, await offer_for(app, reader.read(whole)))
    else:
        app.say(f"That is {app.collector.have} of {app.collector.total} parts. Add the others.")


def paste(app: App) -> ft.Control:
    typed: list[str] = ft.use_memo(lambda: [""], [])

    async def read() -> None:
        app.go("Preview", preview, await offer_for(app, reader.read(typed[0])))

    return page(
        aside("On the other device, show its code and copy it as text. Line breaks do no harm."),
        text_field("The code", typed[0], partial(typed.__setitem__, 0), 4, focus=True),
        dock=button("Read it", read, weight="main"),
    )
