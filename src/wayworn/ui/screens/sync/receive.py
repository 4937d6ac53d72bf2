"""Whatever comes in, from a file, a photo or pasted text, on its way to a preview."""

from functools import partial

import flet as ft

from wayworn.app.receive.reading import read, read_anything
from wayworn.errors import WaywornError
from wayworn.ui.app import App
from wayworn.ui.screens.sync.preview import open_preview
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.fields import text_field
from wayworn.ui.widgets.layout import page
from wayworn.ui.widgets.text import aside


async def file_picked(app: App, name: str, content: bytes | str) -> None:
    coin = app.current.table.rules.only_coin if app.current else None
    await open_preview(app, read_anything(content, name, coin))


async def photo_picked(app: App, name: str, content: bytes) -> None:
    """A looping code takes a picture of each part, gathered as they come."""
    if not (texts := await app.device.decoder.decode(content)):
        raise WaywornError(f"No QR code could be read in {name}. Try a sharper or closer picture.")
    if whole := app.collector.add(texts[0]):
        await open_preview(app, read(whole))
    else:
        app.say(f"That is {app.collector.have} of {app.collector.total} parts. Add the others.")


def paste(app: App) -> ft.Control:
    how = "On the other device, show its code and copy it as text. Line breaks do no harm."
    return _pasting(app, "The code", f"{how} A food list's cells can be pasted here too.")


def paste_cells(app: App) -> ft.Control:
    how = "In your spreadsheet, copy the foods together with the row of headings above them."
    return _pasting(app, "The cells", how)


def _pasting(app: App, label: str, how: str) -> ft.Control:
    typed: list[str] = ft.use_memo(lambda: [""], [])

    return page(
        aside(how),
        text_field(label, typed[0], partial(typed.__setitem__, 0), 4, focus=True),
        dock=button("Read it", lambda: file_picked(app, "", typed[0]), weight="main"),
    )
