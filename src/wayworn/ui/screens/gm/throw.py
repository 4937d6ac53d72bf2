"""A throw on the table: what came up, who takes what and why, waiting for the GM's word."""

from functools import partial

import flet as ft

from wayworn.rules import stew
from wayworn.table import fold
from wayworn.table.changes.base import Change
from wayworn.table.play.throw import Throw
from wayworn.table.state import Table
from wayworn.ui import theme
from wayworn.ui.app import App, part, use_state
from wayworn.ui.widgets.buttons import button, choice
from wayworn.ui.widgets.layout import captioned, column, grow, row
from wayworn.ui.widgets.text import aside, display, strong


@part
def throw_result(app: App, thrown: Throw, table: Table) -> ft.Control:
    moving, set_moving = use_state(-1)
    party = table.stew_party
    after = [*fold.steps(table, thrown.changes())][-1].after

    async def move(point: int, to: int) -> None:
        await app.opened.hold(thrown.moved(point, to))
        set_moving(-1)
        app.redraw()

    def point_row(place: int, point: stew.Point) -> ft.Control:
        character = after.character(point.who)
        name, rules = character.name, table.rules
        result = rules.fall_word if rules.at_brink(character.track) else after.standing(point.who)
        toggle = partial(set_moving, -1 if moving == place else place)
        others = {member.id: member.name for member in party}
        title, why = f"{name} +1, to {result}", stew.why(party, point).capitalize()
        if not thrown.owed[place]:
            title, why = (
                f"{name} stays {result}",
                f"{why}. Their phone has marked this point already",
            )
        return column(
            row(
                grow(captioned(title, why)),
                button("Move", toggle, weight="quiet", name=f"Move point {place + 1} from {name}"),
            ),
            moving == place and choice("", others, point.who, partial(move, place), "Give it to"),
            gap=4,
        )

    upshots = [step.line for step in fold.steps(table, thrown.upshots())]
    return column(
        thrown.extra and aside("An extra throw, made before one was due."),
        party and not thrown.points and display("Nobody tires", 22, theme.MOSS),
        *(point_row(place, point) for place, point in enumerate(thrown.points)),
        *(strong(line, theme.DANGER) for line in upshots),
        not (party or upshots) and display("All is quiet", 22, theme.MOSS),
        gap=8,
    )


@part
def throw_dock(app: App) -> ft.Control:
    def changes(_: Table) -> list[Change]:
        # Recording it lets go of it, so a second tap finds nothing to apply.
        return thrown.changes() if (thrown := app.opened.throw) else []

    async def discard() -> None:
        await app.opened.hold(None)
        app.say(None)

    apply = partial(app.record, changes)
    return row(button("Discard", discard), grow(button("Apply", apply, ft.Icons.CHECK, "main")))
