"""Typing and stepping, and forms drawn from the options on a dataclass."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial
from typing import Any, Generic, TypeVar, cast

import flet as ft

from wayworn.rules.fields import Option, Span, options_of
from wayworn.ui import theme
from wayworn.ui.app import App, Move, layout, part, use_state
from wayworn.ui.widgets.buttons import button, choice, icon_button, switch
from wayworn.ui.widgets.layout import captioned, column, grow, row
from wayworn.ui.widgets.text import aside, strong

T = TypeVar("T")


def _border(colour: str, width: int) -> ft.InputBorder:
    return ft.OutlineInputBorder(border_radius=12, side=ft.BorderSide(width, colour))


BORDERS = {
    ft.ControlState.FOCUSED: _border(theme.EMBER, 2),
    ft.ControlState.DEFAULT: _border(theme.LINE, 1),
}
_AT_FAULT = dict.fromkeys(BORDERS, _border(theme.DANGER, 2))


def text_field(
    label: str, value: str, change: Callable[[str], object], lines: int = 1, focus: bool = False
) -> ft.Control:
    return ft.TextField(
        value=value,
        label=label,
        on_change=lambda event: change(event.control.value or ""),
        multiline=lines > 1,
        min_lines=lines,
        max_lines=lines * 3 if lines > 1 else 1,
        autofocus=focus,
        border=BORDERS,
    )


def _number(text: str, kind: type) -> Any:
    try:
        return kind(text.replace(",", "."))
    except ValueError:
        return kind()


@part
def stepper(
    label: str, value: Any, change: Callable[[Any], object], span: Span, hint: str = ""
) -> ft.Control:
    """A number to type or to step, since some keypads have no minus key.

    A number out of its span goes no further than the field, and disables the screen's buttons.
    """
    # What was typed, and the value that the field then stood for.
    typing: tuple[str, Any] | None = None
    typed, set_typed = use_state(typing)
    kind, token, app = type(value), ft.use_memo(object, []), ft.context.page.data
    # It stays as typed, even half-way through "-" or "0.", until the value moves from under it.
    shown = typed[0] if typed and typed[1] == value else f"{round(value, 4):.10g}"
    fault = span.fault(number := _number(shown, kind)) if typed and typed[1] == value else ""
    ft.use_effect(lambda: app.mark_fault(token, fault and f"{label} {fault}."), [fault])
    ft.use_effect(lambda: None, [], lambda: app.mark_fault(token, ""))

    def on_typing(text: str) -> None:
        wrong = span.fault(number := _number(text, kind))
        set_typed((text, value if wrong else number))
        app.mark_fault(token, wrong and f"{label} {wrong}.")
        if not wrong:
            change(number)

    def step(by: int) -> Callable[[], object] | None:
        to = kind(round(min(max((number if fault else value) + by, span.low), span.high), 4))

        def go() -> None:
            set_typed(None)
            app.mark_fault(token, "")
            change(to)

        return go if fault or to != value else None

    digits = r"^-?\d{0,10}$" if kind is int else r"^\d{0,6}([.,]\d{0,4})?$"
    box = ft.TextField(
        width=(96 if span.high > 999 else 60) * layout().text_scale,
        value=shown,
        on_change=lambda event: on_typing(event.control.value or ""),
        input_filter=ft.InputFilter(digits),
        keyboard_type=ft.KeyboardType.NUMBER,
        text_align=ft.TextAlign.CENTER,
        content_padding=4,
        border=_AT_FAULT if fault else BORDERS,
    )
    dial = row(
        icon_button(f"Lower {label}", step(-1), ft.Icons.REMOVE, theme.RAISED, counter=True),
        ft.MergeSemantics(ft.Semantics(content=box, label=label)),
        icon_button(f"Raise {label}", step(1), ft.Icons.ADD, theme.RAISED, counter=True),
        gap=4,
    )
    words = captioned(label, hint)
    if fault:
        words = column(strong(label), aside(fault.capitalize(), theme.DANGER), gap=0)
    return column(words, dial, gap=4) if layout().is_cramped else row(grow(words), dial)


def _item(
    option: Option, texts: tuple[str, ...], change: Callable[[Any], object], place: int
) -> ft.Control:
    def put(text: str) -> object:
        return change(lambda now: (*now[:place], text, *now[place + 1 :]))

    return text_field(option.label.format(place + 1), texts[place], put)


def option_field(option: Option, value: Any, change: Callable[[Any], object]) -> ft.Control:
    if option.kind is bool:
        return switch(option.label, value, change, option.hint)
    if option.choices:
        options = {each: str(each)[0].upper() + str(each)[1:] for each in option.choices}
        return choice(option.label, options, value, change)
    assert option.span
    if option.kind is tuple:
        return column(*(_item(option, value, change, place) for place in range(len(value))))
    if option.kind is str:
        return text_field(option.label, value, change, 5 if option.span.multiline else 1)
    return stepper(option.label, value, change, option.span, option.hint)


class Form(Generic[T]):
    """A frozen value being edited, which is current even in a tap that follows hard on typing."""

    def __init__(self, value: T, redraw: Callable[[T], None]) -> None:
        self.initial = self.value = value
        self._redraw = redraw
        self._options = options_of(value)
        # The same callbacks on every draw, so that untouched steppers are not drawn again.
        self._setters = {name: partial(self.set, name) for name in self._options}

    def set(self, name: str, to: object) -> None:
        """`to` is the new value, or a function of the old."""
        to = to(getattr(self.value, name)) if callable(to) else to
        self.put(replace(cast(Any, self.value), **{name: to}))

    def put(self, value: T) -> None:
        self.value = value
        self._redraw(value)

    def follow(self, now: T) -> None:
        """Whatever has not been touched here takes the value that it now has."""
        for name in [each.name for each in fields(cast(Any, now))] if now != self.initial else ():
            was, mine, to = (getattr(each, name) for each in (self.initial, self.value, now))
            if (
                isinstance(mine, tuple)
                and name in self._options
                and len(was) == len(mine) == len(to)
            ):
                to = tuple(c if a == b else b for a, b, c in zip(was, mine, to, strict=True))
            elif mine != was:
                continue
            self.value = replace(cast(Any, self.value), **{name: to})
        self.initial = now

    def fields(self, *names: str) -> list[ft.Control]:
        return [
            option_field(self._options[name], getattr(self.value, name), self._setters[name])
            for name in names or self._options
        ]

    def checked(self) -> T:
        """The value, trimmed. Raises a WaywornError that names the first field at fault."""
        value: Any = self.value
        for name, option in self._options.items():
            if option.kind is str:
                value = replace(value, **{name: getattr(value, name).strip()})
            elif option.kind is tuple:
                value = replace(value, **{name: tuple(map(str.strip, getattr(value, name)))})
            option.check(getattr(value, name))
        return cast(T, value)

    def edits(self) -> dict[str, Any]:
        """Only the fields touched here, so that saving never undoes a change made meanwhile."""
        value = self.checked()
        now = {name: getattr(value, name) for name in self._options}
        return {name: to for name, to in now.items() if to != getattr(self.initial, name)}


def save_button(app: App, move: Move) -> ft.Control:
    return button("Save", partial(app.finish, move), weight="main")


def use_form(initial: T) -> Form[T]:
    _, redraw = use_state(initial)
    form: Form[T] = ft.use_memo(lambda: Form(initial, redraw), [])
    form.follow(initial)
    return form
