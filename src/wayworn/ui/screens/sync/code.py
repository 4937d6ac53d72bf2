"""Showing this device's code, with the screen kept awake."""

import asyncio
from contextlib import suppress
from functools import partial
from time import monotonic

import flet as ft

from wayworn.app import looping, sending
from wayworn.formats import qr
from wayworn.ui.app import App, fleeting, handled, use_state
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.copying import copy_button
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


def use_code(
    app: App, kit: sending.Outgoing | None = None, meanwhile: sending.Outgoing | None = None
) -> tuple[sending.Outgoing | None, int]:
    """A kit's code or this device's, kept up to date, and which of its frames to show."""
    showing, show = use_state((kit or meanwhile, 0))
    moved: asyncio.Event = ft.use_memo(asyncio.Event, [])
    opened, shell = app.opened, app.device.shell

    async def loop(code: sending.Outgoing) -> None:
        made = monotonic()
        for lap in looping.laps(len(code.frames), lambda: monotonic() - made):
            for frame, seconds in enumerate(lap):
                show((code, frame))
                await asyncio.sleep(seconds)
            # Only between laps: a reader that is half-way has to start again.
            if moved.is_set():
                return

    async def keep_showing() -> None:
        while True:
            moved.clear()
            code = kit or await sending.code_of(opened)
            show((code, 0))
            if len(code.frames) == 1:
                with suppress(TimeoutError):
                    await asyncio.wait_for(moved.wait(), sending.REFRESH_SECONDS)
                continue
            await loop(code)

    head = opened.head
    ft.use_effect(moved.set, [app.table, head.phones, head.link, head.outbox, head.done])
    ft.use_effect(handled(keep_showing), [opened], cleanup=lambda: None)
    # On its own, since the page answers only between frames and the code should not wait.
    awake, asleep = (handled(partial(shell.keep_awake, on)) for on in (True, False))
    ft.use_effect(awake, [], asleep)
    return showing


def code_picture(code: sending.Outgoing | None, frame: int) -> ft.Control:
    return ft.Container(qr_picture(code.frames[frame], "QR code") if code else None, expand=True)


def part_words(code: sending.Outgoing | None, frame: int) -> str:
    total = len(code.frames) if code else 1
    return f" Part {frame + 1} of {total}; keep scanning." * (total > 1)


@fleeting
def show_code(
    app: App, kit: sending.Outgoing | None = None, meanwhile: sending.Outgoing | None = None
) -> ft.Control:
    """`meanwhile` is the code that was on the last screen, which stands until a new one is made."""
    (code, frame), shell = use_code(app, kit, meanwhile), app.device.shell
    if not code:
        return ft.Container()

    async def save() -> None:
        await shell.share_file(code.file.name, code.file.content, code.file.mime)

    host = app.opened.is_host
    whom = "Players: tap Sync, then scan this." if host else "Hold this up for the GM to scan."
    whom = "The other GM taps Sync, or Join a table, and scans this." if kit else whom
    words = aside(whom + part_words(code, frame))
    words.text_align = ft.TextAlign.CENTER
    picture = code_picture(code, frame)
    ways = flow(
        copy_button(app, "Copy as text", code.text, "Copied.", "quiet"),
        button("Send as a file", save, weight="quiet"),
        button("Done", app.show_tab),
        gap=4,
        centred=True,
    )
    return ft.Column(controls((picture, words, ways)), horizontal_alignment=STRETCH, spacing=6)
