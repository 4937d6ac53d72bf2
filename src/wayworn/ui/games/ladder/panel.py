"""Ladder on the screens: the steps, and what they take off a roll."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import flet as ft
import flet.canvas as cv

from wayworn.games.ladder import rules as ladder
from wayworn.games.ladder.rules import Ladder, Track
from wayworn.rules.clock import HOUR
from wayworn.rules.fields import Span
from wayworn.rules.rest import NIGHT, Rest
from wayworn.rules.system import Rules
from wayworn.table.state import Character, Table, typed
from wayworn.ui import theme
from wayworn.ui.app import App, part, use_state
from wayworn.ui.games.ladder.editor import editor
from wayworn.ui.games.ladder.handbook import handbook
from wayworn.ui.games.number_to_beat import needs_figure, number_field, number_to_beat
from wayworn.ui.games.panel import Chapter, Panel, Pieces, own_parts
from wayworn.ui.screens.gm.travel import travel
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.dice import fill, lettering, stroke
from wayworn.ui.widgets.fields import Form, stepper
from wayworn.ui.widgets.layout import Item, card, grow, row
from wayworn.ui.widgets.text import announced, aside, clipped, display, dotted, heading, strong

_rules, _sheet, _track = own_parts(Ladder, ladder.Sheet, Track)


class LadderPanel(Panel):
    rests = (("Short rest", Rest("short"), HOUR), ("Long rest", Rest("long"), NIGHT))

    def track(self, rules: Rules, character: Character, size: float) -> ft.Control:
        """A stair, whose fatal step is red."""
        own = typed(rules, Ladder)
        count, shapes = len(own.steps), list[cv.Shape]()
        pitch = size * min(0.9, 4.2 / count)
        for step in range(1, count + 1):
            x, height = (step - 1) * pitch, size * (0.5 + 0.5 * step / count)
            colour = theme.DANGER if step > own.last_safe_step else theme.EMBER
            is_taken = step <= character.track.fatigue
            edge = stroke(theme.DANGER if step > own.last_safe_step else theme.LINE, 1.5)
            paint, ink = (fill(colour), theme.ON_EMBER) if is_taken else (edge, theme.MUTED)
            shapes.append(
                cv.Rect(x + 1.5, size - height + 1, pitch - 3, height - 2, pitch / 6, paint)
            )
            if pitch >= 16:
                shapes.append(lettering(x + pitch / 2, size * 0.74, str(step), pitch * 0.46, ink))
        return cv.Canvas(shapes, width=pitch * count, height=size)

    def status(self, table: Table, character: Character) -> str:
        rules, track, standing = _rules(table), _track(character), table.standing(character.id)
        effects = [] if rules.is_down(track) else rules.consequences(_sheet(character), track)
        return f"{standing[0].upper()}{standing[1:]}" + f": {', '.join(effects)}" * bool(effects)

    def above_rows(self, app: App, width: float) -> Sequence[Item]:
        return [_rules(app.table).roll_penalty and number_field(app)]

    def row_facts(self, app: App, character: Character) -> tuple[int | None, int]:
        rules = _rules(app.table)
        rolls = rules.roll_penalty and app.table.can_act(character)
        return number_to_beat(app) if rolls else None, rules.less_on_rolls(_track(character))

    def row(
        self, app: App, character: Character, facts: tuple[int | None, int], pieces: Pieces
    ) -> ft.Control:
        base, less = facts
        figure = base is not None and needs_figure(character.name, base + less, bool(less))
        return pieces.in_rows(figure)

    def beside_rows(self, app: App) -> Sequence[Item]:
        on = tuple((each.track.fatigue, each.name) for each in app.table.present)
        return [_ladder(_rules(app.table), on)]

    def tools(self, app: App) -> Sequence[Item]:
        return [button("Forced march", partial(app.go, "Travel", travel, forced=True))]

    def sheet(self, app: App, character: Character) -> Sequence[Item]:
        rules, track = _rules(app.table), _track(character)
        speed = rules.speed(_sheet(character), track)
        return [rules.roll_penalty and _real_numbers(rules.less_on_rolls(track), speed)]

    def rule_fields(self, form: Form[Any], names: Sequence[str]) -> Sequence[Item]:
        return editor(form)

    def handbook(self, table: Table) -> Sequence[Chapter]:
        return handbook(_rules(table))


@part
def _ladder(rules: Ladder, on: tuple[tuple[int, str], ...]) -> ft.Control:
    """The whole ladder, with who stands on each step."""

    def rung(step: int, effect: str) -> ft.Control:
        figures = (
            f"-{rules.roll_penalty * step} to rolls" * bool(rules.roll_penalty),
            f"-{rules.speed_loss * step} ft" * bool(rules.speed_loss),
        )
        name = rules.steps[step - 1] * (rules.steps != ladder.SIX_STEPS)
        cost = ", ".join(filter(None, figures)) if step <= rules.last_safe_step else rules.fall_word
        told = dotted(name, cost, effect)
        names = ", ".join(name for at, name in on if at == step)
        number = display(str(step), 17, theme.EMBER if names else theme.MUTED)
        words = aside(told or rules.steps[step - 1], theme.TEXT if names else theme.MUTED)
        return row(number, grow(words, 2), names and grow(clipped(strong(names, theme.EMBER))))

    effects = (*rules.effects, *[""] * len(rules.steps))
    return card(*map(rung, range(1, len(rules.steps) + 1), effects), gap=2, padding=12)


@part
def _real_numbers(less: int, speed: int) -> ft.Control:
    face, set_face = use_state(15)
    bonus, set_bonus = use_state(5)
    return card(
        heading("The real numbers"),
        stepper("Your roll", face, set_face, Span(1, 20)),
        stepper("Your bonus", bonus, set_bonus, Span(-20, 40)),
        announced(
            display(f"{face} with {bonus:+} comes to {face + bonus - less}", 24, theme.EMBER)
        ),
        aside(f"Your speed is {speed} ft."),
    )
