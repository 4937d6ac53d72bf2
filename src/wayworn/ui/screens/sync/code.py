"""Showing this device's code, with the screen kept awake."""

import asyncio
from functools import partial

import flet as ft

from wayworn.app import sending
from wayworn.formats import frames, qr
from wayworn.ui.app import App, fleeting, on_tap, use_state
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.layout import STRETCH, controls, flow
from wayworn.ui.widgets.text import aside


def qr_picture(text: str, name: str) -> ft.Image:
    return ft.Image(
        qr.png(text),
        fit=ft.BoxFit.CONTAIN,
        filter_quality=ft.FilterQuality.NONE,
        gapless_playback=True,
        semantics_label=name,
    )


@fleeting
def show_code(app: App) -> ft.Control:
    unmade: sending.Outgoing | None = None
    code, set_code = use_state(unmade)
    frame, set_frame = use_state(0)
    shell = app.device.shell

    async def keep_showing() -> None:
        while True:
            set_code(made := await sending.code_of(app.opened))
            set_frame(0)
            await shell.keep_awake(True)
            # A loop is never renewed, since a scanner that is half-way would have to start again.
            while len(made.frames) > 1:
                await asyncio.sleep(1 / frames.FRAMES_A_SECOND)
                set_frame(lambda shown: (shown + 1) % len(made.frames))
            await asyncio.sleep(sending.REFRESH_SECONDS)

    ft.use_effect(on_tap(keep_showing), [app.table], on_tap(partial(shell.keep_awake, False)))
    if not code:
        return ft.Container()

    async def save() -> None:
        await shell.share_file(code.file.name, code.file.content, code.file.mime)

    total = len(code.frames)
    host = app.opened.is_host
    whom = "Players: tap Sync, then scan this." if host else "Hold this up for the GM to scan."
    words = aside(
        f"{whom} Part {frame % total + 1} of {total}; keep scanning." if total > 1 else whom
    )
    words.text_align = ft.TextAlign.CENTER
    picture = ft.Container(qr_picture(code.frames[frame % total], "QR code"), expand=True)
    copy = ft.CopyToClipboard(code.text)
    ways = flow(
        button("Copy as text", partial(app.say, "Copied."), weight="quiet", gesture=copy),
        button("Send as a file", save, weight="quiet"),
        button("Done", app.show_tab if host else app.back),
        gap=4,
        centred=True,
    )
    return ft.Column(controls((picture, words, ways)), horizontal_alignment=STRETCH, spacing=6)
