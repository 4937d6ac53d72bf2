"""The party, a row to a character: with switches for the GM, and to look at for a player."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from wayworn.rules.system import Rules
from wayworn.table.state import Character
from wayworn.ui import theme
from wayworn.ui.app import READING_WIDTH, App, part
from wayworn.ui.games import panel_for
from wayworn.ui.games.panel import Pieces
from wayworn.ui.screens.player.bring import bring_button
from wayworn.ui.screens.player.character import new_character
from wayworn.ui.screens.player.load import as_loaded, load_words
from wayworn.ui.screens.player.marks import brink, goes_without, less, more, switches, track_picture
from wayworn.ui.screens.player.news import news
from wayworn.ui.screens.player.sheet import sheet
from wayworn.ui.widgets.buttons import Weight, area, button
from wayworn.ui.widgets.layout import Item, card, column, flow, grow, notice, page, row
from wayworn.ui.widgets.text import aside, display, dotted
from wayworn.ui.working import batched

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


@dataclass(frozen=True)
class Line:
    """All that a row is drawn from."""

    rules: Rules
    character: Character
    status: str
    # Down, or gone without.
    is_grave: bool
    is_hidden: bool
    width: float
    # A small party's rows grow to fill a tablet.
    is_roomy: bool
    # Only on the GM's screen: what the game adds to it.
    for_gm: bool
    facts: Hashable


@part
def _name(app: App, who: int, name: str, status: str, is_grave: bool) -> ft.Control:
    colour, weight = (theme.DANGER, "BOLD") if is_grave else (theme.MUTED, "NORMAL")
    words = column(
        # Long names often differ only at the end, so they shrink and wrap, and are never cut.
        display(name, 20 if len(name) <= 14 else 15),
        ft.Text(status, size=14, color=colour, weight=ft.FontWeight[weight], max_lines=4),
        gap=0,
    )
    return area(f"Play {name}", partial(play, app, who), words)


@part
def _marks(app: App, who: int, name: str) -> ft.Control:
    return row(less(app, who, name), more(app, who, name), gap=4)


def _snug(app: App, line: Line) -> ft.Control:
    """One line on a phone, with the track under the name, so that the pot stays in reach."""
    character, sheet = line.character, line.character.sheet
    is_routine = not (line.is_grave or sheet.capacity or sheet.role != "adventurer")
    status = " " if is_routine else f" \n{line.status}"
    name = _name(app, character.id, character.name, status, line.is_grave)
    track = ft.Container(
        track_picture(line.rules, character, 21), left=6, top=28, ignore_interactions=True
    )
    lamps = switches(app, character.id, sheet, 144)
    return row(
        grow(ft.Stack([name, track], clip_behavior=ft.ClipBehavior.NONE)),
        lamps,
        _marks(app, character.id, sheet.name),
        gap=0,
    )


@part
def _row(app: App, line: Line) -> ft.Control:
    character, panel, layout = line.character, panel_for(line.rules), app.layout
    who, sheet, gm = character.id, character.sheet, line.for_gm
    has_lamps = gm and line.rules.stew_tires and sheet.present and not sheet.is_beast
    padding = 8 if layout.is_wide else 6 if layout.room >= 360 else 2
    size = 52 if line.is_roomy and not has_lamps else 40 if layout.is_wide else 30
    is_phone = layout.text_scale == 1 and 340 <= line.width < 420 and len(sheet.name) <= 8
    if has_lamps and panel.goes_by_turns and is_phone:
        content, padding = _snug(app, line), 2
    else:
        pieces = Pieces(
            ft.Container(_name(app, who, sheet.name, line.status, line.is_grave)),
            not line.is_hidden and track_picture(line.rules, character, size),
            has_lamps and switches(app, who, sheet, 184),
            gm and _marks(app, who, sheet.name),
            (line.width - 2 * padding) / layout.text_scale,
            size,
        )
        content = panel.row(app, character, line.facts, pieces) if gm else pieces.in_rows()
    is_down = line.rules.is_down(character.track)
    colour = theme.GROUND if sheet.away else theme.DANGER_GLOW if is_down else theme.CARD
    drawn = card(content, padding=padding, colour=colour)
    if line.is_roomy:
        drawn.padding = ft.Padding.symmetric(horizontal=padding, vertical=22)
    return drawn


def party_rows(app: App, width: float, gap: int = 10) -> Sequence[Item]:
    table, gm, panel = app.table, app.opened.is_host, panel_for(app.table.rules)

    room = width, app.layout.is_wide and len(table.roster) <= 4 and table.rules.has_pot

    def line(each: Character) -> Line:
        short = goes_without(table, each) * each.sheet.present
        shown = replace(each, sheet=as_loaded(table, each)) if each.sheet.capacity else each
        is_grave = bool(short) or table.rules.is_down(each.track)
        facts = panel.row_facts(app, each) if gm else None
        status = dotted(short, _status(app, each))
        return Line(table.rules, shown, status, is_grave, app.hides_tracks, *room, gm, facts)

    rows = batched(_row, ((app, line(each)) for each in table.roster), gap)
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
        *party_rows(app, min(app.layout.width - 24, READING_WIDTH)),
        not unclaimed and aside("Tap a name to play that character instead."),
        flow(app.table.roster and add_button(app), bring_button(app)),
    )
