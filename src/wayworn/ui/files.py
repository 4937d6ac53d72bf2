"""Files going in and out."""

from functools import partial
from typing import Any

import flet as ft

from wayworn.app import sending, starters
from wayworn.app.shelf import rescue
from wayworn.device import Device
from wayworn.table import secrecy
from wayworn.ui.app import App
from wayworn.ui.widgets.buttons import Weight, button

JSON = "application/json"
HOLDS_SECRETS = "A backup holds the GM's secrets. Keep it from the players."


def _pick(app: App, picker: ft.FilePicker, **options: Any) -> ft.ClientAction:
    with_data = not app.page.web
    return ft.PickFiles(picker, with_data=with_data, cancel_upload_on_window_blur=False, **options)


def import_button(
    app: App,
    label: str = "Import file",
    weight: Weight = "plain",
    icon: ft.IconData | None = ft.Icons.FILE_OPEN,
) -> ft.Control:
    """Any file is offered, since they arrive renamed. The picker's result opens its preview."""
    return button(label, None, icon, weight, gesture=_pick(app, app.file_picker))


def photo_button(app: App) -> ft.Control:
    # Unless it is asked to compress, iOS hands over HEIC. On Android, compressing has crashed
    # pickers that lack the storage permission.
    quality = 100 if app.page.platform == ft.PagePlatform.IOS and not app.page.web else 0
    pick = _pick(
        app, app.photo_picker, file_type=ft.FilePickerFileType.IMAGE, compression_quality=quality
    )
    return button("Use a photo", None, ft.Icons.IMAGE, gesture=pick)


async def export_file(app: App, share: bool = False) -> None:
    """The host's backup, or a phone's player file."""
    is_warned = app.message is not None and app.message.text == HOLDS_SECRETS
    has_secrets = secrecy.has_secrets(app.table, starters.sample_table(app.table.rules.key))
    if app.opened.is_host and has_secrets and not is_warned:
        app.ask(HOLDS_SECRETS, ("Share" if share else "Export file", partial(_export, app, share)))
    else:
        await _export(app, share)


async def _export(app: App, share: bool) -> None:
    opened, shell = app.opened, app.device.shell
    with app.progress("Writing the backup") as progress:
        file = await sending.export_file(opened, progress, shell.surroundings.utc_offset_minutes)
    if await (shell.share_file if share else shell.save_file)(file.name, file.content, file.mime):
        await sending.mark_backed_up(opened)
        app.say(f"Exported {file.name}.")
    else:
        app.say("Nothing was exported.")


async def save_rescue(device: Device) -> None:
    await device.shell.save_file("wayworn-store.json", await rescue(device.store), JSON)
