"""Picking a ladder that comes ready, and writing one's own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from wayworn.games.ladder.rules import MOST_STEPS, Ladder
from wayworn.rules.fields import options_of
from wayworn.rules.system import System
from wayworn.ui.widgets.buttons import button, choice, icon_button
from wayworn.ui.widgets.fields import Form, text_field
from wayworn.ui.widgets.layout import Item, card, column, grow, row
from wayworn.ui.widgets.text import aside, heading

GROUPS = {
    "What steps do": (
        *("last", "roll_penalty", "speed_loss", "halved_at", "stopped_at"),
        *("hard_checks_at", "hard_saves_at"),
    ),
    "Rest and food": ("short_rest", "long_rest", "rest_wait", "rest_needs_fare", "food_restores"),
    "What adds steps": (
        *("days_without_food", "constitution_counts", "thirst", "marching"),
        *("fatigue_dice", "spread"),
    ),
}
# These name a step by its number, and follow it when others come and go.
NUMBERED = ("halved_at", "stopped_at", "hard_checks_at", "hard_saves_at")
Rung = tuple[str, str]


def _own_fields(rules: Ladder) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in options_of(rules).keys() - options_of(System)}


def _rungs(rules: Ladder) -> list[Rung]:
    return list(zip(rules.steps, (*rules.effects, *[""] * MOST_STEPS), strict=False))


def _spliced(rules: Ladder, place: int, cut: int, new: Sequence[Rung]) -> Ladder:
    rungs, moved = _rungs(rules), len(new) - cut
    rungs[place : place + cut] = new
    effects = [effect for _, effect in rungs]
    while effects and not effects[-1]:
        effects.pop()
    numbers: dict[str, Any] = {}
    for name in NUMBERED:
        step = getattr(rules, name)
        is_gone = moved < 0 and step == place + 1
        numbers[name] = 0 if is_gone else min(step + moved * (step > place + cut), MOST_STEPS)
    return replace(rules, steps=tuple(name for name, _ in rungs), effects=tuple(effects), **numbers)


def editor(form: Form[Ladder]) -> Sequence[Item]:
    rules, presets = form.value, Ladder.presets()

    def pick(name: str) -> None:
        form.put(replace(form.value, **_own_fields(presets[name])))

    def write(place: int, is_name: bool, text: str) -> None:
        name, effect = _rungs(form.value)[place]
        form.put(_spliced(form.value, place, 1, [(text, effect) if is_name else (name, text)]))

    def remove(place: int) -> None:
        form.put(_spliced(form.value, place, 1, []))

    def add() -> None:
        """A death or a collapse stays at the end."""
        place = form.value.last_safe_step
        form.put(_spliced(form.value, place, 0, [(f"Step {place + 1}", "")]))

    def rung(place: int, name: str, effect: str) -> ft.Control:
        number, drop = place + 1, partial(remove, place) if len(rules.steps) > 1 else None
        return column(
            row(
                grow(text_field(f"Name of step {number}", name, partial(write, place, True))),
                icon_button(f"Remove step {number}", drop, ft.Icons.CLOSE),
                gap=0,
            ),
            text_field(f"Effect of step {number}", effect, partial(write, place, False)),
            gap=10,
        )

    picked = next((n for n in presets if _own_fields(presets[n]) == _own_fields(rules)), "")
    return [
        card(
            heading("The ladder"),
            choice("", {name: name for name in presets}, picked, pick),
            aside("Change anything below to make it your own." if picked else "This table's own."),
            *(rung(place, *each) for place, each in enumerate(_rungs(rules))),
            len(rules.steps) < MOST_STEPS and button("Add a step", add, ft.Icons.ADD),
            gap=20,
        ),
        *(card(heading(title), *form.fields(*names)) for title, names in GROUPS.items()),
    ]
