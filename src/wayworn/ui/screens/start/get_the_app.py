"""Passing the app on, and installing it in the way that this platform needs."""

from functools import partial
from urllib.parse import urlsplit

import flet as ft

from wayworn.ui.app import App
from wayworn.ui.screens.banners import IOS_INSTALL, PLAIN_HTTP
from wayworn.ui.screens.start.device_check import TITLE, device_check
from wayworn.ui.screens.sync.code import qr_picture
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.layout import card, page
from wayworn.ui.widgets.text import aside, body, heading

HOW_TO_INSTALL = {
    "installed": "Wayworn is installed on this device.",
    "prompt": "Installed, Wayworn opens from the home screen and keeps its tables safer.",
    "ios": IOS_INSTALL,
    "menu": "Open your browser's menu, and choose Install or Add to Home screen.",
}


def get_the_app(app: App) -> ft.Control:
    shell = app.device.shell
    around = shell.surroundings
    local = urlsplit(around.address).hostname in ("localhost", "127.0.0.1", "::1")
    return page(
        around.address
        and card(
            heading("For your friends"),
            ft.Container(qr_picture(around.address, "The app's address"), height=280),
            body(around.address),
            aside(
                "Only this computer can open that address. To reach phones, run wayworn --lan."
                if local
                else "Any phone's camera opens this. It is a link to the app, and holds no table."
            ),
        ),
        card(
            heading("On this device"),
            body(HOW_TO_INSTALL[around.install] if around.secure else PLAIN_HTTP),
            around.install == "prompt" and button("Install", shell.install, weight="main"),
            button(TITLE, partial(app.go, TITLE, device_check)),
        ),
    )
