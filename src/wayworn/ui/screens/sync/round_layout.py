"""Where the parts of Sync go, so that the code is as large as each shape of screen allows."""

import flet as ft

from wayworn.rules.words import day_and_time
from wayworn.ui import theme
from wayworn.ui.app import App
from wayworn.ui.screens.player.news import in_the_pot
from wayworn.ui.screens.sync.camera import Camera
from wayworn.ui.screens.sync.roll_call import party_for_players, ticks
from wayworn.ui.widgets.layout import STRETCH, Item, beside, card, column, controls, grow, pane, row
from wayworn.ui.widgets.text import announced, aside, body, display, dotted, strong

# A screen lower than this is a phone on its side; one taller has room for a larger viewfinder.
LOW, TALL = 560, 780


def arranged(
    app: App, picture: ft.Control, words: ft.Control, camera: Camera, ways: ft.Control
) -> ft.Control:
    layout, host, height = app.layout, app.opened.is_host, app.page.height or TALL
    on_its_side, faces_players = layout.width > height, host and layout.is_tablet and height > LOW
    side = 190 if faces_players else 160 if height > TALL and not host else 128
    # A picture from a camera lies the way that its device does.
    across = side * 3 / 2 if on_its_side else side
    view = camera.view and ft.Container(camera.view, width=across, height=side)
    said = column(
        host and not faces_players and ticks(app),
        words,
        camera.progress and announced(body(camera.progress, theme.EMBER)),
        camera.trouble and aside(camera.trouble, theme.EMBER),
        gap=4,
    )
    if layout.is_cramped:
        # Large text leaves the code no room unless the rest scrolls.
        square = ft.Container(picture, height=min(layout.width - 24, height - 80))
        return pane(square, view, said, camera.start, ways)
    finder = column(row(view, grow(said), gap=12), camera.start)
    if not faces_players:
        return (
            beside(picture, pane(finder, ways)) if on_its_side else _stacked(picture, finder, ways)
        )
    if on_its_side:
        return beside(pane(*_players_view(app), dock=ways), grow(_stacked(picture, finder)))
    below = beside(pane(*_players_view(app)), pane(finder, dock=ways))
    return _stacked(grow(picture, 4), grow(below, 3))


def _stacked(*items: Item) -> ft.Control:
    return ft.Column(controls(items), horizontal_alignment=STRETCH, spacing=8)


def _players_view(app: App) -> list[Item]:
    size = 48 if app.layout.is_wide else 34
    clock, pot = display(day_and_time(app.table.clock), 30, theme.EMBER), in_the_pot(app.table)
    return [
        column(clock, bool(pot) and strong(dotted(*pot)), gap=0),
        bool(app.table.roster) and card(*party_for_players(app, size, 14), gap=14, padding=16),
    ]
