"""Desperation on the screens: two d6 faces, the real numbers, retries and desperate acts."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

import flet as ft

from wayworn.errors import WaywornError
from wayworn.games.desperation import rules as desperation
from wayworn.games.desperation.changes import TaskEnded, TaskTried, try_task
from wayworn.games.desperation.rules import Desperation, Task, Track
from wayworn.rules.clock import HOUR
from wayworn.rules.fields import Span
from wayworn.rules.rest import NIGHT, Rest
from wayworn.rules.stew import plain_die
from wayworn.rules.system import Rules
from wayworn.rules.words import counted, percent
from wayworn.table.changes.base import Change
from wayworn.table.changes.party import Noted
from wayworn.table.changes.track import Tired
from wayworn.table.state import Character, Table
from wayworn.ui import theme
from wayworn.ui.app import App, part, use_state
from wayworn.ui.games.desperation.dice import dice_to_set, last_act, risky_faces, two_dice
from wayworn.ui.games.desperation.handbook import handbook
from wayworn.ui.games.number_to_beat import needs_figure, number_field, number_to_beat
from wayworn.ui.games.panel import Chapter, Panel, Pieces, own_parts
from wayworn.ui.screens.enter_dice import roller
from wayworn.ui.widgets.buttons import button, choice, icon_button
from wayworn.ui.widgets.fields import stepper, use_form
from wayworn.ui.widgets.layout import Item, captioned, card, flow, grow, halves, page, row, shown
from wayworn.ui.widgets.text import announced, aside, body, display, heading

_rules, _sheet, _track = own_parts(Desperation, desperation.Sheet, Track)


class DesperationPanel(Panel):
    rests = (("Short rest", Rest("short"), HOUR), ("Long rest", Rest("long"), NIGHT))

    def track(self, rules: Rules, character: Character, size: float) -> ft.Control:
        return two_dice(_track(character), size * 1.1)

    def above_rows(self, app: App, width: float) -> Sequence[Item]:
        return [number_field(app)]

    def row_facts(self, app: App, character: Character) -> tuple[int | None, bool]:
        return number_to_beat(app), app.table.can_act(character)

    def row(
        self, app: App, character: Character, facts: tuple[int | None, bool], pieces: Pieces
    ) -> ft.Control:
        (base, acts), who, name, track = facts, character.id, character.name, _track(character)
        pieces = replace(pieces, track=dice_to_set(app, who, name, track, max(40, pieces.size)))
        if not acts:
            return pieces.in_rows()
        needs = None if base is None else desperation.harder(track, base)
        figure = needs_figure(name, needs, needs != base)
        return pieces.in_rows(figure, _acts(app, who, name, f"Desperation for {name}"))

    def beside_rows(self, app: App) -> Sequence[Item]:
        rules = _rules(app.table)
        risks = tuple((each.name, *_die_risks(rules, each)) for each in app.table.upright)
        return [shown(risks and not last_act(app), _risks(risks))]

    def just_now(self, app: App) -> Item:
        return last_act(app)

    def sheet(self, app: App, character: Character) -> Sequence[Item]:
        who, track = character.id, _track(character)
        return [
            last_act(app, who),
            _pushing_on(app, who, character.name, track, app.hides_tracks),
            not app.hides_tracks and _real_numbers(track, _sheet(character).speed),
        ]

    def handbook(self, table: Table) -> Sequence[Chapter]:
        return handbook(_rules(table))


def _die_risks(rules: Desperation, character: Character) -> tuple[Fraction, Fraction]:
    faces = range(1, rules.desperation_die(_track(character)) + 1)
    return rules.risks(_sheet(character), _track(character), faces)


@part
def _risks(risks: tuple[tuple[str, Fraction, Fraction], ...]) -> ft.Control:
    lines = (
        row(
            grow(body(name)),
            bool(kills) and body(f"death {percent(kills)}", theme.DANGER),
            body(f"exhaustion {percent(exhausts)}", theme.MUTED),
        )
        for name, exhausts, kills in risks
    )
    return card(heading("A desperate act risks"), *lines, gap=2, padding=12)


@part
def _acts(app: App, who: int, name: str, desperate: str) -> ft.Control:
    def retry(table: Table) -> list[Change]:
        """It is paid for after the roll, so it is rolled at the number that was shown."""
        base, track = number_to_beat(app), _track(table.character(who))
        told = [] if base is None else [f"{name} needed {desperation.harder(track, base)}"]
        return [*(Noted(each, secret=True) for each in told), Tired(who, 1, "retry")]

    act = partial(app.go, "Desperation", desperate_act, who)
    buttons = (
        button("Retry", partial(app.record, retry), weight="main", name=f"Retry for {name}"),
        button("Desperation", act, name=desperate),
    )
    return ft.Row([*buttons], spacing=4, tight=True, wrap=app.layout.is_cramped)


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
def _pushing_on(app: App, who: int, name: str, track: Track, hidden: bool) -> ft.Control:
    def attempt(title: str, table: Table) -> list[Change]:
        tasks = _track(table.character(who)).tasks
        return [c for task in tasks if task.name == title for c in try_task(who, task)]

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
            _acts(app, who, name, ""),
            button("New task", lambda: app.go("New task", new_task, who)),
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
        ft.Semantics(content=two_dice(_track(character), 64), exclude_semantics=True),
        body(f"{character.name} is at {app.table.standing(who)}."),
        display(f"Exhaustion: {percent(exhausts)}{_exactly(exhausts)}", 22, theme.EMBER),
        display(f"Death: {percent(kills)}{_exactly(kills)}", 22, theme.DANGER if kills else None),
    )
    levels = {each: str(each) for each in range(1, 10)}
    choices = card(
        body("Use a spell or an ability that has run out. It works first; then you pay."),
        choice("Pay by", {False: f"A d{die}", True: "Spell level"}, by_level, set_by_level),
        by_level and choice("", levels, level, set_level, "Level"),
    )
    outcomes = (rules.risks(_sheet(character), _track(character), [n]) for n in range(1, die + 1))
    faces = not (by_level or app.hides_tracks) and risky_faces(die, [*outcomes])
    return halves(
        [choices, faces],
        [not app.hides_tracks and risk],
        button(f"Pay {counted(level, 'point')}", lambda: pay(level), weight="main")
        if by_level
        else roller(app, f"Roll the d{die}", [plain_die("Cost", die)], lambda f: pay(f[0], die)),
    )


def _exactly(chance: Fraction) -> str:
    return f" ({chance.numerator} in {chance.denominator})" if 0 < chance < 1 else ""
