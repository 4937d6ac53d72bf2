"""The scanner. A GM stays in it from phone to phone, and sees who is still missing."""

from functools import partial

import flet as ft

from wayworn.app import outgoing, reader
from wayworn.rules.words import listed
from wayworn.ui import theme
from wayworn.ui.app import App, fleeting, use_state
from wayworn.ui.files import import_button, photo_button
from wayworn.ui.screens.code import show_code
from wayworn.ui.screens.marks import track_picture
from wayworn.ui.screens.preview import Offer, offer_page
from wayworn.ui.screens.receive import offer_for, paste
from wayworn.ui.viewfinder import Viewfinder
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.layout import STRETCH, beside, card, flow, grow, notice, pane, row
from wayworn.ui.widgets.text import announced, body

# A share of the screen that leaves the camera less than a pixel.
TUCKED_AWAY = 50_000


@fleeting
def scan(app: App) -> ft.Control:
    none: Offer | None = None
    offer, set_offer = use_state(none)
    trouble, set_trouble = use_state("")
    parts, set_parts = use_state("")
    # The camera sees a code many times over, and each is dealt with once.
    handled: set[str] = ft.use_memo(set, [])
    hosting = bool(app.current and app.current.is_host)

    async def take(text: str) -> None:
        if offer or text in handled:
            return
        handled.add(text)
        whole = app.collector.add(text)
        set_parts(
            "" if whole else f"Hold steady: {app.collector.have} of {app.collector.total} parts."
        )
        if not whole:
            handled.discard(text)
        elif whole == text or whole not in handled:
            handled.add(whole)
            found = await offer_for(app, reader.read(whole), by_camera=True)
            app.say(
                None
                if found.apply
                else " ".join((f"{found.title}.", *found.lines, *found.warnings))
            )
            set_offer(found if found.apply else None)
            await app.device.shell.buzz()

    async def seen(texts: list[str]) -> None:
        await app.run(partial(take, texts[0]))

    def applied() -> None:
        if not hosting:
            app.show_tab()
        set_offer(None)
        app.say(None)

    view = ft.Container(
        None if trouble else Viewfinder(app.device, seen, set_trouble),
        border_radius=16,
        clip_behavior=ft.ClipBehavior.HARD_EDGE,
        expand=5,
        visible=not trouble,
    )
    side: ft.Control
    if offer:
        # The camera is tucked away but left running, so that it is ready for the next phone.
        side = offer_page(app, offer, applied, partial(set_offer, None))
    else:
        whose = "a player's phone" if hosting else "the GM's code"
        retry = button("Try the camera again", partial(set_trouble, ""))
        status = (
            notice(f"{trouble} A photo, pasted text or a file works just as well.", retry)
            if trouble
            else announced(body(parts or f"Point the camera at {whose}."))
        )
        side = _beside_the_camera(app, status, hosting)
    wide = app.layout.is_wide
    share = TUCKED_AWAY if offer else 3 if wide else 4 if hosting else 2
    panes: list[ft.Control] = [view, ft.Container(side, expand=share)]
    return beside(*panes) if wide else ft.Column(panes, horizontal_alignment=STRETCH)


def _beside_the_camera(app: App, status: ft.Control, hosting: bool) -> ft.Control:
    others = flow(
        photo_button(app),
        button("Paste a code", partial(app.go, "Paste a code", paste)),
        import_button(app),
        gap=6,
    )
    show = partial(app.go, "The party code", show_code)
    dock = hosting and button("Show code", show, ft.Icons.QR_CODE_2, "main")
    return pane(status, hosting and _roll_call(app), others, dock=dock)


def _roll_call(app: App) -> ft.Control:
    call = outgoing.roll_call(app.opened)
    verdict = "Nobody is missing. Scan any new phones, then show the party code."
    if call.missing:
        verdict = f"Still to scan: {listed(call.missing)}."
    elif not call.scanned:
        verdict = "No phone has been scanned yet."
    scanned = (
        row(
            ft.Icon(ft.Icons.CHECK, color=theme.MOSS),
            grow(body(each.name)),
            track_picture(app, each, 24),
        )
        for each in app.table.roster
        if each.name in call.scanned
    )
    return card(announced(body(verdict)), *scanned, gap=6)
