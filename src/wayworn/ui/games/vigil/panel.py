"""Vigil on the screens: the boxes, and the rolls that fatigue touches."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from wayworn.games.vigil import rules as vigil
from wayworn.rules import odds, stew
from wayworn.rules.clock import turns_until
from wayworn.rules.dice import Check
from wayworn.rules.stew import plain_die
from wayworn.rules.system import Rules
from wayworn.rules.words import counted, percent
from wayworn.storage.volume import brief
from wayworn.table.changes.base import Change
from wayworn.table.changes.party import Noted
from wayworn.table.changes.track import Tired
from wayworn.table.state import Character, Table
from wayworn.ui import theme
from wayworn.ui.app import App, use_state
from wayworn.ui.games.panel import Chapter, Panel, own_parts
from wayworn.ui.games.vigil.handbook import handbook
from wayworn.ui.screens.enter_dice import roller
from wayworn.ui.screens.gm.travel import travel
from wayworn.ui.widgets.boxes import boxes
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.dice import tray
from wayworn.ui.widgets.layout import Item, card, flow, halves, notice, page
from wayworn.ui.widgets.text import announced, aside, body, display, heading

_rules, _sheet, _track = own_parts(vigil.Vigil, vigil.Sheet, vigil.Track)


def _notices(table: Table, characters: Sequence[Character]) -> list[tuple[str, Check]]:
    return [(each.name, _rules(table).notice(_sheet(each), _track(each))) for each in characters]


def _sentries(table: Table) -> list[Character]:
    return [each for each in table.upright if each.sheet.sentry]


class VigilPanel(Panel):
    goes_by_turns = True

    def track(self, rules: Rules, character: Character, size: float) -> ft.Control:
        labels = ["0"] * _sheet(character).extra_boxes + ["-1", "-2", "-3"]
        return boxes(labels, character.track.fatigue, min(size, size * 3.6 / len(labels)))

    def status(self, table: Table, character: Character) -> str:
        track = _track(character)
        if track.out_until is not None:
            return f"Out cold for {counted(turns_until(track.out_until, table.clock), 'turn')}"
        if tired := vigil.penalty(_sheet(character), track):
            return f"{tired}, near collapse" if tired == -vigil.WORST else f"{tired} to stay alert"
        return "Weary, no penalty" if track.fatigue else "Fresh"

    def sheet(self, app: App, character: Character) -> Sequence[Item]:
        who, alone = character.id, _rules(app.table).initiative == "individual"
        rolls = flow(
            button("Alertness", lambda: app.go("Alertness", alertness, who)),
            button("Stay awake", lambda: app.go("Stay awake", stay_awake, who)),
            alone and button("Initiative", lambda: app.go("Initiative", initiative, [who])),
            button("Forced march", lambda: app.record(partial(_march, who))),
        )
        return [card(heading("Rolls and exertion"), rolls)]

    def tools(self, app: App) -> Sequence[Item]:
        def everyone() -> list[int]:
            return [each.id for each in app.table.upright]

        return [
            button("Sentry roll", lambda: app.go("Sentry roll", sentry_roll)),
            button("Initiative", lambda: app.go("Initiative", initiative, everyone())),
            button("Forced march", lambda: app.go("Travel", travel, forced=True)),
        ]

    def odds(self, table: Table) -> Sequence[tuple[str, str]]:
        if stew.full_alert(table.stew_party):
            return [("Spot a clue", "100%")]
        checks = (check for _, check in _notices(table, _sentries(table)))
        return [("Spot a clue", percent(odds.of_checks(checks)))]

    def handbook(self, table: Table) -> Sequence[Chapter]:
        return handbook(_rules(table))


def _march(who: int, table: Table) -> list[Change]:
    return [Tired(who, _rules(table).march_points, "march")]


@dataclass(frozen=True)
class Roller:
    """One of those about to roll: their die, what they need, and how a face is told."""

    name: str
    sides: int
    needs: str
    tell: Callable[[int], str]


def rolls(
    app: App, about: str, rollers: Sequence[Roller], verdict: Callable[[Sequence[int]], str]
) -> ft.Control:
    """Several roll at once. The verdict goes in the journal, which no code carries to players."""
    faces: tuple[int, ...]
    faces, set_faces = use_state(tuple[int, ...]())
    dice = [plain_die(each.name, each.sides) for each in rollers]

    async def landed(fallen: tuple[int, ...]) -> None:
        await app.record(Noted(verdict(fallen)[:300], secret=app.opened.is_host))
        set_faces(fallen)

    # An Undo takes the roll off the screen too.
    rolled = len(faces) == len(rollers) and app.opened.last_line == brief(verdict(faces)[:300])
    told = (
        body(f"{each.name}: {each.needs}" + (f". {each.tell(faces[n])}" if rolled else ""))
        for n, each in enumerate(rollers)
    )
    fallen = tray(dice, faces * rolled)
    return halves(
        [card(fallen, rolled and announced(display(verdict(faces), 22, theme.EMBER)))],
        [card(*told, aside(about), gap=6)],
        roller(app, "Roll", dice, landed),
    )


def checks(app: App, named: Sequence[tuple[str, Check]], success: str, failure: str) -> ft.Control:
    def tell(check: Check, face: int) -> str:
        return f"Rolls {face} and {'passes' if check.passes(face) else 'fails'}."

    def verdict(faces: Sequence[int]) -> str:
        passed = any(check.passes(face) for (_, check), face in zip(named, faces, strict=True))
        return success if passed else failure

    rollers = [Roller(name, check.sides, str(check), partial(tell, check)) for name, check in named]
    chance = percent(odds.of_checks(check for _, check in named))
    return rolls(app, f"Chance of success: {chance}, fatigue included.", rollers, verdict)


def sentry_roll(app: App) -> ft.Control:
    if stew.full_alert(app.table.stew_party):
        return page(notice("Full alert: the party notices without a roll."))
    if not (sentries := _sentries(app.table)):
        return page(notice("Nobody is on sentry, so the clue is missed.", grave=True))
    named = _notices(app.table, sentries)
    return checks(app, named, "The sentries spot the clue", "The sentries miss the clue")


def alertness(app: App, who: int) -> ft.Control:
    character = app.table.character(who)
    named = _notices(app.table, [character])
    return checks(app, named, f"{character.name} is alert", f"{character.name}'s mind wanders")


def stay_awake(app: App, who: int) -> ft.Control:
    character = app.table.character(who)
    name, check = character.name, vigil.stay_awake(_sheet(character), _track(character))
    return checks(app, [(name, check)], f"{name} stays awake", f"{name} dozes, with no recovery")


def initiative(app: App, who: Sequence[int]) -> ft.Control:
    rules, party = _rules(app.table), [app.table.character(each) for each in who]
    scores = [(each.name, rules.initiative_penalty(_sheet(each), _track(each))) for each in party]
    about = "Fatigue slows initiative, and touches nothing else in a fight."
    if rules.initiative == "group" or not party:
        scores, about = [("The party", 0)], "Fatigue does not touch group initiative."

    def verdict(faces: Sequence[int]) -> str:
        totals = [(name, face + slow) for (name, slow), face in zip(scores, faces, strict=True)]
        order = sorted(totals, key=lambda total: -total[1])
        return "Initiative: " + ", ".join(f"{name} {total}" for name, total in order)

    die = rules.initiative_die
    rollers = [
        Roller(name, die, f"d{die}{slow or ''}", lambda face: f"Rolls {face}.")
        for name, slow in scores
    ]
    return rolls(app, about, rollers, verdict)
