"""What a character's row and their sheet have in common."""

from functools import partial

import flet as ft

from wayworn.app import chance
from wayworn.errors import WaywornError
from wayworn.rules.sheet import Sheet
from wayworn.table.changes.base import Change
from wayworn.table.changes.party import Edited
from wayworn.table.changes.track import Recovered, Spared, Tired, fall_of
from wayworn.table.state import Character, Table
from wayworn.ui import theme
from wayworn.ui.app import App, part
from wayworn.ui.games import panel_for
from wayworn.ui.screens.player.load import open_load
from wayworn.ui.widgets.buttons import button, icon_button, lamp
from wayworn.ui.widgets.layout import grow, notice, row
from wayworn.ui.widgets.text import spoken

SWITCHES = (
    ("sentry", "Sentry", ft.Icons.VISIBILITY),
    ("overburdened", "Load", ft.Icons.BACKPACK),
    ("heavy_armour", "Armour", ft.Icons.SHIELD),
)


def track_picture(app: App, character: Character, size: float) -> ft.Control:
    picture = panel_for(app.table.rules).track(character, size)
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
def switches(app: App, who: int, sheet: Sheet, wide: bool = False) -> ft.Control:
    def flip(field: str, table: Table) -> list[Change]:
        return [Edited(who, field, not getattr(table.character(who).sheet, field))]

    captions = not app.layout.is_cramped if wide else app.layout.text_scale <= 1.3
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
    return row(*map(grow, lamps)) if wide else ft.Row([*map(grow, lamps)], spacing=4, width=184)


def brink(app: App, character: Character) -> ft.Control:
    """The host's decision on someone who has gone past the end of their track."""
    who, fall = character.id, app.table.rules.fall_word

    def confirm(table: Table) -> list[Change]:
        return [fall_of(table, who, chance.roll)]

    return notice(
        f"{character.name} has been pushed to {fall}.",
        button(f"Confirm {fall}", partial(app.record, confirm), weight="main"),
        button(f"Spare {character.name}", partial(app.record, Spared(who))),
        grave=True,
    )
