"""The first screen: start something, or go back to a table on this device."""

from dataclasses import replace
from functools import partial
from operator import itemgetter
from typing import Any

import flet as ft
import flet.canvas as cv

from wayworn.app.starters import sample_table
from wayworn.games import DEFAULT_SYSTEM, SYSTEMS
from wayworn.rules.words import counted
from wayworn.storage.catalogue import Listing
from wayworn.table.changes.track import BY_HAND
from wayworn.ui import theme
from wayworn.ui.app import Action, App, Message, layout, part
from wayworn.ui.files import import_button
from wayworn.ui.games import panel_for
from wayworn.ui.screens.banners import device_banners
from wayworn.ui.screens.start.get_the_app import get_the_app
from wayworn.ui.screens.start.new_table import begin, new_table
from wayworn.ui.screens.sync.scan import scan
from wayworn.ui.widgets.buttons import button, icon_button, large_tile, tile
from wayworn.ui.widgets.dice import die_shapes
from wayworn.ui.widgets.layout import card, centred, column, flow, grow, halves, row
from wayworn.ui.widgets.text import aside, display, dotted, heading, titled


def _masthead() -> ft.Control:
    white, amber, red = itemgetter("white", "amber", "red")(theme.DIE_COLOURS)
    thrown = ((4, 1, white, 44, -0.25), (6, 1, amber, 68, 0.12), (20, 13, red, 48, 0.3))
    is_large = layout().is_tablet
    dice = (
        cv.Canvas(die_shapes(sides, face, size, colour), width=size, height=size, rotate=tilt)
        for sides, face, colour, size, tilt in (thrown if is_large else thrown[1:2])
    )
    line = ft.Text(
        "For tables where tiredness matters", color=theme.MUTED, text_align=ft.TextAlign.CENTER
    )
    picture = ft.Semantics(content=ft.Row([*dice], spacing=12, tight=True), exclude_semantics=True)
    name = titled(display("Wayworn", (46 if is_large else 36) / layout().text_scale), 1)
    if is_large or layout().is_cramped:
        whole = column(centred(picture), centred(name), line, gap=2)
        return ft.Container(whole, padding=ft.Padding(0, 60 if is_large else 8, 0, 24))
    return flow(picture, ft.Column([name, line], spacing=0), gap=14, centred=True)


def welcome(app: App) -> ft.Control:
    kept = [each for each in app.shelf.listings if not each.deleted]
    binned = [each for each in app.shelf.listings if each.deleted]
    passing_on = button("Get the app", partial(app.go, "Get the app", get_the_app), weight="quiet")

    def way_in(title: str, caption: str, icon: ft.IconData, *screen: Any) -> ft.Control:
        return tile(title, caption, partial(app.go, title, *screen), icon)

    icons = ft.Icons
    ways_in = (
        _masthead(),
        *device_banners(app),
        bool(kept) and heading("Your tables"),
        *(_kept(app, each) for each in kept),
        bool(kept) and heading("Something new"),
        way_in(
            "Run a table",
            "Be the GM: keep the clock, the tracks and the dice",
            icons.CASINO,
            new_table,
        ),
        way_in(
            "Join a table",
            "Scan your GM's code, and pick your character",
            icons.QR_CODE_SCANNER,
            scan,
        ),
        way_in("Play solo", "Keep one character's track and pack", icons.PERSON, new_table, True),
    )
    rest = (
        heading("Four games, each with a party to try"),
        *(_game(app, system) for system in SYSTEMS),
        flow(import_button(app, weight="quiet"), passing_on, gap=0, centred=True),
        bool(binned) and card(heading("Deleted tables"), *(_binned(app, each) for each in binned)),
    )
    top = app.layout.is_wide and ft.Container(height=60)
    return halves(ways_in, (top, *rest))


@part
def _game(app: App, system: str) -> ft.Control:
    table = sample_table(system)
    rules, first = table.rules, table.characters[0]
    name = "Try the sample party" if system == DEFAULT_SYSTEM else f"{rules.title} sample"
    tired = replace(first, track=rules.tire(first.sheet, first.track, 2, BY_HAND))
    track = panel_for(rules).track(rules, tired, 40)
    title = flow(display(rules.title, 22), aside(name, theme.EMBER))
    content = row(
        grow(column(title, aside(f"{rules.tagline}."), gap=0)), app.layout.is_tablet and track
    )
    return large_tile(name, rules.tagline, partial(begin, app, lambda: table), content)


def _kept(app: App, listing: Listing) -> ft.Control:
    async def reopen() -> None:
        app.enter(await app.shelf.open_table(listing.id))

    async def delete() -> None:
        await app.shelf.delete(listing.id)
        answers = ("Bring it back", partial(_restore, app, listing)), ("Close", lambda: None)
        app.say(Message(f"{listing.name} is deleted.", answers=answers))

    system = SYSTEMS.get(listing.system)
    caption = dotted(system.title if system else "", "kept here" if listing.is_host else "joined")
    ask = partial(
        _ask, app, listing, f"Delete {listing.name} from this device?", ("Delete", delete)
    )
    bin = icon_button(f"Delete {listing.name}", ask, ft.Icons.DELETE_OUTLINE)
    return row(grow(tile(listing.name, caption, reopen)), bin, gap=2)


async def _ask(app: App, listing: Listing, question: str, answer: tuple[str, Action]) -> None:
    table = None if listing.is_host else await app.shelf.held(listing.id)
    unsent = (
        table
        and table.unsent
        and f" The GM has yet to scan {counted(table.unsent, 'change')} made here."
    )
    app.ask(question + (unsent or ""), answer)


async def _restore(app: App, listing: Listing) -> None:
    await app.shelf.undelete(listing.id)
    app.say(f"{listing.name} is back.")


def _binned(app: App, listing: Listing) -> ft.Control:
    async def purge() -> None:
        await app.shelf.purge(listing.id)
        app.say(f"{listing.name} is erased.")

    name = listing.name
    ask = partial(
        _ask,
        app,
        listing,
        f"Erase {name} for good? This cannot be taken back.",
        ("Erase for good", purge),
    )
    return row(
        grow(aside(name)),
        button("Restore", partial(_restore, app, listing), name=f"Restore {name}"),
        icon_button(f"Erase {name}", ask, ft.Icons.DELETE_FOREVER),
    )
