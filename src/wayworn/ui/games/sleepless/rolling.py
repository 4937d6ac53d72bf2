"""Setting up a d100 test, rolling it, and showing the working."""

from collections.abc import Callable

import flet as ft

from wayworn.games.sleepless import d100
from wayworn.games.sleepless import rules as sleepless
from wayworn.games.sleepless.changes import take_sleep_test
from wayworn.rules.fields import Span
from wayworn.rules.stew import plain_die
from wayworn.rules.words import day_and_time, percent
from wayworn.table.changes.party import Noted
from wayworn.table.state import typed
from wayworn.ui import theme
from wayworn.ui.app import App, use_state
from wayworn.ui.screens.enter_dice import roller
from wayworn.ui.widgets.buttons import button, choice
from wayworn.ui.widgets.dice import tray
from wayworn.ui.widgets.fields import stepper
from wayworn.ui.widgets.layout import card, grow, halves, notice, page, row
from wayworn.ui.widgets.text import announced, aside, body, display

D100 = [plain_die("The test", 100)]
EDGES = {1: " with Advantage", 0: "", -1: " at Disadvantage"}
SEVERITIES: dict[sleepless.Severity, str] = {"minor": "Minor", "major": "Major"}

Circumstances = tuple[d100.Difficulty, int, int]


def use_circumstances() -> tuple[Circumstances, ft.Control]:
    usual: d100.Difficulty = 0
    difficulty, set_difficulty = use_state(usual)
    sources, set_sources = use_state(0)
    modifier, set_modifier = use_state(0)
    form = card(
        choice("Difficulty", d100.DIFFICULTIES, difficulty, set_difficulty),
        stepper("Advantages", sources, set_sources, Span(-5, 5), "Less Disadvantages, not fatigue"),
        stepper("Modifier", modifier, set_modifier, Span(-100, 100)),
    )
    return (difficulty, sources, modifier), form


def working(test: d100.Test) -> ft.Control:
    (_, skill), *rest = test.terms
    terms = ", ".join([f"Skill {skill}", *(f"{name} {amount:+}" for name, amount in rest)])
    chance = d100.chance_of_passing(test.target, test.advantage)
    hope = (
        body(f"{percent(chance)} to pass.")
        if chance
        else body("It cannot be passed.", theme.DANGER)
    )
    return card(display(f"Target {test.target}{EDGES[test.advantage]}", 24), aside(terms), hope)


def outcome(test: d100.Test, roll: int) -> ft.Control:
    result = test.judge(roll)
    swapped = f", swapped to {result.roll:02}" if result.roll != roll else ""
    tens = f"Tens: {d100.tens(test.target)} less {d100.tens(result.roll)}."
    forced = result.roll <= 5 or result.roll >= 96
    colour = theme.MOSS if result.passed else theme.DANGER
    return card(
        tray(D100, (roll,)),
        announced(display(f"{result.signed_sl} SL: {result.outcome}", 26, colour)),
        body(f"Rolled {roll:02}{swapped}. {tens}"),
        forced and aside("01 to 05 always passes, and 96 to 100 always fails."),
    )


def _first_face(keep: Callable[[int], object]) -> Callable[[tuple[int, ...]], object]:
    return lambda faces: keep(faces[0])


def _not_due(app: App, name: str, until: str, set_extra: Callable[[bool], None]) -> ft.Control:
    host = app.opened.is_host
    said = f"{name} has no sleep test due until {until}{'' if host else ', as of the last scan'}."
    return page(
        notice(
            f"{said} An extra one can tire, but does not take the place of the next.",
            not host and button("It is due by now", lambda: set_extra(False), weight="main"),
            button(
                "Take an extra test", lambda: set_extra(True), weight="main" if host else "plain"
            ),
        )
    )


def sleep_test(app: App, who: int) -> ft.Control:
    circumstances, form = use_circumstances()
    roll, set_roll = use_state(0)
    usual: sleepless.Severity = "minor"
    severity, set_severity = use_state(usual)
    unasked: bool | None = None
    is_extra, set_extra = use_state(unasked)
    character, rules = app.table.character(who), typed(app.table.rules, sleepless.Sleepless)
    sheet = typed(character.sheet, sleepless.Sheet)
    track = rules.as_played(typed(character.track, sleepless.Track))
    is_due = rules.tests_due(sheet, track, app.table.clock) > 0
    # A phone's clock stands still between scans, so only its player knows if one has come due.
    if not is_due and (is_extra is None or (app.opened.is_host and not is_extra)):
        return _not_due(app, character.name, day_and_time(rules.next_test_at(track)), set_extra)
    extra = bool(is_extra) and not is_due
    test = sleepless.sleep_test(sheet, track, *circumstances)
    which = "extra sleep test" if extra else f"sleep test {track.tests + 1}"
    title = display(f"{character.name}'s {which}", 19)
    if not roll:
        dock = roller(app, "Roll", D100, _first_face(set_roll))
        return halves([title, working(test)], [form], dock)

    taken = take_sleep_test(who, track, test, roll, severity, extra)
    failed = not taken.result.passed
    becomes = sleepless.CONDITIONS[sleepless.after_sleep_test(track, severity).fatigue]
    picks = card(
        choice("The GM picks", SEVERITIES, severity, set_severity),
        body(f"{character.name} will be: {becomes}."),
    )
    apply = button("Apply", lambda: app.finish(taken), weight="main")
    dock = row(grow(apply), button("Discard", lambda: set_roll(0)))
    return halves([title, working(test)], [outcome(test, roll), failed and picks], dock)


def other_test(app: App, who: int) -> ft.Control:
    circumstances, form = use_circumstances()
    skill, set_skill = use_state(40)
    last: tuple[d100.Test, int] | None = None
    rolled, set_rolled = use_state(last)
    character = app.table.character(who)
    test = sleepless.any_test(typed(character.track, sleepless.Track), skill, *circumstances)

    async def landed(roll: int) -> None:
        result = test.judge(roll)
        said = f"{character.name} rolls {result.roll:02} against {test.target}"
        await app.record(Noted(f"{said}: {result.signed_sl} SL, {result.outcome}"))
        set_rolled((test, roll))

    return halves(
        [working(test), rolled and rolled[0] == test and outcome(*rolled)],
        [card(stepper("Skill", skill, set_skill, Span(0, 200))), form],
        roller(app, "Roll", D100, _first_face(landed)),
    )
