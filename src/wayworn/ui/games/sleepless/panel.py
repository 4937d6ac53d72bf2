"""Sleepless on the screens: the condition, the hours awake and the queue of tests."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from wayworn.app.chance import roll
from wayworn.games.sleepless import rules as sleepless
from wayworn.games.sleepless.d100 import chance_of_passing
from wayworn.games.sleepless.rules import Sleepless, Track
from wayworn.rules.clock import HOUR
from wayworn.rules.rest import Rest
from wayworn.rules.system import Rules
from wayworn.rules.words import counted, day_and_time, duration, percent
from wayworn.table.changes.base import Change
from wayworn.table.changes.house import RuleChanged
from wayworn.table.play.passing import time_passes
from wayworn.table.state import Character, Table
from wayworn.ui import theme
from wayworn.ui.app import App, part
from wayworn.ui.games.panel import Chapter, Panel, Pieces, own_parts
from wayworn.ui.games.sleepless.everyone import everyone_tested
from wayworn.ui.games.sleepless.handbook import handbook
from wayworn.ui.games.sleepless.rolling import other_test, sleep_test
from wayworn.ui.games.sleepless.timeline import Wakefulness, axis, lane
from wayworn.ui.widgets.boxes import boxes
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.layout import Item, card, column, controls, flow, grow, row, strip
from wayworn.ui.widgets.text import aside, body, display, heading, spoken

_rules, _sheet, _track = own_parts(Sleepless, sleepless.Sheet, Track)


def _due(table: Table, character: Character) -> int:
    return _rules(table).tests_due(_sheet(character), _track(character), table.clock)


def _pass_chance(table: Table, character: Character) -> str:
    test = sleepless.sleep_test(_sheet(character), _rules(table).as_played(_track(character)))
    return percent(chance_of_passing(test.target, test.advantage))


def _awake(table: Table, character: Character) -> int:
    return max(0, table.clock - _track(character).woke_at)


# Wider than this, a row has its timeline beside the name, and not below it.
ONE_LINE, NAME_AND_HOURS, TRACK_AND_MARKS = 1000, 330, 250


def _lane_width(width: float) -> float:
    return width - (NAME_AND_HOURS + TRACK_AND_MARKS) * (width >= ONE_LINE)


@part
def _dock(app: App, is_due: bool) -> ft.Control:
    hour = partial(app.record, lambda table: time_passes(table, HOUR, roll))
    test = partial(app.go, "Test everyone", everyone_tested)
    return row(
        grow(button("An hour passes", hour, weight="plain" if is_due else "main", counter=True)),
        grow(button("Test everyone", test, weight="main" if is_due else "plain")),
    )


class SleeplessPanel(Panel):
    counts_hours = True
    rests = (
        ("Nap", Rest("nap", minutes=2 * HOUR), 2 * HOUR),
        ("Full rest", Rest("long"), sleepless.FULL_REST),
    )

    def track(self, rules: Rules, character: Character, size: float) -> ft.Control:
        labels = ("Minor", "Major", "Out") if size > 50 else ("!", "!!", "Zz")
        return boxes(labels, character.track.fatigue, size, 0.22 if size > 50 else 0.42)

    def status(self, table: Table, character: Character) -> str:
        if character.track.fatigue == sleepless.UNCONSCIOUS:
            return table.standing(character.id)
        due, at = _due(table, character), _rules(table).next_test_at(_track(character))
        test = f"{counted(due, 'test')} due" if due else f"test in {duration(at - table.clock)}"
        return table.standing(character.id) + f", {test}" * (not character.sheet.is_beast)

    def above_rows(self, app: App, width: float) -> Sequence[Item]:
        start = NAME_AND_HOURS if width >= ONE_LINE else 0
        scale = axis(app.table.clock, _lane_width(width))
        placed = ft.Container(scale, padding=ft.Padding(left=start + 8))
        return [ft.Semantics(content=placed, exclude_semantics=True)]

    def row_facts(self, app: App, character: Character) -> tuple[Wakefulness | None, int]:
        table, track = app.table, _track(character)
        time = Wakefulness(
            table.clock, track.woke_at, _rules(table).next_test_at(track), track.tests
        )
        return time if table.can_act(character) else None, len(table.roster)

    def row(
        self, app: App, character: Character, facts: tuple[Wakefulness | None, int], pieces: Pieces
    ) -> ft.Control:
        time, rows = facts
        if not time:
            return pieces.in_rows()
        hours, in_one_line = max(0, time.now - time.woke_at) // HOUR, pieces.width >= ONE_LINE
        # A small party's rows grow to fill the tablet.
        height = max(48, min(96, 440 // rows - 22)) if in_one_line else 22
        size = min(height * 0.72, 60) if in_one_line else 34
        colour = theme.DANGER if time.test_at <= time.now else theme.EMBER
        figure = display(f"{hours} h", size if hours < 100 else size * 0.7, colour)
        awake = spoken(f"{character.name}: {counted(hours, 'hour')} awake", figure)
        line = lane(time, _lane_width(pieces.width), height)
        if not in_one_line:
            figures = ft.Column(
                controls((awake, pieces.track)),
                spacing=0,
                tight=True,
                horizontal_alignment=ft.CrossAxisAlignment.END,
            )
            if pieces.width < 300:
                return column(pieces.in_rows(awake), line, gap=0)
            above = row(grow(pieces.title), figures, pieces.marks)
            return column(above, line, gap=4)
        name = ft.Container(row(grow(pieces.title), awake), width=NAME_AND_HOURS)
        return row(name, line, pieces.track, ft.Container(expand=True), pieces.marks, gap=0)

    def dock(self, app: App) -> Item:
        return _dock(app, any(_due(app.table, each) for each in app.table.upright))

    def sheet(self, app: App, character: Character) -> Sequence[Item]:
        table, who = app.table, character.id
        track = _rules(table).as_played(_track(character))
        due, chance = _due(table, character), _pass_chance(table, character)
        at = day_and_time(_rules(table).next_test_at(track))
        then = "" if app.opened.is_host else ", as of the last scan"
        test = partial(app.go, "Sleep test", sleep_test, who)
        take = button("Sleep test", test, weight="main" if due else "plain")
        return [
            card(
                heading(f"Awake for {duration(_awake(table, character))}{then}"),
                body(f"{counted(due, 'sleep test')} due." if due else f"Next sleep test: {at}."),
                body("The next test cannot be passed.", theme.DANGER)
                if chance == "0%"
                else aside(f"Chance of passing it at the usual difficulty: {chance}."),
                track.braced and aside("Food makes it one step easier."),
                track.napped and aside(f"Napped for {duration(track.napped)} of the 6 hours."),
                flow(take, button("Other test", lambda: app.go("Other test", other_test, who))),
            )
        ]

    def tools(self, app: App) -> Sequence[Item]:
        def to_next_test(table: Table) -> list[Change]:
            times = [_rules(table).next_test_at(_track(each)) for each in table.upright]
            soonest = min((at for at in times if at > table.clock), default=table.clock + HOUR)
            return time_passes(table, soonest - table.clock, roll)

        use_pot = partial(app.record, RuleChanged("uses_pot", True))
        return [
            button("On to the next test", lambda: app.record(to_next_test)),
            not app.table.rules.has_pot and button("Use the pot", use_pot),
        ]

    def alerts(self, app: App) -> Sequence[Item]:
        table = app.table
        queue = [each for each in table.upright if _due(table, each)]
        if not queue:
            return ()
        first = min(queue, key=lambda each: _rules(table).next_test_at(_track(each)))
        total = counted(sum(_due(table, each) for each in queue), "sleep test")
        test = partial(app.go, "Sleep test", sleep_test, first.id)
        told = f"{total} due. {first.name} is next: {_pass_chance(table, first)} to pass."
        return [strip(told, button(f"Test {first.name[:12]}", test, name=f"Test {first.name}"))]

    def handbook(self, table: Table) -> Sequence[Chapter]:
        return handbook(_rules(table))
