"""Starts the app on CPython: on Android and iOS, or under Flet's web server."""

import os
from pathlib import Path

import flet as ft

from wayworn.device import Device
from wayworn.device.native.decoder import ZbarDecoder
from wayworn.device.native.shell import FletShell
from wayworn.device.native.store import SqliteStore
from wayworn.ui.main import start

# Paths are inside the Flet project's assets. A native family has one file, and Flutter
# thickens it for bold.
FONTS = {"Body": "fonts/Body-Regular.ttf", "Display": "fonts/Display-Bold.ttf"}


async def main(page: ft.Page) -> None:
    page.fonts = dict(FONTS)
    store = SqliteStore(Path(os.environ["FLET_APP_STORAGE_DATA"], "wayworn.sqlite3"))
    await start(page, Device(store, ZbarDecoder(), FletShell(page)))


def run() -> None:
    # The host and no_cdn matter only under the web server, which then keeps to this machine.
    ft.run(main, host="127.0.0.1", no_cdn=True, web_renderer=ft.WebRenderer.CANVAS_KIT)
