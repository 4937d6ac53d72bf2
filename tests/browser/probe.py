"""A small app that stands in for the screens, so that the platform is tested on its own.

It is bundled as wayworn/ui/main.py, and runs in the browser.
"""

import flet as ft

from wayworn.errors import WaywornError
from wayworn.ui.viewfinder import Viewfinder

RELEASE = "first"
device = None
show = None


def warm():
    """Touches Flet's lazy imports, as the real screens do."""
    return ft.Column, ft.Text, ft.Button, ft.TextField


@ft.component
def Probe():
    global show
    text, show = ft.use_state("Nothing yet")
    scanning, set_scanning = ft.use_state(False)
    surroundings, set_surroundings = ft.use_state(device.shell.surroundings)
    ft.on_mounted(lambda: device.shell.watch(lambda: set_surroundings(device.shell.surroundings)))

    async def found(codes):
        if codes:
            show(f"Read {codes[0]:.20}")

    async def count():
        try:
            total = int(await device.store.get("count") or 0) + 1
            await device.store.write({"count": str(total)})
            show(f"Counted {total}")
        except WaywornError as error:
            show(str(error))

    async def save():
        show(f"Saved: {await device.shell.save_file('note.txt', 'Zoë'.encode(), 'text/plain')}")

    async def update():
        await device.shell.apply_update()

    return ft.Column(
        [
            ft.Text(f"The {RELEASE} release", font_family="Display", size=24),
            ft.Text(text, font_family="Body", size=24),
            ft.TextField(label="Name", on_change=lambda event: show(f"Hi {event.control.value}")),
            ft.Button("Count", on_click=count),
            ft.Button("Save", on_click=save),
            ft.Button("Update", on_click=update, visible=surroundings.update_ready),
            ft.Button("Stop" if scanning else "Scan", on_click=lambda: set_scanning(not scanning)),
            ft.Container(Viewfinder(device, found, show) if scanning else None, height=300),
        ]
    )


def prepare(given):
    global device
    device = given
    return start


async def start(page):
    await device.store.claim()
    page.render(Probe)
    device.shell.ready()
