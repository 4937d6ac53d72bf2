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
from wayworn.rules.words import counted, day_and_time, duration, percent
from wayworn.table.changes.base import Change
from wayworn.table.play.passing import time_passes
from wayworn.table.state import Character, Table
from wayworn.ui import theme
from wayworn.ui.app import App
from wayworn.ui.games.panel import Chapter, Panel, own_parts
from wayworn.ui.games.sleepless.handbook import handbook
from wayworn.ui.games.sleepless.rolling import other_test, sleep_test
from wayworn.ui.widgets.boxes import boxes
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.layout import Item, card, flow, notice
from wayworn.ui.widgets.text import aside, body, heading

_rules, _sheet, _track = own_parts(Sleepless, sleepless.Sheet, Track)


def _due(table: Table, character: Character) -> int:
    return _rules(table).tests_due(_sheet(character), _track(character), table.clock)


def _pass_chance(table: Table, character: Character) -> str:
    test = sleepless.sleep_test(_sheet(character), _rules(table).as_played(_track(character)))
    return percent(chance_of_passing(test.target, test.advantage))


def _awake(table: Table, character: Character) -> int:
    return max(0, table.clock - _track(character).woke_at)


class SleeplessPanel(Panel):
    counts_hours = True
    rests = (
        ("Nap", Rest("nap", minutes=2 * HOUR), 2 * HOUR),
        ("Full rest", Rest("long"), sleepless.FULL_REST),
    )

    def track(self, character: Character, size: float) -> ft.Control:
        labels = ("Minor", "Major", "Out") if size > 50 else ("!", "!!", "Zz")
        return boxes(labels, character.track.fatigue, size, 0.22 if size > 50 else 0.42)

    def status(self, table: Table, character: Character) -> str:
        if character.track.fatigue == sleepless.UNCONSCIOUS:
            return table.standing(character.id)
        due, at = _due(table, character), _rules(table).next_test_at(_track(character))
        test = f"{counted(due, 'test')} due" if due else f"Test in {duration(at - table.clock)}"
        return f"{table.standing(character.id)}, up {_awake(table, character) // HOUR} h\n{test}"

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

        return [
            button("An hour passes", lambda: app.record(lambda t: time_passes(t, HOUR, roll))),
            button("On to the next test", lambda: app.record(to_next_test)),
        ]

    def alerts(self, app: App) -> Sequence[Item]:
        table = app.table
        queue = [each for each in table.upright if _due(table, each)]
        if not queue:
            return ()
        first = min(queue, key=lambda each: _rules(table).next_test_at(_track(each)))
        total = counted(sum(_due(table, each) for each in queue), "sleep test")
        test = partial(app.go, "Sleep test", sleep_test, first.id)
        take = button(f"Test {first.name}", test, weight="main")
        return [
            notice(
                f"{total} due. {first.name} is next: {_pass_chance(table, first)} to pass.", take
            )
        ]

    def handbook(self, table: Table) -> Sequence[Chapter]:
        return handbook(_rules(table))
