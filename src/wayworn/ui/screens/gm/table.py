"""The GM's screen: the party beside the clock and the pot."""

import flet as ft

from wayworn.app import chance
from wayworn.rules.clock import TURN
from wayworn.rules.words import counted, day_and_time
from wayworn.table.play import passing, throw
from wayworn.ui import theme
from wayworn.ui.app import Action, App, part
from wayworn.ui.games import panel_for
from wayworn.ui.screens.enter_dice import enter_dice
from wayworn.ui.screens.gm.clock import pass_time
from wayworn.ui.screens.gm.forecast import forecast
from wayworn.ui.screens.gm.pot import pot_cards
from wayworn.ui.screens.gm.throw import throw_dock
from wayworn.ui.screens.player.party import add_button, brinks, party_rows
from wayworn.ui.screens.player.rest import party_rest_buttons
from wayworn.ui.widgets.buttons import Weight, area, button, icon_button
from wayworn.ui.widgets.layout import (
    Item,
    beside,
    column,
    controls,
    flow,
    grow,
    page,
    pane,
    row,
    shown,
)
from wayworn.ui.widgets.text import display


def gm_table(app: App, *banners: Item) -> ft.Control:
    table, layout, thrown = app.table, app.layout, app.opened.throw
    alerts = controls((*banners, *brinks(app), *panel_for(table.rules).alerts(app)))
    app.notices = len(alerts)
    party = (shown(alerts, *alerts), column(*party_rows(app), gap=6))
    tools = _tools(app, bool(table.roster))
    clock = _clock(app, table.clock, table.turns_to_throw)
    pot = pot_cards(app, thrown)
    dock = throw_dock(app) if thrown else _dock(app, table.turns_to_throw <= 0)
    if layout.is_tablet:
        left = grow(pane(*party, tools), 8 if layout.is_wide else 6)
        return beside(left, grow(pane(clock, *pot, dock=dock), 5))
    # A phone gives a throw the whole screen. Where the stew tires nobody, the tools matter more.
    pot_first, cramped = table.rules.stew_tires, layout.is_cramped
    return page(
        shown(not thrown, cramped and clock, *party, not pot_first and tools),
        *pot,
        pot_first and shown(not thrown, tools),
        dock=column(not cramped and clock, dock, gap=2),
    )


@part
def _clock(app: App, now: int, turns_to_throw: int) -> ft.Control:
    if turns_to_throw > 0:
        stew, colour = f"Stew in {counted(turns_to_throw, 'turn')}", theme.MUTED
    else:
        late = f", {counted(-turns_to_throw, 'turn')} late" if turns_to_throw else ""
        stew, colour = f"Stew due{late}", theme.EMBER
    words = [
        display(day_and_time(now), 26 if app.layout.is_tablet else 20),
        ft.Text(stew, color=colour),
    ]
    face = ft.Row([*words], alignment=ft.MainAxisAlignment.SPACE_BETWEEN, wrap=True, run_spacing=0)
    name = f"Clock: {day_and_time(now)}. {stew}"
    return area(name, lambda: app.go("The clock", pass_time), column(face))


@part
def _tools(app: App, anyone: bool) -> ft.Control:
    return flow(
        *panel_for(app.table.rules).tools(app),
        *party_rest_buttons(app),
        button("Forecast", lambda: app.go("Forecast", forecast)),
        anyone and add_button(app),
        gap=6,
    )


@part
def _dock(app: App, due: bool) -> ft.Control:
    async def thrown(faces: tuple[int, ...] | None = None) -> None:
        table = app.table
        await app.opened.hold(throw.propose(table, throw.is_extra(table), chance.roll, faces))
        app.say(None)
        await app.device.shell.buzz()

    def keypad(_: App) -> ft.Control:
        return enter_dice(app, throw.dice_for(app.table, throw.is_extra(app.table)), thrown)

    def next_turn() -> object:
        return app.record(lambda table: passing.time_passes(table, TURN, chance.roll))

    def pace(name: str, short: str, action: Action, next_up: bool) -> ft.Control:
        label = short if app.layout.is_cramped else name
        weight: Weight = "main" if next_up else "plain"
        return button(label, action, weight=weight, name=name, counter=action is next_turn)

    turn = pace("Next turn", "Turn", next_turn, not due)
    roll = pace("Roll the stew", "Stew", thrown, due)
    real = icon_button(
        "Enter real dice", lambda: app.go("Real dice", keypad), ft.Icons.DIALPAD, theme.RAISED
    )
    return row(grow(turn, 5), grow(roll, 6), real, gap=6)
