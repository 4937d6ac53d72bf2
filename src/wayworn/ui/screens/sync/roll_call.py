"""Who has been scanned, beside the party as its players may see it."""

import flet as ft

from wayworn.rules.system import Rules
from wayworn.rules.words import counted, listed
from wayworn.table import secrecy
from wayworn.table.state import Character
from wayworn.ui import theme
from wayworn.ui.app import App, part
from wayworn.ui.screens.player.marks import track_picture
from wayworn.ui.widgets.layout import Item, flow, grow, row
from wayworn.ui.widgets.text import announced, body, clipped, display, spoken, strong
from wayworn.ui.working import batched


def roll_call_words(app: App) -> ft.Control:
    opened, call = app.opened, app.opened.roll_call()

    def names(who: tuple[int, ...]) -> str:
        return listed([app.table.name_of(each) for each in who])

    said = ["No phone has been scanned yet."]
    if call.missing or call.scanned:
        said = [f"Still to scan: {names(call.missing)}." if call.missing else "Nobody is missing."]
    if call.news:
        said.append(f"Something new for {names(call.news)}: sync once more.")
    if opened.questions:
        said.append(f"{counted(opened.questions, 'question')} for the GM, afterwards.")
    return announced(body(" ".join(said)))


def ticks(app: App) -> Item:
    """For a screen with no room for the party."""

    def tick(name: str) -> ft.Control:
        mark = ft.Icon(ft.Icons.CHECK_CIRCLE, color=theme.MOSS, size=20)
        words = clipped(strong(name))
        words.expand = words.expand_loose = True
        return spoken(f"{name} is scanned", ft.Row([mark, words], spacing=3, tight=True))

    names = [app.table.name_of(who) for who in app.opened.roll_call().scanned]
    return bool(names) and flow(*map(tick, names), gap=6)


def party_for_players(
    app: App, size: int, gap: int, only_scanned: bool = False
) -> list[ft.Control]:
    table, scanned = secrecy.table_for_players(app.table), app.opened.roll_call().scanned
    party = (each for each in table.roster if each.id in scanned or not only_scanned)
    rows = ((table.rules, e, e.id in scanned, size, table.hides_tracks) for e in party)
    return batched(_row, rows, gap)


@part
def _row(rules: Rules, character: Character, scanned: bool, size: int, hidden: bool) -> ft.Control:
    icon = ft.Icons.CHECK_CIRCLE if scanned else ft.Icons.CIRCLE_OUTLINED
    mark = ft.Icon(icon, color=theme.MOSS if scanned else theme.LINE, size=max(24, size * 0.7))
    return row(
        spoken(f"{character.name} is scanned", mark) if scanned else mark,
        grow(clipped(display(character.name, max(17, size * 0.55)))),
        not hidden and track_picture(rules, character, size),
        gap=12,
    )
