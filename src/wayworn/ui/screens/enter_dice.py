"""Rolling, or entering the faces of real dice. Both hand their faces to the same function."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from wayworn.app import chance
from wayworn.rules.dice import check_faces
from wayworn.rules.stew import Die
from wayworn.table.state import Table
from wayworn.ui import theme
from wayworn.ui.app import App, use_state
from wayworn.ui.widgets.buttons import Weight, button, icon_button
from wayworn.ui.widgets.dice import tray
from wayworn.ui.widgets.layout import card, column, flow, grow, page, row
from wayworn.ui.widgets.text import announced, display

Landed = Callable[[tuple[int, ...]], object]


def roller(
    app: App, label: str, dice: Sequence[Die], landed: Landed, weight: Weight = "main"
) -> ft.Control:
    async def roll() -> None:
        await app.run(lambda: landed(tuple(chance.roll(die.sides) for die in dice)))
        await app.device.shell.buzz()

    def enter() -> None:
        ask_for_dice(app, dice, landed)

    return row(
        grow(button(label, roll, ft.Icons.CASINO, weight)),
        icon_button("Enter real dice", enter, ft.Icons.DIALPAD, theme.RAISED),
    )


def ask_for_dice(app: App, dice: Sequence[Die], landed: Landed) -> None:
    app.go("Real dice", _for_this_table, dice, landed, app.table)


def _for_this_table(app: App, dice: Sequence[Die], landed: Landed, table: Table) -> ft.Control:
    """What the roll was for may have been undone, so the screen that asked has to ask again."""

    place = ft.use_memo(lambda: app.place, [])

    def close_if_stale() -> None:
        if app.table != table and app.place is place:
            app.back()

    ft.use_effect(close_if_stale, [app.table])
    return enter_dice(app, dice, landed)


def enter_dice(app: App, dice: Sequence[Die], landed: Landed) -> ft.Control:
    # Kept outside render state, so that quick taps each see the one before.
    keys: list[int] = ft.use_memo(list, [dice])
    _, redraw = use_state(0)
    faces, awaits_units = _faces(dice, keys)
    die = dice[min(len(faces), len(dice) - 1)]

    def press(key: int) -> object:
        if len(_faces(dice, keys)[0]) == len(dice):
            return None
        entered, _ = _faces(dice, [*keys, key])
        check_faces([each.sides for each in dice[: len(entered)]], entered)
        keys.append(key)
        redraw(len(keys))
        if len(entered) < len(dice):
            return None
        app.back()
        return landed(entered)

    def take_back() -> None:
        del keys[-1:]
        redraw(len(keys))

    if die.sides == 100:
        prompt = f"{die.label}: the {'units' if awaits_units else 'tens'} die"
        pad = {key: str(key) if awaits_units else f"{key}0" for key in range(10)}
    else:
        prompt = f"{die.label}: what does the d{die.sides} show?"
        pad = {key: str(key) for key in range(1, die.sides + 1)}
    buttons = (
        button(text, partial(press, key), name=f"Face {text}", counter=True)
        for key, text in pad.items()
    )
    return page(
        card(tray(dice, faces, awaited=len(faces))),
        dock=column(
            announced(display(prompt, 19)),
            flow(*buttons, centred=True),
            button(
                "Take back",
                take_back if keys else None,
                ft.Icons.BACKSPACE_OUTLINED,
                "quiet",
                counter=True,
            ),
        ),
    )


def _faces(dice: Sequence[Die], keys: Sequence[int]) -> tuple[tuple[int, ...], bool]:
    """The faces so far, and whether a d100 has its tens but not yet its units."""
    faces, left = [], list(keys)
    for die in dice:
        needs = 2 if die.sides == 100 else 1
        if len(left) < needs:
            break
        faces.append((left[0] * 10 + left[1] or 100) if needs == 2 else left[0])
        del left[:needs]
    return tuple(faces), bool(left)
