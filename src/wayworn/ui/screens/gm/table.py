"""The GM's screen: the party beside the clock and the pot."""

from functools import partial

import flet as ft

from wayworn.rules.words import counted, day_and_time
from wayworn.ui import theme
from wayworn.ui.app import App, part
from wayworn.ui.games import panel_for
from wayworn.ui.screens.gm.clock import pass_time
from wayworn.ui.screens.gm.forecast import forecast
from wayworn.ui.screens.gm.light import darkness
from wayworn.ui.screens.gm.places import places
from wayworn.ui.screens.gm.pot import pot_cards
from wayworn.ui.screens.gm.throw import throw_dock
from wayworn.ui.screens.gm.travel import travel
from wayworn.ui.screens.gm.turn import turn_dock
from wayworn.ui.screens.journal.note import note_button
from wayworn.ui.screens.player.party import add_button, brinks, party_rows
from wayworn.ui.screens.player.rest import party_rest_buttons
from wayworn.ui.widgets.buttons import area, button
from wayworn.ui.widgets.layout import (
    Item,
    beside,
    column,
    controls,
    flow,
    grow,
    notice,
    page,
    pane,
    shown,
)
from wayworn.ui.widgets.text import display, dotted


def gm_table(app: App, *banners: Item) -> ft.Control:
    table, layout, thrown = app.table, app.layout, app.opened.throw
    alerts = controls(
        (*banners, *brinks(app), darkness(app), _alarm(app), *panel_for(table.rules).alerts(app))
    )
    app.notices = len(alerts)
    party = (shown(alerts, *alerts), column(*party_rows(app), gap=6))
    has_places = table.places or table.pot.place.name
    tools = _tools(app, bool(table.roster), table.pot.place.title if has_places else "")
    clock = _clock(app, table.clock, table.turns_to_throw, table.pot.turn)
    pot = pot_cards(app, thrown)
    dock = throw_dock(app) if thrown else turn_dock(app, table.turns_to_throw <= 0)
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


def _alarm(app: App) -> Item:
    to_camp = partial(app.show_tab, "Camp")
    told = "An encounter in the night is waiting."
    return bool(app.table.camp.alarm) and notice(told, button("See to it", to_camp), grave=True)


@part
def _clock(app: App, now: int, turns_to_throw: int, turn: int) -> ft.Control:
    if turns_to_throw > 0:
        stew, colour = f"Stew in {counted(turns_to_throw, 'turn')}", theme.MUTED
    else:
        late = f", {counted(-turns_to_throw, 'turn')} late" if turns_to_throw else ""
        stew, colour = f"Stew due{late}", theme.EMBER
    count = f"Turn {turn}" * bool(turn)
    words = [
        display(day_and_time(now), 26 if app.layout.is_tablet else 20),
        ft.Text(dotted(count, stew), color=colour),
    ]
    face = ft.Row([*words], alignment=ft.MainAxisAlignment.SPACE_BETWEEN, wrap=True, run_spacing=0)
    name = f"Clock: {day_and_time(now)}. {dotted(stew, count)}"
    return area(name, lambda: app.go("The clock", pass_time), column(face))


@part
def _tools(app: App, anyone: bool, place: str) -> ft.Control:
    to_places = partial(app.go, "Places and lists", places)
    return flow(
        place and button(place[:24], to_places, ft.Icons.PLACE, name=f"Place: {place}"),
        button("Travel", partial(app.go, "Travel", travel)),
        *panel_for(app.table.rules).tools(app),
        *party_rest_buttons(app),
        button("Forecast", lambda: app.go("Forecast", forecast)),
        note_button(app),
        anyone and add_button(app),
        gap=6,
    )
