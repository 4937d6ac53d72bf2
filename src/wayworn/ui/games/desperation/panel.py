"""Desperation on the screens: two d6 faces, the real numbers, retries and desperate acts."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import flet as ft
import flet.canvas as cv

from wayworn.errors import WaywornError
from wayworn.games.desperation import rules as desperation
from wayworn.games.desperation.changes import TaskEnded, TaskTried, try_task
from wayworn.games.desperation.rules import Desperation, Task, Track
from wayworn.rules.clock import HOUR
from wayworn.rules.fields import Span
from wayworn.rules.rest import NIGHT, Rest
from wayworn.rules.stew import plain_die
from wayworn.rules.words import counted, percent
from wayworn.table.changes.base import Change
from wayworn.table.changes.track import Tired
from wayworn.table.state import Character, Table
from wayworn.ui import theme
from wayworn.ui.app import App, part, use_state
from wayworn.ui.games.desperation.handbook import handbook
from wayworn.ui.games.panel import Chapter, Panel, own_parts
from wayworn.ui.screens.enter_dice import roller
from wayworn.ui.widgets.buttons import button, choice, icon_button
from wayworn.ui.widgets.dice import face_marks, fill, lettering, outline, stroke
from wayworn.ui.widgets.fields import stepper, use_form
from wayworn.ui.widgets.layout import Item, captioned, card, flow, grow, page, row
from wayworn.ui.widgets.text import announced, aside, body, display, heading

_rules, _sheet, _track = own_parts(Desperation, desperation.Sheet, Track)


class DesperationPanel(Panel):
    rests = (("Short rest", Rest("short"), HOUR), ("Long rest", Rest("long"), NIGHT))

    def track(self, character: Character, size: float) -> ft.Control:
        track, size = _track(character), size * 1.25
        shapes: list[cv.Shape] = []
        dice = (
            (0, track.fatigue, theme.EMBER, "fatigue"),
            (size * 1.2, track.exhaustion, theme.DANGER, "exhaustion"),
        )
        for x, face, colour, name in dice:
            shapes.append(outline(6, x, size, fill(colour) if face else stroke(theme.LINE)))
            if face:
                shapes.append(face_marks(6, face, x, size, theme.ON_EMBER))
            else:
                label, height = (name, 0.14) if size > 60 else (name[0].upper(), 0.36)
                shapes.append(lettering(x + size / 2, size / 2, label, size * height, theme.MUTED))
        return cv.Canvas(shapes, width=size * 2.2, height=size)

    def sheet(self, app: App, character: Character) -> Sequence[Item]:
        who, track = character.id, _track(character)
        return [
            _pushing_on(app, who, track, app.hides_tracks),
            not app.hides_tracks and _real_numbers(track, _sheet(character).speed),
        ]

    def handbook(self, table: Table) -> Sequence[Chapter]:
        return handbook(_rules(table))


@part
def _real_numbers(track: Track, speed: int) -> ft.Control:
    base, set_base = use_state(15)
    real = f"{base} is really {desperation.harder(track, base)}"
    return card(
        heading("The real numbers"),
        stepper("Base number", base, set_base, Span(1, 50), "A DC, a foe's AC or a foe's save"),
        announced(display(real, 24, theme.EMBER)),
        aside(f"Your speed is {desperation.speed(track, speed)} ft. Your own AC never changes."),
    )


@part
def _pushing_on(app: App, who: int, track: Track, hidden: bool) -> ft.Control:
    def attempt(name: str, table: Table) -> list[Change]:
        tasks = _track(table.character(who)).tasks
        return [c for task in tasks if task.name == name for c in try_task(who, task)]

    def task_row(task: Task) -> ft.Control:
        dc = "" if hidden else f" is DC {desperation.harder(track, task.dc)}, and"
        cost = "costs 1" if task.next_costs else "is free"
        tries = partial(app.record, partial(attempt, task.name))
        done = partial(app.record, TaskEnded(who, task.name))
        return row(
            grow(captioned(task.name, f"Attempt {task.attempts + 1}{dc} {cost}")),
            button("Try", tries, weight="main", name=f"Try {task.name}"),
            icon_button(f"Done with {task.name}", done, ft.Icons.CHECK),
            gap=4,
        )

    return card(
        heading("Push on"),
        *map(task_row, track.tasks),
        flow(
            button("New task", lambda: app.go("New task", new_task, who)),
            button("Desperation", lambda: app.go("Desperation", desperate_act, who)),
            button("Exertion", lambda: app.record(Tired(who, 1, "exertion"))),
        ),
    )


def new_task(app: App, who: int) -> ft.Control:
    form = use_form(Task("Door", 15))

    def begin(table: Table) -> list[Change]:
        task = form.checked()
        if any(each.name == task.name for each in _track(table.character(who)).tasks):
            raise WaywornError(f"{task.name} is already under way. Give this task another name.")
        return [TaskTried(who, task)]

    return page(
        card(*form.fields(), aside("The first attempt is free. Each later one costs 1 fatigue.")),
        dock=button("Begin", lambda: app.finish(begin), weight="main"),
    )


def desperate_act(app: App, who: int) -> ft.Control:
    by_level, set_by_level = use_state(False)
    level, set_level = use_state(1)
    character, rules = app.table.character(who), _rules(app.table)
    die = rules.desperation_die(_track(character))
    costs = [level] if by_level else range(1, die + 1)
    exhausts, kills = rules.risks(_sheet(character), _track(character), costs)

    def pay(points: int, sides: int = 0) -> object:
        return app.finish(Tired(who, points, "desperation", sides))

    risk = card(
        heading("The risk"),
        body(f"{character.name} is at {app.table.standing(who)}."),
        display(f"Exhaustion: {percent(exhausts)}{_exactly(exhausts)}", 22, theme.EMBER),
        display(f"Death: {percent(kills)}{_exactly(kills)}", 22, theme.DANGER if kills else None),
    )
    levels = {each: str(each) for each in range(1, 10)}
    return page(
        card(
            body("Use a spell or an ability that has run out. It works first; then you pay."),
            choice("Pay by", {False: f"A d{die}", True: "Spell level"}, by_level, set_by_level),
            by_level and choice("", levels, level, set_level, "Level"),
        ),
        not app.hides_tracks and risk,
        dock=button(f"Pay {counted(level, 'point')}", lambda: pay(level), weight="main")
        if by_level
        else roller(app, f"Roll the d{die}", [plain_die("Cost", die)], lambda f: pay(f[0], die)),
    )


def _exactly(chance: Fraction) -> str:
    return f" ({chance.numerator} in {chance.denominator})" if 0 < chance < 1 else ""
