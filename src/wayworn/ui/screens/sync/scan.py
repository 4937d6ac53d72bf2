"""Scan code, which previews each code. A GM stays in it from phone to phone."""

from functools import partial

import flet as ft

from wayworn.app.receive.plan import Plan
from wayworn.formats.messages import Code
from wayworn.ui.app import App, fleeting, use_state
from wayworn.ui.files import import_button, photo_button
from wayworn.ui.screens.sync.camera import Sightings, use_camera
from wayworn.ui.screens.sync.code import show_code
from wayworn.ui.screens.sync.preview import plan_for, plan_page
from wayworn.ui.screens.sync.receive import paste
from wayworn.ui.screens.sync.roll_call import party_for_players, roll_call_words
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.layout import STRETCH, beside, card, flow, notice, pane
from wayworn.ui.widgets.text import announced, body

# A share of the screen that leaves the camera less than a pixel.
TUCKED_AWAY = 50_000


@fleeting
def scan(app: App) -> ft.Control:
    none: Plan | None = None
    plan, set_plan = use_state(none)
    hosting = bool(app.current and app.current.is_host)

    async def take(code: Code, _: Sightings) -> None:
        found = await plan_for(app, code, by_camera=True)
        app.say(None if found.can_apply else " ".join((f"{found.title}.", *found.lines)))
        set_plan(found if found.can_apply else None)
        await app.device.shell.buzz()

    def applied() -> None:
        if not hosting:
            app.show_tab()
        set_plan(None)
        app.say(None)

    camera = use_camera(app, "scan", take, paused=bool(plan))
    side: ft.Control
    if plan:
        # The camera is tucked away but left running, so that it is ready for the next phone.
        side = plan_page(app, plan, set_plan, applied, partial(set_plan, None))
    else:
        whose = "a player's phone" if hosting else "the GM's code"
        status = announced(body(camera.progress or f"Point the camera at {whose}."))
        if camera.trouble:
            others = "A photo, pasted text or a file works just as well."
            status = notice(f"{camera.trouble} {others}", camera.start)
        side = _beside_the_camera(app, status, hosting)
    wide = app.layout.is_wide
    share = TUCKED_AWAY if plan else 3 if wide else 4 if hosting else 2
    view = ft.Container(camera.view, expand=5, visible=bool(camera.view))
    panes: list[ft.Control] = [view, ft.Container(side, expand=share)]
    return beside(*panes) if wide else ft.Column(panes, horizontal_alignment=STRETCH)


def _beside_the_camera(app: App, status: ft.Control, hosting: bool) -> ft.Control:
    pasting = button("Paste a code", partial(app.go, "Paste a code", paste))
    others = flow(photo_button(app), pasting, import_button(app), gap=6)
    if not hosting:
        return pane(status, others)
    show = button(
        "Show code", partial(app.go, "The party code", show_code), ft.Icons.QR_CODE_2, "main"
    )
    call = card(roll_call_words(app), *party_for_players(app, 24, 6, only_scanned=True), gap=6)
    return pane(status, call, others, dock=show)
