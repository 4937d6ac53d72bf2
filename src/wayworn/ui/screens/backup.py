"""Handing a table to the user as a file."""

from wayworn.app import outgoing
from wayworn.ui.app import App


async def export_file(app: App, share: bool = False) -> None:
    """The host's backup, or a phone's player file."""
    opened, shell = app.opened, app.device.shell
    file = await outgoing.export_file(opened, app.progress("Writing the backup"))
    if await (shell.share_file if share else shell.save_file)(file.name, file.content, file.mime):
        await outgoing.mark_backed_up(opened)
        app.say(f"Exported {file.name}.")
    else:
        app.say("Nothing was exported.")
