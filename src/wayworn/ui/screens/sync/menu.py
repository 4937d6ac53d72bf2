"""Sync: one guided round of codes, and the same things as files."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from wayworn.app.receive.takeover import Takeover
from wayworn.rules.clock import DAY
from wayworn.rules.words import counted, duration
from wayworn.storage.volume import wall_clock
from wayworn.ui.app import App
from wayworn.ui.files import export_file, import_button
from wayworn.ui.screens.player.bring import bring_button
from wayworn.ui.screens.sync.code import show_code
from wayworn.ui.screens.sync.preview import open_preview
from wayworn.ui.screens.sync.scan import scan
from wayworn.ui.widgets.buttons import button, tile
from wayworn.ui.widgets.layout import Item, card, flow, page
from wayworn.ui.widgets.text import aside, heading


def sync(app: App) -> ft.Control:
    opened = app.opened

    def scanning(caption: str) -> ft.Control:
        begin = partial(app.go, "Scanning", scan)
        return tile("Scan code", caption, begin, ft.Icons.QR_CODE_SCANNER)

    def showing(caption: str) -> ft.Control:
        title = "The party code" if opened.is_host else "Your code"
        return tile("Show code", caption, partial(app.go, title, show_code), ft.Icons.QR_CODE_2)

    if opened.is_host:
        steps = (
            scanning("First, each phone that has joined"),
            showing("Then everyone scans you, new players too"),
        )
        about = "An export is the whole table, secrets included: keep it as your backup."
    else:
        steps = (
            showing(f"First, let the GM scan you: {counted(opened.unsent, 'change')} to send"),
            scanning("Then scan the GM's code"),
        )
        about = "An export holds your changes, for the GM to import."
    files = flow(
        button("Export file", partial(export_file, app), ft.Icons.SAVE_ALT),
        import_button(app),
        button("Share", partial(export_file, app, True), ft.Icons.SHARE),
    )
    more = () if opened.is_host else _guest(app)
    return page(*steps, card(heading("By file"), aside(about), files), *more)


def _guest(app: App) -> Sequence[Item]:
    take_over = partial(open_preview, app, Takeover(app.opened.id), "Take over")
    minutes = max(0, wall_clock() - (app.opened.last_scan or 0)) // 60_000
    span = counted(minutes // DAY, "day") if minutes >= DAY else duration(minutes)
    ago = f"{span} ago" if minutes else "just now"
    return [
        app.opened.last_scan
        and aside(f"Last scan: {ago}. Your changes are provisional until the GM has them."),
        flow(bring_button(app), button("Take over as GM", take_over, weight="quiet")),
    ]
