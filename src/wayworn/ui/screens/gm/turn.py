"""Next turn and the stew, by the app's dice or by real ones."""

from collections.abc import Callable
from functools import partial

import flet as ft

from wayworn.app import chance
from wayworn.table.play import throw, turn
from wayworn.table.state import Table
from wayworn.ui.app import Action, App, part
from wayworn.ui.screens.enter_dice import enter_dice, keypad_button
from wayworn.ui.screens.gm.throw import hold
from wayworn.ui.widgets.buttons import Weight, button
from wayworn.ui.widgets.dice import tray_to_tap
from wayworn.ui.widgets.layout import card, column, grow, row
from wayworn.ui.widgets.text import strong


async def _take(app: App, move: Callable[[Table], turn.Turn]) -> None:
    thrown = await app.opened.take_turn(move)
    app.say(None)
    if thrown and not thrown.is_quiet:
        await app.device.shell.buzz()


async def _roll(app: App, faces: tuple[int, ...] | None = None) -> None:
    await _take(
        app, lambda now: turn.throwing(throw.propose(now, throw.is_extra(now), chance.roll, faces))
    )


def awaits_real_dice(table: Table) -> bool:
    return not (table.rules.throws_itself or throw.is_extra(table))


async def _next_turn(app: App) -> None:
    def quietly(now: Table) -> turn.Turn:
        due = throw.none_came_up(now, chance.roll) if awaits_real_dice(now) else None
        return turn.next_turn(now, chance.roll, due)

    if not awaits_real_dice(app.table):
        await _take(app, lambda now: turn.next_turn(now, chance.roll))
        return
    quiet, roll = partial(_take, app, quietly), partial(_roll, app)
    app.ask("A throw is due before this turn.", ("Nothing came up", quiet), ("Roll it", roll))


async def tap_die(app: App, place: int) -> None:
    thrown = app.opened.throw or throw.none_came_up(app.table, chance.roll)
    if place < len(thrown.dice):
        await hold(app, throw.toggled(app.table, thrown, place, chance.roll))


def dice_to_tap(app: App, first: Action = lambda: None) -> ft.Control:
    async def tap(place: int) -> None:
        first()
        await tap_die(app, place)

    async def nothing() -> None:
        first()
        await _take(app, lambda now: turn.throwing(throw.none_came_up(now, chance.roll)))

    return column(
        tray_to_tap(throw.dice_for(app.table, throw.is_extra(app.table)), (), tap),
        row(grow(strong("Tap the dice that came up.")), button("None did", nothing)),
    )


def _keypad(app: App) -> ft.Control:
    dice = throw.dice_for(app.table, throw.is_extra(app.table))
    return enter_dice(app, lambda _: dice, partial(_roll, app), card(dice_to_tap(app, app.back)))


@part
def turn_dock(app: App, due: bool, is_main: bool) -> ft.Control:
    def pace(name: str, short: str, action: Action, next_up: bool) -> ft.Control:
        label = short if app.layout.is_cramped else name
        weight: Weight = "main" if next_up and is_main else "plain"
        return button(label, action, weight=weight, name=name, counter=short == "Turn")

    return row(
        grow(pace("Next turn", "Turn", partial(_next_turn, app), not due), 5),
        grow(pace("Roll the stew", "Stew", partial(_roll, app), due), 6),
        keypad_button(partial(app.go, "Real dice", _keypad)),
        gap=6,
    )
