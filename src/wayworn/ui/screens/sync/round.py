"""Sync: this device's code beside its camera. Show, turn, scan, with no further tap."""

from functools import partial

import flet as ft

from wayworn.app import receive
from wayworn.app.receive.plan import Plan
from wayworn.app.receive.player_code import MORE
from wayworn.app.receive.takeover import Takeover
from wayworn.app.sending import Outgoing
from wayworn.formats.messages import Code, PlayerCode
from wayworn.rules.words import counted
from wayworn.ui import theme
from wayworn.ui.app import App, Message, fleeting, use_state
from wayworn.ui.files import export_file, import_button
from wayworn.ui.screens.player.bring import bring_button
from wayworn.ui.screens.sync.camera import Sightings, use_camera
from wayworn.ui.screens.sync.code import code_picture, part_words, show_code, use_code
from wayworn.ui.screens.sync.preview import open_preview, plan_for, show_plan
from wayworn.ui.screens.sync.questions import lines_card
from wayworn.ui.screens.sync.roll_call import roll_call_words
from wayworn.ui.screens.sync.round_layout import arranged
from wayworn.ui.screens.sync.scan import scan
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.layout import column, flow, page
from wayworn.ui.widgets.text import announced, aside, body, display

MOST_NEWS = 4


@fleeting
def sync(app: App) -> ft.Control:
    opened = app.opened
    code, frame = use_code(app)
    # Of a phone: it has taken a party code that has yet to count it.
    is_behind, set_behind = use_state(False)

    async def take(found: Code, sightings: Sightings) -> None:
        if isinstance(found, PlayerCode) and sightings.held == found.writer and _was_undone(app):
            return
        plan = await plan_for(app, found, by_camera=True)
        is_ours = plan.received is not None and plan.received.table_id == opened.id
        if plan.can_apply and not (is_ours and plan.case in ("events", "update")):
            show_plan(app, plan)
        elif isinstance(found, PlayerCode):
            sightings.held = found.writer
            await _file(app, plan)
        elif not opened.is_host:
            set_behind(await _follow(app, plan))
        await app.device.shell.buzz()

    alone = opened.is_host and bool(opened.playing) and not opened.head.phones
    alone = alone and len(app.table.roster) == 1
    use = "host" if opened.is_host else "guest"
    camera = use_camera(app, use, take, front=opened.is_host, starts=not alone)
    parts = part_words(code, frame)
    words = _hosts_words(app, parts) if opened.is_host else _guests_words(app, is_behind, parts)
    return arranged(app, code_picture(code, frame), words, camera, _other_ways(app, code))


def _was_undone(app: App) -> bool:
    scans = app.opened.round.scans
    return bool(scans) and not scans[-1].is_stored(app.opened.head.phones)


async def _file(app: App, plan: Plan) -> None:
    """The players can see this screen, so the summary waits for the GM's own."""
    if plan.can_apply:
        await receive.apply(app.shelf, plan)
        app.opened.round.is_unread = True
    more = [each for each in plan.warnings if each == MORE]
    app.say(" ".join([f"{app.opened.last_line}.", *more]) if plan.can_apply else None)


async def _follow(app: App, plan: Plan) -> bool:
    """Whether the GM has still to scan this phone."""
    if plan.can_apply:
        await receive.apply(app.shelf, plan)
    if app.opened.unsent:
        app.say("\n".join(plan.warnings) or None)
        return True
    app.show_tab()
    app.say(_what_changed(app, plan))
    return False


def _what_changed(app: App, plan: Plan) -> Message:
    """Warnings come first, and then the player's own character."""
    own = app.table.name_of(app.opened.playing) if app.opened.playing else ""
    news = [*plan.warnings, *sorted(plan.lines, key=lambda line: not line.startswith(own))]
    if len(news) <= MOST_NEWS:
        return Message("\n".join(news))
    see_all = partial(app.go, "What changed", lambda _: page(lines_card(news)))
    answers = (f"See all {len(news)}", see_all), ("Dismiss", partial(app.say, None))
    return Message("\n".join(news[: MOST_NEWS - 1]), answers=answers)


def _hosts_words(app: App, parts: str) -> ft.Control:
    how = f"Show your phone to the camera until you are ticked. Then scan this code.{parts}"
    return column(roll_call_words(app), aside(how), gap=2)


def _guests_words(app: App, is_behind: bool, parts: str) -> ft.Control:
    unsent = app.opened.unsent
    to_send = f"{counted(unsent, 'change')} to send." if unsent else "Nothing to send."
    if is_behind and unsent:
        return column(
            announced(display("Now show the GM", 22, theme.EMBER)),
            aside(f"{to_send} Then scan theirs again.{parts}"),
            gap=2,
        )
    how = "Show this to the GM until you are ticked. Then point the camera at their code."
    return column(body(how), aside(to_send + parts), gap=2)


def _other_ways(app: App, code: Outgoing | None) -> ft.Control:
    host = app.opened.is_host
    title = "The party code" if host else "Your code"
    take_over = partial(open_preview, app, Takeover(app.opened.id), "Take over")
    ways = flow(
        button("Show code", partial(app.go, title, show_code, meanwhile=code), weight="quiet"),
        button("Scan code", partial(app.go, "Scanning", scan), weight="quiet"),
        button("Export file", partial(export_file, app), weight="quiet"),
        import_button(app, weight="quiet", icon=None),
        button("Share", partial(export_file, app, True), weight="quiet"),
        not host and bring_button(app, "quiet"),
        not host and button("Take over as GM", take_over, weight="quiet"),
        gap=0,
        centred=True,
    )
    return column(ways, host and button("Done", app.show_tab, ft.Icons.CHECK, "main"), gap=4)
