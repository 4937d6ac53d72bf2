"""A leg of a journey, seen whole before it is applied."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from wayworn.app.chance import Fallen
from wayworn.rules.fields import Span
from wayworn.rules.stew import Cast
from wayworn.rules.words import day_and_time, duration
from wayworn.table import fold
from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import Met
from wayworn.table.play import moves
from wayworn.table.play.throw import Throw
from wayworn.table.play.travel import UNTIL_DUSK, Leg, journey, thrown_on
from wayworn.table.state import Table
from wayworn.ui.app import App, use_state
from wayworn.ui.screens.enter_dice import ask_for_dice, dice_cast_by, keypad_button
from wayworn.ui.screens.gm.throw import reading_cards, throw_result
from wayworn.ui.screens.news import over_apply
from wayworn.ui.widgets.buttons import button, chip, choice
from wayworn.ui.widgets.dice import tray
from wayworn.ui.widgets.fields import stepper
from wayworn.ui.widgets.layout import Item, card, column, flow, grow, halves, row
from wayworn.ui.widgets.text import aside, body, heading

SOME_HOURS = 4
Replan = Callable[[Callable[[Leg], Leg]], None]


def travel(app: App, forced: bool = False) -> ft.Control:
    table = app.table
    leg, replan = use_state(Leg(forced=forced))
    fallen, set_fallen = use_state(ft.use_memo(Fallen, []))
    # A throw as it fell, and as the GM has since amended it.
    unamended: tuple[Throw, Throw] | None = None
    amended, set_amended = use_state(unamended)
    if table.rules.is_night(table.clock):
        leg = replace(leg, hours=leg.hours or SOME_HOURS)

    def played(cast: Cast) -> tuple[Throw, Throw, list[Change]]:
        roll = app.foreseen()
        first = thrown_on(table, leg, cast, roll)
        thrown = amended[1] if amended and amended[0] == first else first
        return first, thrown, journey(table, leg, thrown, cast, roll)

    cast, asked = fallen.look()
    first, thrown, changes = played(cast)
    there, taken = fold.attempt(table, leg.arrival(table)), list(fold.steps(table, changes))
    after, others = taken[-1].after, asked[len(thrown.dice) :]

    def amend(to: Throw) -> None:
        set_amended((first, to))

    async def apply() -> None:
        await app.record(lambda _: changes)
        is_over = after.rules.is_night(after.clock) and after.present
        app.show_tab("Camp" if is_over else "")

    dice = (*thrown.dice, *(die for die, _ in others))
    enter = partial(
        ask_for_dice, app, dice_cast_by(played), lambda faces: set_fallen(Fallen(faces))
    )
    outcome = (
        *reading_cards(app, thrown, there, amend),
        card(
            heading(f"Arriving: {day_and_time(after.clock)}"),
            bool(dice) and tray(dice, (*thrown.faces, *(face for _, face in others))),
            throw_result(thrown, there, amend, "The going is hard"),
            *map(body, fold.told(e for e in taken if e.change not in thrown.changes())[1]),
            gap=6,
        ),
    )
    main = button("Apply", partial(app.once, apply), ft.Icons.CHECK, "main")
    # On a tablet the encounter's own card is in view.
    news = (step for step in taken if not (app.layout.is_wide and isinstance(step.change, Met)))
    dock = over_apply(news, row(grow(main), bool(dice) and keypad_button(enter)))
    return halves(_choices(table, leg, replan), outcome, dock)


def _choices(table: Table, leg: Leg, replan: Replan) -> list[Item]:
    def pick(field: str, value: object) -> None:
        replan(lambda was: replace(was, **{field: value}))  # type: ignore[arg-type]

    def forager(who: int, name: str) -> ft.Control:
        flip = partial(replan, lambda was: replace(was, foragers=was.foragers ^ {who}))
        return chip(name, who in leg.foragers, flip, f"{name} forages")

    here, by_day = table.pot.place.name, not table.rules.is_night(table.clock)
    places = {each.name: each.title for each in table.all_places}
    dusk = f"Until dusk, {duration(Leg().minutes(table))}"
    lengths = {UNTIL_DUSK: dusk, leg.hours or SOME_HOURS: "Some hours"}
    can_forage = table.rules.forage_on and moves.plain_ration(table) and table.upright
    through = here if leg.place is None else leg.place
    return [
        card(
            table.places and choice("Through", places, through, partial(pick, "place"), "Through"),
            by_day and choice("How long", lengths, leg.hours, partial(pick, "hours")),
            leg.hours and stepper("Hours", leg.hours, partial(pick, "hours"), Span(1, 24)),
            choice(
                "Pace", {False: "Normal", True: "Forced march"}, leg.forced, partial(pick, "forced")
            ),
            bool(can_forage)
            and column(
                aside(f"Who forages, at {table.rules.forage_on} in 6"),
                flow(*(forager(each.id, each.name) for each in table.upright), gap=6),
                gap=4,
            ),
        )
    ]
