"""Trying each thing that the app needs of a device, for a bug report."""

import secrets
from collections.abc import Awaitable, Callable
from time import monotonic

import flet as ft

from wayworn.device import Device
from wayworn.errors import WaywornError
from wayworn.formats import frames, qr
from wayworn.storage.records import only
from wayworn.ui import theme
from wayworn.ui.app import App, fleeting, use_state
from wayworn.ui.viewfinder import Viewfinder
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.copying import copy_button
from wayworn.ui.widgets.layout import card, column, grow, page, row
from wayworn.ui.widgets.text import aside, body, strong

TITLE = "Check this device"
SCRATCH, KNOWN_CODE = "device/check", "WAYWORN CHECKS THIS DEVICE"
FAILED, UNTRIED = "Failed: ", "Not tried yet"
FRAMES_TIMED = 5


async def _store(device: Device) -> str:
    text = secrets.token_hex(8)
    await device.store.write({SCRATCH: text})
    found = await device.store.get(SCRATCH)
    await device.store.write({}, [only(SCRATCH)])
    if found != text:
        raise WaywornError("What was written did not come back.")
    return "Wrote a record and read it back"


async def _reader(device: Device) -> str:
    if await device.decoder.decode(qr.png(KNOWN_CODE)) != [KNOWN_CODE]:
        raise WaywornError("A known code was not read.")
    return "Read a known code"


CHECKS: dict[str, Callable[[Device], Awaitable[str]]] = {"Store": _store, "Code reader": _reader}


async def _tried(check: Callable[[Device], Awaitable[str]], device: Device) -> str:
    began = monotonic()
    try:
        return f"{await check(device)} in {(monotonic() - began) * 1000:.0f} ms"
    except WaywornError as fault:
        return f"{FAILED}{fault}"


@fleeting
def device_check(app: App) -> ft.Control:
    results, set_results = use_state({**dict.fromkeys(CHECKS, "Checking…"), "Camera": UNTRIED})
    is_filming, set_filming = use_state(False)
    seen_at: list[float] = ft.use_memo(list, [is_filming])

    def found(news: dict[str, str]) -> None:
        set_results(lambda known: known | news)

    async def check_all() -> None:
        for name, check in CHECKS.items():
            found({name: await _tried(check, app.device)})
        found(await app.device.shell.facts())

    def filmed(result: str) -> None:
        found({"Camera": result})
        set_filming(False)

    async def saw_frame(codes: list[str]) -> None:
        seen_at.append(monotonic())
        if len(seen_at) == FRAMES_TIMED + 1:
            each = (seen_at[-1] - seen_at[0]) / FRAMES_TIMED
            filmed(f"Started, and a frame was searched every {each * 1000:.0f} ms")

    def film() -> None:
        found({"Camera": "Starting…"})
        set_filming(True)

    def start() -> None:
        app.page.run_task(app.run, check_all)

    ft.use_effect(start, [])
    lines = (f"{name}: {result}" for name, result in results.items())
    report = "\n".join((f"Wayworn, format {frames.VERSION}", *lines))
    finder = is_filming and ft.Container(
        Viewfinder(app.device, saw_frame, lambda cause: filmed(FAILED + cause)), height=160
    )
    return page(
        card(*(_result(name, result) for name, result in results.items())),
        finder,
        aside("The report holds nothing from your tables."),
        dock=row(
            grow(button("Try the camera", film)),
            grow(ft.Container(copy_button(app, "Copy the report", report, "Copied.", "main"))),
        ),
    )


def _result(name: str, result: str) -> ft.Control:
    colour = theme.DANGER if result.startswith(FAILED) else theme.MUTED
    return column(strong(name), body(result, colour), gap=0)
