"""What the user should know about this device and this table, above the main screens."""

from collections.abc import Sequence
from functools import partial

from wayworn.ui.app import App
from wayworn.ui.files import export_file, import_button, save_rescue
from wayworn.ui.screens.sync.questions import round_notices
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.layout import Item, notice

IOS_INSTALL = (
    "On an iPhone or iPad, install Wayworn before you enter anything: tap Share, then Add to Home "
    "Screen. The installed app starts empty, and Safari clears a site that goes unused for a week."
)
PLAIN_HTTP = (
    "This address is plain http. Offline use and the camera need https, so sync by photo, text or "
    "file. Your tables stay with this address."
)
UNLISTED = "Damage has taken a table off your list. To get it back, export a file and import it."


def _unlisted(app: App) -> Item:
    async def give_up() -> None:
        await app.shelf.catalogue.stop_reporting_lost_listings()
        app.say(None)

    return bool(app.shelf.catalogue.lost_listings) and notice(
        UNLISTED,
        button("Export file", partial(save_rescue, app.device)),
        import_button(app),
        button("Leave it lost", give_up, weight="quiet"),
        grave=True,
    )


def _update(app: App) -> Item:
    shell = app.device.shell
    return shell.surroundings.update_ready and notice(
        "A new version of Wayworn is ready. Your tables are kept.",
        button("Update now", shell.apply_update),
    )


def device_banners(app: App) -> Sequence[Item]:
    around = app.device.shell.surroundings
    install = around.install == "ios" and notice(IOS_INSTALL)
    return [_update(app), _unlisted(app), install, not around.secure and notice(PLAIN_HTTP)]


def banners(app: App) -> Sequence[Item]:
    opened = app.opened

    async def dismiss() -> None:
        await opened.dismiss_notices()
        app.say(None)

    notices, back_up = "\n".join(opened.notices), button("Back up now", partial(export_file, app))
    return [
        _update(app),
        _unlisted(app),
        notices and notice(notices, button("Noted", dismiss), grave=True),
        *(round_notices(app) if opened.is_host else ()),
        opened.backup_is_old and notice("This table has had no backup for over a week.", back_up),
    ]
