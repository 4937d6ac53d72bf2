"""What a character's row and their sheet have in common."""

from functools import partial

import flet as ft

from wayworn.app import chance
from wayworn.errors import WaywornError
from wayworn.rules.sheet import Sheet
from wayworn.rules.system import Rules
from wayworn.table.changes.base import Change
from wayworn.table.changes.party import Edited
from wayworn.table.changes.rations import NEED_WORDS
from wayworn.table.changes.track import Recovered, Spared, Tired, fall_of
from wayworn.table.state import Character, Table
from wayworn.ui import taps, theme
from wayworn.ui.app import App, part
from wayworn.ui.games import panel_for
from wayworn.ui.screens.player.load import open_load
from wayworn.ui.widgets.buttons import button, icon_button, lamp
from wayworn.ui.widgets.layout import card, flow, grow, marked
from wayworn.ui.widgets.text import announced, display, spoken

SWITCHES = (
    ("sentry", "Sentry", ft.Icons.VISIBILITY),
    ("overburdened", "Load", ft.Icons.BACKPACK),
    ("heavy_armour", "Armour", ft.Icons.SHIELD),
)


def track_picture(rules: Rules, character: Character, size: float) -> ft.Control:
    picture = panel_for(rules).track(rules, character, size)
    return spoken(f"{character.name}: fatigue {character.track.fatigue}", picture)


def less(app: App, who: int, name: str) -> ft.Control:
    def recover(table: Table) -> list[Change]:
        track = table.character(who).track
        if not (track.fatigue or table.rules.at_brink(track) or app.hides_tracks):
            raise WaywornError(f"{name} has no fatigue to take off.")
        return [Recovered(who)]

    remove = partial(app.record, recover)
    return icon_button(
        f"Remove fatigue from {name}", remove, ft.Icons.REMOVE, theme.RAISED, counter=True
    )


def more(app: App, who: int, name: str, label: str = "") -> ft.Control:
    said, add = f"Add fatigue to {name}", partial(app.record, Tired(who))
    if label:
        return button(label, add, ft.Icons.ADD, "main", said, counter=True)
    return icon_button(said, add, ft.Icons.ADD, theme.RAISED, counter=True)


@part
def switches(app: App, who: int, sheet: Sheet, width: int | None) -> ft.Control:
    def flip(field: str, table: Table) -> list[Change]:
        return [Edited(who, field, not getattr(table.character(who).sheet, field))]

    captions = not app.layout.is_cramped if width is None else app.layout.text_scale <= 1.3
    lamps = (
        lamp(
            f"{sheet.name} {field.replace('_', ' ')}",
            caption if captions else "",
            icon,
            getattr(sheet, field),
            partial(open_load, app, who)
            if field == "overburdened" and sheet.capacity
            else partial(app.record, partial(flip, field)),
        )
        for field, caption, icon in SWITCHES
    )
    return ft.Row([*map(grow, lamps)], spacing=0 if width and width < 160 else 4, width=width)


def brink(app: App, character: Character) -> ft.Control:
    """The host's decision on someone who has gone past the end of their track."""
    who, fall = character.id, app.table.rules.fall_word

    def confirm(table: Table) -> list[Change]:
        return [fall_of(table, who, chance.roll)]

    choices = flow(
        button(f"Confirm {fall}", partial(app.record, confirm), weight="main"),
        button(f"Spare {character.name}", partial(app.record, Spared(who))),
    )
    words = announced(display(f"{character.name} has been pushed to {fall}.", 22))
    return marked(taps.PASSING, card(words, choices, colour=theme.DANGER_GLOW, padding=12))


def goes_without(table: Table, character: Character) -> str:
    """If the last day that was charged found nothing for them."""
    short = (n for n in table.rules.needs if character.days(n).without > character.days(n).on)
    return ", ".join(f"NO {NEED_WORDS[need].upper()}" for need in short)
