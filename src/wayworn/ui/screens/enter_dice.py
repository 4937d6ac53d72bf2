"""Rolling, or entering the faces of real dice. Both hand their faces to the same function."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from wayworn.app import chance
from wayworn.rules.dice import check_faces
from wayworn.rules.fields import Span
from wayworn.rules.stew import Cast, Die
from wayworn.table.state import Table
from wayworn.ui import theme
from wayworn.ui.app import Action, App, use_state
from wayworn.ui.widgets.buttons import Weight, button, icon_button
from wayworn.ui.widgets.dice import tray
from wayworn.ui.widgets.fields import stepper
from wayworn.ui.widgets.layout import Item, card, column, flow, grow, page, row
from wayworn.ui.widgets.text import announced, display

Landed = Callable[[tuple[int, ...]], object]
# Given the faces so far: those dice, and the ones that look like following.
Dice = Callable[[Sequence[int]], Sequence[Die]]
MOST_KEYS = 20


def dice_cast_by(work: Callable[[Cast], object]) -> Dice:
    """For dice that depend on each other, as a number of skeletons does on finding any."""

    def dice(faces: Sequence[int]) -> Sequence[Die]:
        given, asked = iter(faces), list[Die]()

        def cast(die: Die) -> int:
            asked.append(die)
            return next(given, die.sides)

        work(cast)
        return asked

    return dice


def keypad_button(enter: Action, name: str = "Enter real dice") -> ft.Control:
    return icon_button(name, enter, ft.Icons.DIALPAD, theme.RAISED)


def roller(
    app: App, label: str, dice: Sequence[Die], landed: Landed, weight: Weight = "main"
) -> ft.Control:
    async def roll() -> None:
        await app.run(lambda: landed(tuple(chance.roll(die.sides) for die in dice)))
        await app.device.shell.buzz()

    return row(
        grow(button(label, roll, ft.Icons.CASINO, weight)),
        keypad_button(partial(ask_for_dice, app, lambda _: dice, landed)),
    )


def ask_for_dice(app: App, dice: Dice, landed: Landed) -> None:
    app.go("Real dice", _for_this_table, dice, landed, app.table)


def _for_this_table(app: App, dice: Dice, landed: Landed, table: Table) -> ft.Control:
    """What the roll was for may have been undone, so the screen that asked has to ask again."""
    place = ft.use_memo(lambda: app.place, [])

    def close_if_stale() -> None:
        if app.table != table and app.place is place:
            app.back()

    ft.use_effect(close_if_stale, [app.table])
    return enter_dice(app, dice, landed)


def enter_dice(app: App, dice: Dice, landed: Landed, other_way: Item = None) -> ft.Control:
    """`other_way` stands in for the tray until the first key."""
    # Kept outside render state, so that quick taps each see the one before.
    keys: list[int] = ft.use_memo(list, [dice(())])
    _, redraw = use_state(0)
    typed, set_typed = use_state(1)
    faces, awaits_units = _faces(dice, keys)
    shown = dice(faces)
    die = shown[min(len(faces), len(shown) - 1)]

    def land(entered: tuple[int, ...]) -> object:
        if len(entered) < len(dice(entered)):
            return None
        app.back()
        return landed(entered)

    def press(key: int) -> object:
        so_far, _ = _faces(dice, keys)
        if len(so_far) == len(dice(so_far)):
            return None
        entered, _ = _faces(dice, [*keys, key])
        check_faces([each.sides for each in dice(so_far)[: len(entered)]], entered)
        keys.append(key)
        redraw(len(keys))
        return land(entered)

    def roll_the_rest() -> object:
        entered, _ = _faces(dice, keys)
        while rest := dice(entered)[len(entered) :]:
            entered += (chance.roll(rest[0].sides),)
        return land(entered)

    def take_back() -> None:
        del keys[-1:]
        redraw(len(keys))

    prompt = f"{die.title}: what does the d{die.sides} show?"
    pad = {key: str(key) for key in range(1, min(die.sides, MOST_KEYS) + 1)}
    if die.sides == 100:
        prompt = f"{die.title}: the {'units' if awaits_units else 'tens'} die"
        pad = {key: str(key) if awaits_units else f"{key}0" for key in range(10)}
    buttons = [
        button(text, partial(press, key), name=f"Face {text}", counter=True)
        for key, text in pad.items()
    ]
    keyboard: ft.Control = flow(*buttons, gap=4, centred=True)
    if len(pad) <= 6 and not app.layout.is_cramped:
        keyboard = row(*map(grow, buttons), gap=4)
    if MOST_KEYS < die.sides != 100:
        number = stepper("Face", typed, set_typed, Span(1, die.sides))
        keyboard = column(number, button("Enter", partial(press, typed)))
    icon = ft.Icons.BACKSPACE_OUTLINED
    return page(
        (not keys and other_way) or card(tray(shown, faces, awaited=len(faces))),
        dock=column(
            announced(display(prompt, 19)),
            keyboard,
            flow(
                button("Take back", take_back if keys else None, icon, "quiet", counter=True),
                button("Roll the rest", roll_the_rest, ft.Icons.CASINO, "quiet"),
                centred=True,
            ),
        ),
    )


def _faces(dice: Dice, keys: Sequence[int]) -> tuple[tuple[int, ...], bool]:
    """The faces so far, and whether a d100 has its tens but not yet its units."""
    faces, left = list[int](), list(keys)
    while left and (rest := dice(faces)[len(faces) :]):
        needs = 2 if rest[0].sides == 100 else 1
        if len(left) < needs:
            break
        faces.append((left[0] * 10 + left[1] or 100) if needs == 2 else left[0])
        del left[:needs]
    return tuple(faces), bool(left)
