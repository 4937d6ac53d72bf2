"""A throw on the table: what came up, who takes what and why, waiting for the GM's word."""

from collections.abc import Callable
from functools import partial

import flet as ft

from wayworn.app import chance
from wayworn.rules import stew
from wayworn.rules.readings import AN_ENCOUNTER, NO_ENCOUNTER, Reading
from wayworn.rules.stew import Cast
from wayworn.table import fold
from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import Met
from wayworn.table.play.throw import Throw, reading_of
from wayworn.table.state import Table
from wayworn.ui import taps, theme
from wayworn.ui.app import App, part, use_state
from wayworn.ui.screens.enter_dice import ask_for_dice, dice_cast_by
from wayworn.ui.screens.news import over_apply
from wayworn.ui.widgets.buttons import button, choice, icon_button
from wayworn.ui.widgets.layout import Item, captioned, card, column, grow, marked, row
from wayworn.ui.widgets.text import announced, aside, body, display, strong

Amend = Callable[[Throw], object]


def reading_card(
    app: App, reading: Reading, again: Callable[[Cast], Reading], keep: Callable[[Reading], object]
) -> ft.Control:
    def land(faces: tuple[int, ...] = ()) -> object:
        return keep(again(chance.Fallen(faces).look()[0]))

    is_loud = reading.title == AN_ENCOUNTER and not reading.is_nothing
    name, was_rolled = reading.title.lower(), reading.working or reading.details
    enter = partial(ask_for_dice, app, dice_cast_by(again), land)
    words = column(
        reading.text and strong(reading.title, theme.DANGER if is_loud else theme.MUTED),
        display(reading.text or reading.title, 28 if is_loud and len(reading.text) < 60 else 20),
        gap=0,
    )
    return card(
        announced(column(words, reading.details and strong(f"{reading.details}."), gap=4)),
        was_rolled
        and row(
            grow(aside(reading.working)),
            button("Reroll", land, weight="quiet", name=f"Reroll {name}"),
            icon_button(f"Use real dice for {name}", enter, ft.Icons.DIALPAD),
            gap=0,
        ),
        colour=theme.DANGER_GLOW if is_loud else theme.RAISED,
        padding=12,
        gap=0,
    )


def reading_cards(app: App, thrown: Throw, table: Table, amend: Amend) -> list[Item]:
    def drawn(reading: Reading) -> ft.Control:
        def again(cast: Cast) -> Reading:
            return reading_of(table, reading.source, cast) or reading

        return reading_card(app, reading, again, lambda new: amend(thrown.reread(new)))

    return [*map(drawn, thrown.readings)]


@part
def throw_result(thrown: Throw, table: Table, amend: Amend, why: str = "") -> ft.Control:
    """`why` is the cause of every point, if it is not their loads and watches."""
    moving, set_moving = use_state(-1)
    party = table.stew_party
    after = [*fold.steps(table, thrown.changes())][-1].after

    def move(point: int, to: int) -> object:
        set_moving(-1)
        return amend(thrown.moved(point, to))

    def point_row(place: int, point: stew.Point) -> ft.Control:
        character = after.character(point.who)
        name, rules = character.name, table.rules
        was, now = table.standing(point.who), after.standing(point.who)
        result = rules.fall_word if rules.at_brink(character.track) else now
        toggle = partial(set_moving, -1 if moving == place else place)
        others = {member.id: member.name for member in party}
        title, cause = (
            f"{name} {rules.worsens} to {result}",
            why or stew.why(party, point).capitalize(),
        )
        if was == result:
            title = f"{name} tires, but stays at {result}"
        if not thrown.owed[place]:
            title = f"{name} stays {result}"
            cause += ". Their phone has marked this point already"
        return column(
            row(
                grow(captioned(title, cause)),
                button("Move", toggle, weight="quiet", name=f"Move point {place + 1} from {name}"),
            ),
            moving == place and choice("", others, point.who, partial(move, place), "Give it to"),
            gap=4,
        )

    return column(
        *(strong(step.line, theme.EMBER) for step in fold.steps(table, thrown.burnt())),
        *(point_row(place, point) for place, point in enumerate(thrown.points)),
        party and not thrown.points and aside("Nobody tires.", theme.MOSS),
        thrown.extra and not why and aside("An extra throw, made before one was due."),
        gap=4,
    )


def met_card(app: App) -> Item:
    """The encounter that is being played out."""
    if not (met := app.table.pot.met).title:
        return None
    over = icon_button("End the encounter", partial(app.record, Met(NO_ENCOUNTER)), ft.Icons.CLOSE)
    words = column(display(met.lines[0], 20), met.details and body(f"{met.details}."), gap=0)
    return marked(taps.PASSING, card(row(grow(words), over), colour=theme.DANGER_GLOW, padding=10))


def throw_dock(app: App, thrown: Throw) -> ft.Control:
    """An encounter has a card of its own, above the dice."""
    taken = fold.steps(app.table, (each for each in thrown.changes() if not isinstance(each, Met)))
    return over_apply(taken, _buttons(app))


@part
def _buttons(app: App) -> ft.Control:
    def changes(_: Table) -> list[Change]:
        # Recording it lets go of it, so a second tap finds nothing to apply.
        return thrown.changes() if (thrown := app.opened.throw) else []

    # Apply lies where Next turn did, so that a tap too many loses no throw.
    apply = button("Apply", partial(app.record, changes), ft.Icons.CHECK, "main")
    return row(grow(apply), button("Discard", partial(hold, app, None)))


async def hold(app: App, thrown: Throw | None) -> None:
    await app.opened.hold(thrown)
    app.say(None)
