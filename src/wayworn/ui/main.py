"""Starts the screens on a page, and falls back to the recovery page if they fail."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import flet as ft

from wayworn.app.shelf import Shelf
from wayworn.device import Device
from wayworn.errors import WaywornError
from wayworn.ui.app import App
from wayworn.ui.flet_internals import watch_drawing
from wayworn.ui.frame import root
from wayworn.ui.recovery import show_recovery, show_upgrading
from wayworn.ui.screens.sync.receive import file_picked, photo_picked

RESTARTED = (
    "The browser cut off its storage, so Wayworn restarted. Check that your last tap counted."
)


def prepare(device: Device) -> Callable[[ft.Page], Awaitable[None]]:
    """Reads the last table while there is no page yet, and gives the way to start on one."""
    return partial(start, device=device, early=asyncio.ensure_future(_read_early(device)))


async def _read_early(device: Device) -> Shelf | None:
    """None if there is something to show, an upgrade or a fault, which `start` then meets again."""

    async def not_yet() -> None:
        raise WaywornError("An upgrade needs a page.")

    with suppress(WaywornError):
        shelf = await Shelf.open(device.store, upgrading=not_yet)
        if shelf.last:
            await shelf.peek(shelf.last)
        return shelf
    return None


async def start(
    page: ft.Page, device: Device, reopen: bool = True, early: Awaitable[Shelf | None] | None = None
) -> None:
    def fail(failure: BaseException) -> None:
        logging.getLogger(__name__).error("The screens failed", exc_info=failure)
        show_recovery(page, device, failure, partial(start, page, device))

    page.title = "Wayworn"
    page.padding = 0
    try:
        shelf = await early if early else None
        upgrading = partial(show_upgrading, page, device)
        app = App(page, device, shelf or await Shelf.open(device.store, upgrading=upgrading), fail)
        app.dress()
        if reopen and app.shelf.last:
            app.current = await app.shelf.open_table(app.shelf.last)
        if device.shell.surroundings.restarted:
            saved = app.current and app.current.last_line
            app.say(RESTARTED + f" The last thing saved: {saved}" * bool(saved))
        _listen(app)
        page.render(root, app)
        watch_drawing(page, fail)
    except Exception as failure:
        fail(failure)
    device.shell.ready()


def _listen(app: App) -> None:
    page, view = app.page, app.page.views[0]

    async def back_pressed() -> None:
        await view.confirm_pop(not app.back())

    def resized() -> None:
        # A keyboard sliding up changes only the height, which no screen is drawn from.
        if page.width != app.layout.width:
            app.measure()
            app.redraw()

    page.data = app
    page.on_resize = resized
    view.can_pop, view.on_confirm_pop = False, back_pressed
    app.device.shell.watch(app.restyle)
    app.device.shell.on_back(app.back)
    app.file_picker.on_result = partial(_picked, app, file_picked)
    app.photo_picker.on_result = partial(_picked, app, photo_picked)


async def _picked(
    app: App, receive: Callable[[App, str, bytes], Awaitable[None]], event: ft.FilePickerResultEvent
) -> None:
    async def read(file: ft.FilePickerFile) -> None:
        await receive(app, file.name, await app.device.shell.read_picked(file.bytes))

    for file in event.files:
        await app.run(partial(read, file))
