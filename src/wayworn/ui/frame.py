"""Around every screen: the bar above it, and below it the last line and the tabs."""

from collections.abc import Callable
from functools import partial

import flet as ft

from wayworn.app.reports.glance import glance
from wayworn.errors import WaywornError
from wayworn.table.changes.expedition import ALARM_WAITS
from wayworn.ui import taps
from wayworn.ui.app import App, Screen, part, use_state
from wayworn.ui.screens.banners import banners
from wayworn.ui.screens.food.pack import pack
from wayworn.ui.screens.food.supplies import supplies
from wayworn.ui.screens.gm.camp import make_camp
from wayworn.ui.screens.gm.table import gm_table
from wayworn.ui.screens.journal.pages import journal
from wayworn.ui.screens.player.party import party
from wayworn.ui.screens.player.sheet import sheet
from wayworn.ui.screens.settings.more import more
from wayworn.ui.screens.start.welcome import welcome
from wayworn.ui.screens.sync.round import sync
from wayworn.ui.status import status_line
from wayworn.ui.widgets.buttons import button, icon_button, tab
from wayworn.ui.widgets.layout import STRETCH, controls, grow, marked, notice, page, row
from wayworn.ui.widgets.text import clipped, display, titled

TABS: dict[str, tuple[ft.IconData, Callable[[App], ft.Control]]] = {
    "Sheet": (ft.Icons.PERSON, lambda app: sheet(app, app.opened.playing or 0, *banners(app))),
    "Pack": (ft.Icons.BACKPACK, lambda app: pack(app, app.opened.playing or 0)),
    "Party": (ft.Icons.GROUPS, party),
    "Table": (ft.Icons.CASINO, lambda app: gm_table(app, *banners(app))),
    "Camp": (ft.Icons.LOCAL_FIRE_DEPARTMENT, make_camp),
    "Food": (ft.Icons.RESTAURANT, supplies),
    "Journal": (ft.Icons.MENU_BOOK, journal),
    "More": (ft.Icons.MORE_HORIZ, more),
}


def tab_names(app: App) -> tuple[str, ...]:
    """The first is the table's main screen."""
    if not app.current:
        return ()
    if not app.current.is_host:
        own = ("Sheet", "Pack") if app.current.playing else ()
        return (*own, "Party", "Journal", "More")
    if app.current.playing:
        return ("Sheet", "Pack", "Table", "Camp", "Journal", "More")
    return ("Table", "Camp", "Food", "Journal", "More")


@ft.component
def root(app: App) -> ft.Control:
    _, app.on_redraw = use_state(0)
    names, layout, opened = tab_names(app), app.layout, app.current
    name = app.tab if app.tab in names else names[0] if names else ""
    if name not in app.tabs:
        app.tabs[name] = Screen(name, partial(TABS[name][1] if name else welcome, app))
    top = app.stack[-1] if app.stack else app.tabs[name]
    top.revision = app.drawn = app.revision
    app.visit = ft.use_memo(lambda: app.revision, [top])
    played = (opened.table, opened.playing) if opened else None
    ft.use_effect(lambda: app.device.shell.set_splash(glance(*played) if played else ""), [played])
    ft.use_effect(lambda: app.device.shell.set_depth(app.depth), [app.depth])

    title = top.title if app.stack else ""
    if opened and not app.stack:
        own = opened.playing and name in ("Sheet", "Pack")
        title = app.table.name_of(opened.playing or 0) if own else app.table.name
    tabs = _tabs(app, names, name) if names and not app.stack else None
    above = layout.is_wide
    undo = bool(opened and opened.can_undo)
    if opened and top.title == "Sync" and opened.is_host:
        # The players can see this screen, so it undoes nothing that it may not tell of.
        undo = undo and opened.round.may_undo(opened.head.phones, opened.head.done)
    layers = [
        # Screens out of view stay built, which makes going back to one quick.
        _layer(screen, screen.revision, screen is top, key=screen.key)  # type: ignore[call-arg]
        for screen in (*app.tabs.values(), *app.stack)
        if screen is top or not screen.is_fleeting
    ]
    parts = (
        title and _bar(app, title, bool(app.stack), bool(opened), undo, tabs if above else None),
        ft.Column(layers, spacing=0, expand=True, horizontal_alignment=STRETCH),
        status_line(app, private=not top.is_fleeting),
        not above and tabs,
    )
    frame = ft.Column(controls(parts), spacing=4, expand=True, horizontal_alignment=STRETCH)
    frame.disabled = app.is_off
    return ft.SafeArea(frame, expand=True, minimum_padding=ft.Padding(12, 4, 12, 4))


@part
def _layer(screen: Screen, revision: int, in_view: bool) -> ft.Control:
    content = _screen(screen, revision)
    return ft.Container(content, visible=in_view, expand=True)


@part
def _screen(screen: Screen, revision: int) -> ft.Control:
    try:
        return screen.draw()
    except WaywornError as gone:
        # What the screen was about has been undone from under it.
        app: App = ft.context.page.data
        to_camp = button("See to it", partial(app.show_tab, "Camp"))
        return page(notice(str(gone), str(gone) == ALARM_WAITS and to_camp))


@part
def _bar(
    app: App, title: str, back: bool, at_table: bool, undo: bool, tabs: ft.Control | None
) -> ft.Control:
    async def take_back() -> None:
        with app.progress("Undoing") as progress:
            line = await app.opened.undo(progress)
        app.say(line if title == "Sync" and app.opened.is_host else None)

    def open_sync() -> None:
        app.stack.clear()
        app.go("Sync", sync)

    words = clipped(display(title, 15 if app.layout.is_cramped else 21))
    bar = row(
        back and icon_button("Back", app.back, ft.Icons.ARROW_BACK),
        grow(titled(words, 1)),
        tabs,
        at_table and icon_button("Undo", take_back if undo else None, ft.Icons.UNDO, counter=True),
        at_table
        and (icon_button if app.layout.room < 360 else button)(
            "Sync", open_sync, ft.Icons.QR_CODE_2
        ),
        gap=4,
    )
    return marked(taps.BAR, bar)


@part
def _tabs(app: App, names: tuple[str, ...], current: str) -> ft.Control:
    layout = app.layout
    captions = layout.room >= 58 * len(names)
    shows = {name: partial(app.show_tab, name * (name != names[0])) for name in names}
    tabs = [
        tab(each, each * captions, TABS[each][0], each == current, shows[each]) for each in names
    ]
    width = 84 * len(names) if layout.is_wide else None
    return ft.Row([*map(grow, tabs)], spacing=2, width=width, data=taps.TABS)
