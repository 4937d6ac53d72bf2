"""The party, a row to a character: with switches for the GM, and to look at for a player."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import flet as ft

from wayworn.table.state import Character
from wayworn.ui import theme
from wayworn.ui.app import App, part
from wayworn.ui.games import panel_for
from wayworn.ui.screens.player.bring import bring_button
from wayworn.ui.screens.player.character import new_character
from wayworn.ui.screens.player.load import as_loaded, load_words
from wayworn.ui.screens.player.marks import brink, less, more, switches, track_picture
from wayworn.ui.screens.player.news import news
from wayworn.ui.screens.player.sheet import sheet
from wayworn.ui.widgets.buttons import Weight, area, button
from wayworn.ui.widgets.layout import Item, card, column, flow, notice, page, row
from wayworn.ui.widgets.text import aside, display, dotted

WAITING = "The GM has a character of your new one's name, and will say whether it is the same one."


async def play(app: App, who: int) -> None:
    """The GM looks in on a character. A player makes them their own."""
    if app.opened.is_host:
        app.go(app.table.name_of(who), sheet, who)
    else:
        await app.opened.play(who)
        app.enter(app.opened)


def _status(app: App, character: Character) -> str:
    table, role = app.table, character.sheet.role
    if character.sheet.away:
        return "Away"
    status = panel_for(table.rules).status(table, character)
    if app.hides_tracks:
        status = table.standing(character.id).capitalize() * table.rules.is_down(character.track)
    elif character.sheet.is_beast and not character.track.fatigue:
        status = ""
    return dotted(status, role * (role != "adventurer"), load_words(table, character))


@part
def _name(app: App, who: int, name: str, status: str) -> ft.Control:
    words = column(
        # Long names often differ only at the end, so they shrink and wrap, and are never cut.
        display(name, 20 if len(name) <= 14 else 15),
        ft.Text(status, size=14, color=theme.MUTED, weight=ft.FontWeight.NORMAL, max_lines=2),
        gap=0,
    )
    return area(f"Play {name}", partial(play, app, who), words)


@part
def _marks(app: App, who: int, name: str) -> ft.Control:
    return row(less(app, who, name), more(app, who, name), gap=4)


@part
def _row(
    app: App, character: Character, status: str, stew: bool, gm: bool, hidden: bool
) -> ft.Control:
    who, name, layout = character.id, character.name, app.layout
    title = ft.Container(_name(app, who, name, status), expand=True)
    track = not hidden and track_picture(app, character, 40 if layout.is_wide else 32)
    marks = gm and _marks(app, who, name)
    lamps = gm and stew and character.sheet.present and switches(app, character.id, character.sheet)
    if layout.is_wide or (not lamps and layout.room >= 380):
        content: ft.Control = row(title, track, lamps, marks, gap=12)
    else:
        spread = ft.MainAxisAlignment.SPACE_BETWEEN if lamps else ft.MainAxisAlignment.END
        below = marks and ft.Row(
            [each for each in (lamps, marks) if each], alignment=spread, spacing=0
        )
        content = column(row(title, track), below, gap=2)
    padding = 8 if layout.is_wide else 6 if layout.room >= 360 else 2
    return card(
        content, padding=padding, colour=theme.GROUND if character.sheet.away else theme.CARD
    )


def party_rows(app: App) -> Sequence[Item]:
    table, gm, stew = app.table, app.opened.is_host, app.table.rules.stew_tires
    rows = [
        _row(app, shown, _status(app, each), stew and not each.sheet.is_beast, gm, app.hides_tracks)
        for each in table.roster
        for shown in [replace(each, sheet=as_loaded(table, each)) if each.sheet.capacity else each]
    ]
    return rows or [notice("Nobody is here yet.", add_button(app, "main"))]


def brinks(app: App) -> Sequence[Item]:
    return [brink(app, each) for each in app.table.roster if app.table.rules.at_brink(each.track)]


def add_button(app: App, weight: Weight = "plain") -> ft.Control:
    def add() -> None:
        app.go("New character", new_character)

    return button("Add a character", add, ft.Icons.PERSON_ADD, weight)


def party(app: App) -> ft.Control:
    """A player's view of the others, where they also pick whom to play."""
    unclaimed = not app.table.find(app.opened.playing)
    waiting = (each.happening.change for each in app.opened.volume.now.waiting)
    is_asked = any(app.opened.head.playing in each.people for each in waiting)
    return page(
        news(app),
        unclaimed and notice(WAITING if is_asked else "Tap your character, or add a new one."),
        *party_rows(app),
        not unclaimed and aside("Tap a name to play that character instead."),
        flow(app.table.roster and add_button(app), bring_button(app)),
    )
