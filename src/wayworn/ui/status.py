"""The line under every screen: what last happened, what went wrong, or a question."""

from functools import partial

import flet as ft

from wayworn.app.shelf import Shelf
from wayworn.device.store import Superseded
from wayworn.ui import theme
from wayworn.ui.app import Action, App, Message, part
from wayworn.ui.files import save_rescue
from wayworn.ui.widgets.buttons import button, icon_button
from wayworn.ui.widgets.layout import column, flow, grow, rounded, row
from wayworn.ui.widgets.text import announced, clipped, display

_NEWS = ft.TextStyle(color=theme.DANGER, weight=ft.FontWeight.BOLD)


def status_line(app: App, private: bool) -> ft.Control | None:
    """The last line may be a secret, so it is left off a screen that is held up to others."""
    if app.message:
        return _message(app, app.message)
    if not (private and (opened := app.current)):
        return None
    line = opened.last_line * app.shows_last_line
    return _last_line(app, line, opened.news if line else "", opened.can_redo)


@part
def _last_line(app: App, line: str, news: str, can_redo: bool) -> ft.Control:
    async def redo() -> None:
        with app.progress("Redoing") as progress:
            await app.opened.redo(progress)
        app.say(None)

    is_roomy = app.layout.is_tablet and len(line) < 150
    words = display(line, 21) if is_roomy else ft.Text(line, size=16)
    if news:
        words.value, words.spans = "", [ft.TextSpan(news, _NEWS), ft.TextSpan(line[len(news) :])]
    # News is never cut off. The rest is in the journal.
    clipped(words, max(2, 1 + int(len(news) * (words.size or 0) / app.layout.room / 1.6)))
    # The strut keeps the line one height, so that nothing moves under a thumb.
    strut = ft.Container(height=theme.TOUCH)
    return row(
        strut,
        # A browser never reads out a label that was once empty, so an empty one is left out.
        grow(announced(words) if line else ft.Container()),
        can_redo and icon_button("Redo", redo, ft.Icons.REDO, counter=True),
        gap=4,
    )


async def _reclaim(app: App) -> None:
    app.shelf = await Shelf.open(app.device.store)
    app.enter(await app.shelf.open_table(app.shelf.last) if app.shelf.last else None)


@part
def _message(app: App, message: Message) -> ft.Control:
    answers: tuple[tuple[str, Action], ...] = message.answers
    if isinstance(message.store_fault, Superseded):
        answers = (("Carry on here", partial(_reclaim, app)),)
    elif message.store_fault:
        answers = (("Save a backup", partial(save_rescue, app.device)),)

    def answer(action: Action) -> object:
        # A question is answered once, however often its button is tapped.
        if app.message is not message:
            return None
        app.say(None)
        return action()

    buttons = [
        button(
            label, partial(answer, action), weight="plain" if place or len(answers) > 3 else "main"
        )
        for place, (label, action) in enumerate(answers)
    ]
    dismiss = not message.answers and icon_button("Dismiss", partial(app.say, None), ft.Icons.CLOSE)
    words = announced(ft.Text(message.text))
    return rounded(
        column(
            row(grow(ft.Container(words, padding=ft.Padding.symmetric(vertical=6))), dismiss),
            bool(buttons) and flow(*buttons),
            gap=6,
        ),
        12,
        bgcolor=theme.DANGER_GLOW if message.is_fault else theme.GLOW,
        padding=10 if buttons else ft.Padding(left=12),
    )
