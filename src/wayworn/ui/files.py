"""Files going in and out."""

import flet as ft

from wayworn.app.shelf import rescue
from wayworn.device import Device
from wayworn.ui.app import App
from wayworn.ui.widgets.buttons import Weight, button

JSON = "application/json"


def import_button(app: App, label: str = "Import file", weight: Weight = "plain") -> ft.Control:
    """Any file is offered, since they arrive renamed. The picker's result opens its preview."""
    pick = ft.PickFiles(app.file_picker, with_data=True, cancel_upload_on_window_blur=False)
    return button(label, None, ft.Icons.FILE_OPEN, weight, gesture=pick)


def photo_button(app: App) -> ft.Control:
    pick = ft.PickFiles(
        app.photo_picker,
        file_type=ft.FilePickerFileType.IMAGE,
        with_data=True,
        cancel_upload_on_window_blur=False,
    )
    return button("Use a photo", None, ft.Icons.IMAGE, gesture=pick)


async def save_rescue(device: Device) -> None:
    await device.shell.save_file("wayworn-store.json", await rescue(device.store), JSON)
