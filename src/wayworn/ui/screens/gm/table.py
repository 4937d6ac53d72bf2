"""The GM's screen: the party beside the clock and the pot."""

from functools import partial

import flet as ft

from wayworn.rules.system import Rules
from wayworn.rules.words import counted, day_and_time
from wayworn.ui import theme
from wayworn.ui.app import READING_WIDTH, App, part
from wayworn.ui.games import panel_for
from wayworn.ui.screens.gm.clock import pass_time
from wayworn.ui.screens.gm.forecast import forecast
from wayworn.ui.screens.gm.light import darkness
from wayworn.ui.screens.gm.places import places
from wayworn.ui.screens.gm.pot import pot_cards
from wayworn.ui.screens.gm.throw import met_card, throw_dock
from wayworn.ui.screens.gm.travel import travel
from wayworn.ui.screens.gm.turn import turn_dock
from wayworn.ui.screens.journal.note import note_button
from wayworn.ui.screens.player.party import add_button, brinks, party_rows
from wayworn.ui.screens.player.rest import party_rest_buttons
from wayworn.ui.widgets.buttons import area, button, icon_button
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
    row,
    shown,
)
from wayworn.ui.widgets.text import display, dotted


def gm_table(app: App, *banners: Item) -> ft.Control:
    table, layout, thrown = app.table, app.layout, app.opened.throw
    panel, has_pot = panel_for(table.rules), table.rules.has_pot or thrown is not None
    urgent = (*brinks(app), has_pot and darkness(app), _alarm(app))
    alerts = controls(
        (*banners, *urgent, not layout.is_tablet and met_card(app), *panel.alerts(app))
    )
    app.notices = len(alerts)
    shares = (8 if layout.is_wide else 6), 5
    width = min(layout.width - 24, READING_WIDTH)
    if layout.is_tablet:
        width = (layout.width - 38) * shares[0] / sum(shares) if has_pot else layout.width - 24
    above = panel.above_rows(app, width - 16) if table.roster else ()
    party = (shown(alerts, *alerts), column(*above, *party_rows(app, width, 6), gap=6))
    place = table.pot.place.title if table.places or table.pot.place.name else ""
    tools = _tools(app, table.rules, bool(table.roster), place)
    clock = _clock(app, table.clock, table.turns_to_throw if has_pot else None, table.pot.turn)
    pot = pot_cards(app, thrown) if has_pot else ()
    latest = panel.just_now(app)
    turns = has_pot and turn_dock(app, table.turns_to_throw <= 0, panel.goes_by_turns)
    own = panel.dock(app) or (not panel.goes_by_turns and _rests(app))
    dock = throw_dock(app, thrown) if thrown else column(turns, own, gap=6)
    if layout.is_tablet and not has_pot:
        top = row(_filling(clock), _filling(tools, 4)) if layout.is_wide else clock
        return pane(top, met_card(app), *party, not layout.is_wide and tools, dock=dock)
    if layout.is_tablet:
        met = shown(table.pot.met.title and not thrown, met_card(app))
        right = pane(clock, met, shown(latest, latest), *pot, *panel.beside_rows(app), dock=dock)
        return beside(grow(pane(*party, tools), shares[0]), grow(right, shares[1]))
    # A phone gives a throw the whole screen. Where the stew tires nobody, the tools matter more.
    to_pot = has_pot and not thrown and _pot_button(app)
    pot_first, cramped = table.rules.stew_tires, layout.is_cramped
    return page(
        shown(not thrown, cramped and clock, *party, not pot_first and tools),
        *pot,
        pot_first and shown(not thrown, tools),
        dock=column(latest, not cramped and row(_filling(clock), to_pot, gap=0), dock, gap=2),
    )


def _filling(drawn: ft.Control, share: int = 1) -> ft.Control:
    """A part cannot be told to grow, so it is put in something that can."""
    return grow(ft.Container(drawn), share)


@part
def _pot_button(app: App) -> ft.Control:
    return icon_button("The pot", partial(app.go, "The pot", _pot), ft.Icons.LOCAL_FIRE_DEPARTMENT)


def _pot(app: App) -> ft.Control:
    """The lights and the dice, for a phone on which a large party has pushed them out of view."""
    thrown = app.opened.throw
    return page(
        darkness(app), *pot_cards(app, thrown), dock=thrown is not None and throw_dock(app, thrown)
    )


@part
def _rests(app: App) -> ft.Control:
    return row(*map(grow, party_rest_buttons(app)), gap=6)


def _alarm(app: App) -> Item:
    to_camp = partial(app.show_tab, "Camp")
    told = "An encounter in the night is waiting."
    return bool(app.table.camp.alarm) and notice(told, button("See to it", to_camp), grave=True)


@part
def _clock(app: App, now: int, turns_to_throw: int | None, turn: int) -> ft.Control:
    if turns_to_throw is None:
        stew, colour, turn = "", theme.MUTED, 0
    elif turns_to_throw > 0:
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
    name = f"Clock: {day_and_time(now)}" + f". {dotted(stew, count)}" * bool(stew)
    return area(name, lambda: app.go("The clock", pass_time), column(face))


@part
def _tools(app: App, rules: Rules, anyone: bool, place: str) -> ft.Control:
    panel = panel_for(rules)
    to_places = partial(app.go, "Places and lists", places)
    return flow(
        place and button(place[:24], to_places, ft.Icons.PLACE, name=f"Place: {place}"),
        button("Travel", partial(app.go, "Travel", travel)),
        *panel.tools(app),
        *(party_rest_buttons(app) if panel.counts_hours else ()),
        button("Forecast", lambda: app.go("Forecast", forecast)),
        note_button(app),
        anyone and add_button(app),
        gap=6,
    )
