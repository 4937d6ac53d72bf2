"""Pages for when the app cannot go on, or not yet. They lean on no table and no other screen."""

import asyncio
from collections.abc import Awaitable, Callable

import flet as ft

from wayworn.device import Device
from wayworn.errors import WaywornError
from wayworn.ui import theme
from wayworn.ui.files import save_rescue
from wayworn.ui.widgets.layout import page as reading_page
from wayworn.ui.widgets.text import aside, body, display


def show_recovery(
    page: ft.Page,
    device: Device,
    failure: BaseException,
    restart: Callable[[bool], Awaitable[None]],
) -> None:
    """`restart` is told whether to reopen the last table."""
    kind = "" if isinstance(failure, WaywornError) else f"{type(failure).__name__}: "
    cause = aside(f"{kind}{failure}"[:500])

    async def export() -> None:
        try:
            await save_rescue(device)
        except WaywornError as fault:
            cause.value = str(fault)
            page.update()

    async def again() -> None:
        await restart(True)

    async def elsewhere() -> None:
        await restart(False)

    content = reading_page(
        display("Wayworn has stumbled", 28),
        body("Everything that was shown as done is still stored. Export it, then try again."),
        cause,
        ft.FilledButton("Export file", on_click=export),
        ft.FilledTonalButton("Try again", on_click=again),
        ft.TextButton("Go to the first screen", on_click=elsewhere),
    )
    _show(page, device, content)


async def show_upgrading(page: ft.Page, device: Device) -> None:
    about = "This happens once. A long campaign takes up to a minute, so keep the app open."
    _show(page, device, reading_page(display("Updating your tables", 28), body(about)))
    device.shell.ready()
    # Lets the page be sent.
    await asyncio.sleep(0)


def _show(page: ft.Page, device: Device, content: ft.Control) -> None:
    theme.dress(page, "system", device.shell.surroundings.reduced_motion)
    page.views[0].controls = [ft.SafeArea(content, expand=True, minimum_padding=16)]
    page.update()
