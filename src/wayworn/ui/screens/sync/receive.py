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


async def file_picked(app: App, name: str, content: bytes) -> None:
    await open_preview(app, read_anything(content, name))


async def photo_picked(app: App, name: str, content: bytes) -> None:
    """A looping code takes a picture of each part, gathered as they come."""
    if not (texts := await app.device.decoder.decode(content)):
        raise WaywornError(f"No QR code could be read in {name}. Try a sharper or closer picture.")
    if whole := app.collector.add(texts[0]):
        await open_preview(app, read(whole))
    else:
        app.say(f"That is {app.collector.have} of {app.collector.total} parts. Add the others.")


def paste(app: App) -> ft.Control:
    typed: list[str] = ft.use_memo(lambda: [""], [])

    return page(
        aside("On the other device, show its code and copy it as text. Line breaks do no harm."),
        text_field("The code", typed[0], partial(typed.__setitem__, 0), 4, focus=True),
        dock=button("Read it", lambda: open_preview(app, read(typed[0])), weight="main"),
    )
