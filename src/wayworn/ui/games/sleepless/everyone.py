"""Every sleep test that is due, at one difficulty and in one step."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import flet as ft

from wayworn.app.chance import Fallen
from wayworn.games.sleepless import d100
from wayworn.games.sleepless import rules as sleepless
from wayworn.games.sleepless.changes import SleepTested, take_sleep_test
from wayworn.games.sleepless.rules import Severity, Sleepless
from wayworn.rules.stew import Cast, Die, plain_die
from wayworn.rules.words import counted, listed
from wayworn.table.changes.base import Change
from wayworn.table.changes.party import Noted
from wayworn.table.changes.track import by_standing
from wayworn.table.fold import attempt, steps
from wayworn.table.state import Table, typed
from wayworn.ui import theme
from wayworn.ui.app import App, use_state
from wayworn.ui.games.sleepless.rolling import EDGES, SEVERITIES
from wayworn.ui.screens.enter_dice import ask_for_dice, dice_cast_by, keypad_button
from wayworn.ui.screens.news import over_apply
from wayworn.ui.widgets.buttons import button, choice
from wayworn.ui.widgets.dice import die_shapes, tumbling, use_tumbles
from wayworn.ui.widgets.layout import card, column, grow, halves, notice, page, row
from wayworn.ui.widgets.text import aside, body, spoken, strong

# By the character and the number of their test.
Severities = Mapping[tuple[int, int], Severity]


@dataclass(frozen=True)
class Taken:
    name: str
    test: SleepTested
    becomes: str


def _tests(
    table: Table, difficulty: d100.Difficulty, severities: Severities, extra: bool, cast: Cast
) -> Iterator[Taken]:
    """Each is applied before the same character's next."""
    rules = typed(table.rules, Sleepless)
    for each in table.upright:
        sheet = typed(each.sheet, sleepless.Sheet)
        track = rules.as_played(typed(each.track, sleepless.Track))
        while track.fatigue < sleepless.UNCONSCIOUS:
            if not (extra or rules.tests_due(sheet, track, table.clock)):
                break
            roll = cast(plain_die("Test", 100).of(each.id, each.name))
            severity = severities.get((each.id, track.tests + 1), "minor")
            test = sleepless.sleep_test(sheet, track, difficulty)
            taken = take_sleep_test(each.id, track, test, roll, severity, extra)
            track = sleepless.after_sleep_test(
                track, None if taken.result.passed else severity, extra
            )
            yield Taken(each.name, taken, sleepless.CONDITIONS[track.fatigue])
            if extra or track.tests == sleepless.MOST_TESTS:
                break


def _passing(die: Die) -> int:
    return 1


def everyone_tested(app: App) -> ft.Control:
    usual: d100.Difficulty = 0
    difficulty, set_difficulty = use_state(usual)
    unrolled: Fallen | None = None
    fallen, set_fallen = use_state(unrolled)
    none_picked: Severities = {}
    severities, set_severities = use_state(none_picked)
    extra, set_extra = use_state(False)
    turns, table = use_tumbles(fallen), app.table
    due = [each.name for each in _tests(table, usual, {}, False, _passing)]
    if not (due or extra):
        said = "Nobody has a sleep test due. An extra one can tire, but does not replace the next."
        return page(notice(said, button("Take extra tests", partial(set_extra, True))))

    def tests(cast: Cast) -> list[Taken]:
        return list(_tests(table, difficulty, severities, extra and not due, cast))

    def roll(at: d100.Difficulty) -> None:
        set_difficulty(at)
        set_fallen(lambda was: was or Fallen())

    def choose(key: tuple[int, int], to: Severity) -> None:
        set_severities(lambda was: {**was, key: to})

    def result(taken: Taken) -> ft.Control:
        test, judged, key = taken.test, taken.test.result, (taken.test.who, taken.test.number)
        colour = theme.DIE_COLOURS["green" if judged.passed else "red"]
        swapped = f"swapped to {judged.roll:02}, " * (judged.roll != test.roll)
        words = column(
            strong(
                f"{taken.name} {'passes' if judged.passed else f'fails, and is {taken.becomes}'}"
            ),
            aside(f"{swapped}{judged.signed_sl} SL against {test.target}{EDGES[test.advantage]}"),
            gap=0,
        )
        die = tumbling(die_shapes(100, test.roll, 48, colour), 48, turns)
        pick = partial(choose, key)
        picks = not judged.passed and choice("", SEVERITIES, test.severity, pick, taken.name)
        line = row(spoken(f"{taken.name} rolls {test.roll}", die), grow(words), gap=12)
        if not picks or app.layout.room < 380:
            return column(line, picks, gap=4)
        return row(grow(line), ft.Container(picks, width=144 * app.layout.text_scale), gap=4)

    results = tests(fallen.look()[0]) if fallen else []
    changes = [each.test for each in results]

    def summed_up(now: Table) -> list[Change]:
        told = by_standing(attempt(now, changes), dict.fromkeys(each.who for each in changes))
        return [*[Noted(f"After the sleep tests: {told}"[:300])] * (len(changes) > 1), *changes]

    enter = partial(ask_for_dice, app, dice_cast_by(tests), lambda faces: set_fallen(Fallen(faces)))
    owed = f"{counted(len(due), 'test')} due, for {listed([*dict.fromkeys(due)])}." * bool(due)
    main = button("Roll", partial(roll, difficulty), ft.Icons.CASINO, "main")
    if fallen:
        main = button("Apply", partial(app.finish, summed_up), ft.Icons.CHECK, "main")
    about = (
        "Another difficulty keeps these dice." if fallen else "Tap a difficulty to roll them all."
    )
    levels = choice("Difficulty", d100.DIFFICULTIES, difficulty, roll)
    return halves(
        [card(not fallen and body(owed or "An extra test for everyone."), levels, aside(about))],
        [bool(results) and card(*map(result, results), padding=10)],
        over_apply(steps(table, changes), row(grow(main), keypad_button(enter))),
    )
