"""The camera as Sync and Scan code share it: which way it faces, and each code dealt with once."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Any

import flet as ft

from wayworn.errors import WaywornError
from wayworn.formats import codes
from wayworn.formats.messages import Code
from wayworn.ui import theme
from wayworn.ui.app import App, use_state
from wayworn.ui.viewfinder import NEEDS_HTTPS, REFUSED, Viewfinder
from wayworn.ui.widgets.buttons import button, icon_button

# A code has left the view after so many frames without it, over so many seconds.
GONE_FRAMES, GONE_SECONDS = 3, 1.5


class Sightings:
    """The camera sees a code many times over. It is dealt with again only once it has left."""

    def __init__(self) -> None:
        self.handled: set[str] = set()
        # Whatever a screen wants forgotten at the same time.
        self.held: object = None
        self._empty, self._seen_at = 0, 0.0

    def note(self, in_view: bool, now: float) -> None:
        self._empty, self._seen_at = (0, now) if in_view else (self._empty + 1, self._seen_at)
        if self._empty >= GONE_FRAMES and now - self._seen_at >= GONE_SECONDS:
            self.handled.clear()
            self.held = None


@dataclass(frozen=True)
class Camera:
    # None while it is off, and then a button to start it.
    view: ft.Control | None
    start: ft.Control | None
    trouble: str
    # How much of a looping code has been read.
    progress: str


def use_camera(
    app: App,
    use: str,
    take: Callable[[Code, Sightings], Awaitable[None]],
    *,
    front: bool = False,
    starts: bool = True,
    paused: bool = False,
) -> Camera:
    """`use` is what the choice of camera is kept under."""
    prefs = app.shelf.prefs
    trouble, set_trouble = use_state(REFUSED if prefs.get("camera") == "refused" else "")
    on, set_on = use_state(starts)
    progress, set_progress = use_state("")
    sightings: Sightings = ft.use_memo(Sightings, [])
    latest: Any = ft.use_ref()
    latest.current = take, paused
    front = prefs.get(f"camera/{use}", "front" if front else "back") == "front"

    async def read(text: str) -> None:
        try:
            whole = app.collector.add(text)
        except WaywornError:
            sightings.handled.add(text)
            raise
        set_progress(
            "" if whole else f"Hold steady: {app.collector.have} of {app.collector.total} parts."
        )
        if whole and whole not in sightings.handled:
            sightings.handled |= {whole}
            await latest.current[0](codes.from_text(whole), sightings)

    async def seen(texts: list[str]) -> None:
        sightings.note(bool(texts), monotonic())
        for text in texts:
            if text not in sightings.handled and not latest.current[1]:
                await app.run(partial(read, text))

    async def keep(key: str, value: str) -> None:
        await app.shelf.set_pref(key, value)
        app.redraw()

    def troubled(cause: str) -> None:
        set_trouble(cause)
        if cause == REFUSED:
            app.page.run_task(app.run, partial(keep, "camera", "refused"))

    async def start() -> None:
        set_trouble("")
        set_on(True)
        await keep("camera", "")

    if not app.device.shell.surroundings.secure:
        return Camera(None, None, NEEDS_HTTPS, "")
    if trouble or not on:
        again = button("Try the camera again" if trouble else "Start the camera", start)
        return Camera(None, again, trouble, "")
    flip = partial(keep, f"camera/{use}", "back" if front else "front")
    corner = ft.Container(
        icon_button("Flip the camera", flip, ft.Icons.CAMERASWITCH, theme.RAISED), right=4, bottom=4
    )
    picture = ft.Container(
        Viewfinder(app.device, seen, troubled, front), left=0, top=0, right=0, bottom=0
    )
    view = ft.Container(
        ft.Stack([picture, corner]), border_radius=16, clip_behavior=ft.ClipBehavior.HARD_EDGE
    )
    return Camera(view, None, "", progress)
