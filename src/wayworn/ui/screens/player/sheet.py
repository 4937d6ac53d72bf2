"""One character: a big track, what it means now, and the likely actions under the thumb."""

from collections.abc import Callable
from functools import partial

import flet as ft

from wayworn.rules.sheet import Sheet
from wayworn.rules.stew import plain_die
from wayworn.rules.system import Rules
from wayworn.rules.words import counted
from wayworn.table.changes.party import Edited
from wayworn.table.changes.track import Fell, Spared
from wayworn.table.state import Character
from wayworn.ui import theme
from wayworn.ui.app import App, part
from wayworn.ui.games import panel_for
from wayworn.ui.screens.enter_dice import ask_for_dice
from wayworn.ui.screens.food.pack import larder, pack, pack_cards
from wayworn.ui.screens.player.character import edit_character, set_by_hand
from wayworn.ui.screens.player.load import as_loaded, edit_load, load_card
from wayworn.ui.screens.player.marks import brink, goes_without, less, more, switches, track_picture
from wayworn.ui.screens.player.news import news
from wayworn.ui.screens.player.rest import rest_buttons
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.layout import (
    Item,
    beside,
    card,
    centred,
    flow,
    grow,
    loud,
    notice,
    page,
    pane,
    row,
)
from wayworn.ui.widgets.text import aside, display, heading

MIDDLE = ft.TextAlign.CENTER


def sheet(app: App, who: int, *banners: Item) -> ft.Control:
    table, layout = app.table, app.layout
    character, rules = table.character(who), table.rules
    host, hidden = app.opened.is_host, app.hides_tracks
    meaning = rules.meaning(character.sheet, character.track, table.clock)
    is_down = rules.is_down(character.track)
    acts = not (is_down or character.sheet.retired)
    items = (
        *banners,
        news(app),
        host and rules.at_brink(character.track) and brink(app, character),
        (short := goes_without(table, character)) and loud([short]),
        character.sheet.away and notice(f"{character.name} is away.", _back(app, who)),
        character.sheet.retired and notice(f"{character.name} is retired.", _rejoin(app, who)),
        _veiled(character.name, meaning * is_down)
        if hidden
        else _track_card(app, rules, character, table.standing(who), meaning),
        host and is_down and _fallen(app, who),
        rules.stew_tires
        and not (character.sheet.retired or character.sheet.is_beast)
        and _switch_card(app, who, as_loaded(table, character)),
        character.sheet.capacity and load_card(app, character),
        *(panel_for(rules).sheet(app, character) if acts and not character.sheet.is_beast else ()),
        acts and _rest_card(app, who, host),
        _upkeep(app, who, character.sheet, hidden),
        app.opened.unsent and _provisional(app.opened.unsent),
    )
    dock = not character.sheet.retired and _dock(app, who, character.name, hidden, host)
    if layout.is_tablet:
        return beside(pane(*items, dock=dock), pane(*pack_cards(app, who)))
    return page(*items, dock=dock)


def _provisional(unsent: int) -> ft.Control:
    return centred(aside(f"Provisional: the GM has yet to confirm {counted(unsent, 'change')}."))


def _rejoin(app: App, who: int) -> ft.Control:
    return button("Rejoin the party", partial(app.record, Edited(who, "retired", False)))


def _back(app: App, who: int) -> ft.Control:
    return button("Back with the party", partial(app.record, Edited(who, "away", False)))


def _veiled(name: str, fall: str) -> ft.Control:
    words = ft.Text(fall or "The GM keeps the tracks in secret at this table.", text_align=MIDDLE)
    return card(centred(display(name, 30)), words, padding=24)


@part
def _track_card(
    app: App, rules: Rules, character: Character, standing: str, meaning: str
) -> ft.Control:
    size, ink = 60 if len(standing) < 4 else 30, theme.EMBER if character.track.fatigue else None
    number = display(standing.replace(", ", "\n"), size, ink)
    number.text_align = MIDDLE
    picture = centred(track_picture(rules, character, min(84, (app.layout.width - 56) / 4.2)))
    return card(number, picture, ft.Text(meaning, size=17, text_align=MIDDLE), gap=14, padding=16)


@part
def _switch_card(app: App, who: int, sheet: Sheet) -> ft.Control:
    return card(switches(app, who, sheet, None), padding=8)


def _fallen(app: App, who: int) -> ft.Control:
    sides = app.table.rules.fall_die

    def enter() -> None:
        dice = [plain_die("Turns out", sides)]
        ask_for_dice(app, lambda _: dice, lambda faces: app.record(Fell(who, faces[0])))

    rouse = "Bring back to life" if app.table.rules.fall_is_final else "Wake now"
    real = sides and button(f"Use a real d{sides}", enter)
    return flow(button(rouse, partial(app.record, Spared(who))), real, centred=True)


@part
def _rest_card(app: App, who: int, host: bool) -> ft.Control:
    return card(heading("Rest"), flow(*rest_buttons(app, who, host)))


@part
def _upkeep(app: App, who: int, sheet: Sheet, hidden: bool) -> ft.Control:
    def opens(label: str, title: str, screen: Callable[[App, int], ft.Control]) -> ft.Control:
        return button(label, lambda: app.go(title, screen, who), weight="quiet")

    name, leave = sheet.name, partial(app.record, Edited(who, "away", True))
    beside_it = app.layout.is_tablet or who == app.opened.playing
    return flow(
        not beside_it and opens("Pack", f"{name}'s pack", pack),
        sheet.present and button("Mark as away", leave, weight="quiet"),
        not sheet.capacity and opens("Capacity", f"{name}'s load", edit_load),
        opens("Edit character", name, edit_character),
        not hidden and opens("Set by hand", name, set_by_hand),
        centred=True,
    )


@part
def _dock(app: App, who: int, name: str, hidden: bool, host: bool) -> ft.Control:
    cramped = app.layout.is_cramped
    icon = None if cramped else ft.Icons.RESTAURANT
    eat = button("Eat", lambda: app.go("Eat", larder, who), icon)
    if hidden:
        return eat
    add = more(app, who, name, "1" if cramped else "Fatigue" if host else "GM's call")
    return row(less(app, who, name), grow(add, 3), grow(eat, 2))
