"""The scanner. A GM stays in it from phone to phone, and sees who is still missing."""

from functools import partial

import flet as ft

from wayworn.app import sending
from wayworn.app.receive.plan import Plan
from wayworn.formats import codes
from wayworn.rules.words import listed
from wayworn.ui import theme
from wayworn.ui.app import App, fleeting, use_state
from wayworn.ui.files import import_button, photo_button
from wayworn.ui.screens.player.marks import track_picture
from wayworn.ui.screens.sync.code import show_code
from wayworn.ui.screens.sync.preview import plan_for, plan_page
from wayworn.ui.screens.sync.receive import paste
from wayworn.ui.viewfinder import Viewfinder
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.layout import STRETCH, beside, card, flow, grow, notice, pane, row
from wayworn.ui.widgets.text import announced, body

# A share of the screen that leaves the camera less than a pixel.
TUCKED_AWAY = 50_000


@fleeting
def scan(app: App) -> ft.Control:
    none: Plan | None = None
    plan, set_plan = use_state(none)
    trouble, set_trouble = use_state("")
    parts, set_parts = use_state("")
    # The camera sees a code many times over, and each is dealt with once.
    handled: set[str] = ft.use_memo(set, [])
    hosting = bool(app.current and app.current.is_host)

    async def take(text: str) -> None:
        if plan or text in handled:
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
            found = await plan_for(app, codes.from_text(whole), by_camera=True)
            why_not = " ".join((f"{found.title}.", *found.lines, *found.warnings))
            app.say(None if found.can_apply else why_not)
            set_plan(found if found.can_apply else None)
            await app.device.shell.buzz()

    async def seen(texts: list[str]) -> None:
        await app.run(partial(take, texts[0]))

    def applied() -> None:
        if not hosting:
            app.show_tab()
        set_plan(None)
        app.say(None)

    view = ft.Container(
        None if trouble else Viewfinder(app.device, seen, set_trouble),
        border_radius=16,
        clip_behavior=ft.ClipBehavior.HARD_EDGE,
        expand=5,
        visible=not trouble,
    )
    side: ft.Control
    if plan:
        # The camera is tucked away but left running, so that it is ready for the next phone.
        side = plan_page(app, plan, applied, partial(set_plan, None))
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
    share = TUCKED_AWAY if plan else 3 if wide else 4 if hosting else 2
    panes: list[ft.Control] = [view, ft.Container(side, expand=share)]
    return beside(*panes) if wide else ft.Column(panes, horizontal_alignment=STRETCH)


def _beside_the_camera(app: App, status: ft.Control, hosting: bool) -> ft.Control:
    pasting = button("Paste a code", partial(app.go, "Paste a code", paste))
    others = flow(photo_button(app), pasting, import_button(app), gap=6)
    show = partial(app.go, "The party code", show_code)
    dock = hosting and button("Show code", show, ft.Icons.QR_CODE_2, "main")
    return pane(status, hosting and _roll_call(app), others, dock=dock)


def _roll_call(app: App) -> ft.Control:
    call = sending.roll_call(app.opened)
    verdict = "Nobody is missing. Scan any new phones, then show the party code."
    if call.missing:
        verdict = f"Still to scan: {listed(call.missing)}."
    elif not call.scanned:
        verdict = "No phone has been scanned yet."
    scanned = (
        row(
            ft.Icon(ft.Icons.CHECK, color=theme.MOSS), grow(body(c.name)), track_picture(app, c, 24)
        )
        for c in app.table.roster
        if c.name in call.scanned
    )
    return card(announced(body(verdict)), *scanned, gap=6)
