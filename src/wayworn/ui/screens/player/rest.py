"""Rests outside camp, and a phone's own record of the night."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import flet as ft

from wayworn.errors import WaywornError
from wayworn.rules.clock import DAY
from wayworn.rules.fields import Span
from wayworn.rules.rest import SHIFTS, Rest, Shelter
from wayworn.rules.words import duration
from wayworn.table import fold
from wayworn.table.changes.base import Change
from wayworn.table.changes.rations import DaysFare
from wayworn.table.changes.track import Rested
from wayworn.table.play import camp, moves
from wayworn.table.state import Table
from wayworn.ui import theme
from wayworn.ui.app import App, Move, use_state
from wayworn.ui.games import panel_for
from wayworn.ui.screens.news import over_apply
from wayworn.ui.widgets.buttons import button, chip, choice, switch
from wayworn.ui.widgets.fields import stepper
from wayworn.ui.widgets.layout import Item, card, flow, halves
from wayworn.ui.widgets.text import aside, body, heading

SHELTER_NAMES: dict[Shelter, str] = {"rough": "Rough", "fire": "By a fire", "bed": "In a bed"}


def party_rest_buttons(app: App, who: int | None = None) -> list[ft.Control]:
    return [
        button(label, partial(app.go, label, take_rest, rest, minutes, who))
        for label, rest, minutes in panel_for(app.table.rules).rests
    ]


def rest_buttons(app: App, who: int, host: bool) -> Sequence[Item]:
    def woke() -> object:
        return app.record(lambda table: moves.rest_alone(table, who, Rest("long")))

    return [
        *party_rest_buttons(app, who),
        button("Make camp", partial(app.show_tab, "Camp"))
        if host
        else button("I slept", lambda: app.go("I slept", slept, who)),
        not host and panel_for(app.table.rules).counts_hours and button("I woke", woke),
    ]


def _outcome(app: App, changes: Sequence[Change], *warnings: str) -> ft.Control:
    taken = list(fold.steps(app.table, changes))
    fare = [step for step in taken if isinstance(step.change, DaysFare)]
    told = (*fold.told(fare)[1], *(s.line for s in taken if not isinstance(s.change, DaysFare)))
    lines = [body(line) for line in told if line]
    shown = () if app.hides_tracks else warnings
    return card(
        heading("What will happen"), *lines, *(body(each, theme.EMBER) for each in shown), gap=4
    )


def _apply(app: App, changes: Sequence[Change], move: Move) -> ft.Control:
    apply = button("Apply", partial(app.finish, move), ft.Icons.CHECK, "main")
    return over_apply(fold.steps(app.table, changes), apply)


def take_rest(app: App, rest: Rest, minutes: int, who: int | None) -> ft.Control:
    table, host = app.table, app.opened.is_host
    resting, set_resting = use_state(frozenset([who] if who else (c.id for c in table.present)))
    length, set_length = use_state(minutes)
    moves_clock, set_moves_clock = use_state(host)
    rest = replace(rest, minutes=length) if rest.minutes else rest
    elapsed = length if moves_clock else 0
    sleepers = [each for each in table.present if each.id in resting]
    changes = moves.rest(table, {each.id: rest for each in sleepers}, elapsed, app.foreseen())
    if not host and who:
        changes = moves.rest_alone(table, who, rest)
    rested = {change.who for change in changes if isinstance(change, Rested)}

    def checked(_: Table) -> list[Change]:
        if not sleepers:
            raise WaywornError("Pick at least one character to rest.")
        return changes

    warnings = (
        f"{each.name} {warning}{'' if host else ', as of the last scan'}."
        for each in sleepers
        if (
            warning := table.rules.rest_warning(
                each.track, rest, table.clock + (elapsed if host else length)
            )
            if each.id in rested
            else "has had this rest counted from their phone"
            if each.slept_alone == table.clock
            else "is down, and gains nothing more from this"
        )
    )
    chips = (
        chip(each.name, each.id in resting, partial(set_resting, resting ^ {each.id}))
        for each in table.present
    )
    choices = (host or rest.kind == "nap") and card(
        host and aside("Who rests"),
        host and flow(*chips, gap=6),
        rest.kind == "nap" and stepper("Minutes", length, set_length, Span(1, DAY)),
        host and switch(f"Move the clock {duration(length)}", moves_clock, set_moves_clock),
    )
    is_checked = host and rest.kind == "long" and table.pot.place.by_night
    unchecked = is_checked and aside("This throws no night check. For that, make camp.")
    return halves(
        [choices, unchecked], [_outcome(app, changes, *warnings)], _apply(app, changes, checked)
    )


def slept(app: App, who: int) -> ft.Control:
    shelter, set_shelter = use_state(camp.Plan.shelter)
    stood, set_stood = use_state(0)
    rest = Rest(shelter, stood)
    shifts = {0: "None", **{n: str(n) for n in range(1, SHIFTS)}, SHIFTS: "All night"}
    changes = moves.rest_alone(app.table, who, rest)
    choices = card(
        choice("Where", SHELTER_NAMES, shelter, set_shelter),
        choice("Shifts of watch", shifts, stood, set_stood),
    )
    return halves(
        [choices],
        [_outcome(app, changes), aside("If the GM records this night too, it counts once.")],
        _apply(app, changes, lambda table: moves.rest_alone(table, who, rest)),
    )
