"""The pot before a throw: its dice, what they may bring, and what burns or weighs on the party."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from wayworn.rules import odds, pot, stew
from wayworn.rules.pot import Ingredient, LightSource
from wayworn.rules.words import percent
from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import PotPut, PotTaken
from wayworn.table.play import throw
from wayworn.table.play.throw import Throw
from wayworn.table.state import Table
from wayworn.ui import taps, theme
from wayworn.ui.app import App, part
from wayworn.ui.games import panel_for
from wayworn.ui.screens.gm.ingredient import add_to_pot, edit_ingredient
from wayworn.ui.screens.gm.throw import throw_result
from wayworn.ui.screens.player.news import state_of
from wayworn.ui.widgets.buttons import area, button, icon_button
from wayworn.ui.widgets.dice import tray
from wayworn.ui.widgets.layout import Item, card, column, flow, grow, marked, row, shown
from wayworn.ui.widgets.text import aside, dotted

ICONS = {
    "light": ft.Icons.LOCAL_FIRE_DEPARTMENT,
    "spell": ft.Icons.AUTO_AWESOME,
    "hardship": ft.Icons.WATER,
    "own": ft.Icons.CASINO,
}


def pot_cards(app: App, thrown: Throw | None) -> Sequence[Item]:
    table = app.table
    party, dice = table.stew_party, throw.dice_for(table, extra=False)
    chances = (
        *([("Fatigue", percent(odds.of_any_fatigue(party, dice)))] if party else []),
        ("Encounter", percent(odds.of_trigger(die for die in dice if die.kind == "wandering"))),
        *_light_odds(dice),
        *panel_for(table.rules).odds(table),
    )
    each = odds.of_each_tiring(party, dice) if party else {}
    whom = dotted(
        *(f"{m.name}\N{NO-BREAK SPACE}{percent(each[m.id])}" for m in party if each[m.id])
    )
    watch = ""
    if stew.full_alert(party):
        watch = "Full alert: nothing is missed, and every throw tires a sentry."
    elif party and not any(member.sentry for member in party):
        watch = "No sentry: clues will be missed."
    rests = throw.is_extra(table) and any(die.ingredient and die.ingredient.burns for die in dice)
    left = tuple(state_of(item, table.clock) for item in table.pot.ingredients)
    dice_shown = _tray(thrown.dice, thrown.faces) if thrown else _tray(dice)
    # One card for both, so that a throw changes only the faces of the dice.
    prospects = shown(not thrown, _prospects(chances, whom, watch, rests))
    result = thrown is not None and throw_result(app, thrown, table)
    return [
        card(dice_shown, prospects, result, gap=8, padding=12),
        shown(not thrown, _ingredients(app, table.pot.ingredients, left)),
    ]


def _light_odds(dice: Sequence[stew.Die]) -> list[tuple[str, str]]:
    if fails := odds.of_light_failing(dice):
        return [("Light fails", percent(fails))]
    gutters = odds.of_trigger(die for die in dice if die.kind == "light")
    return [("Light gutters", percent(gutters))] if gutters else []


_tray = part(tray)


@part
def _chances(chances: tuple[tuple[str, str], ...]) -> ft.Control:
    big = ft.TextStyle(size=22, font_family=theme.DISPLAY, color=theme.TEXT)
    figures = [
        ft.Text(
            spans=[ft.TextSpan(f"{chance}\n", big), ft.TextSpan(label)],
            semantics_label=f"{label}: {chance}",
            size=13,
            color=theme.MUTED,
            text_align=ft.TextAlign.CENTER,
        )
        for label, chance in chances
    ]
    return flow(*figures, gap=18, centred=True)


@part
def _prospects(
    chances: tuple[tuple[str, str], ...], whom: str, watch: str, lights_rest: bool
) -> ft.Control:
    return column(
        _chances(chances),
        whom and aside(f"Who tires: {whom}"),
        watch and aside(watch, theme.EMBER),
        lights_rest and aside("Lights and spells sit out a throw that is not yet due."),
        gap=8,
    )


def light(source: LightSource, table: Table) -> list[Change]:
    return [PotPut(pot.light(table.pot.next_id, source, table.rules.light_countdown, table.clock))]


@part
def _ingredients(app: App, items: tuple[Ingredient, ...], states: tuple[str, ...]) -> ft.Control:
    def line(item: Ingredient, state: str) -> ft.Control:
        icon = ft.Icon(ICONS[item.kind], color=theme.DANGER if item.guttering else theme.EMBER)
        words = f"{item.name}, {state}"
        edit = partial(app.go, item.name, edit_ingredient, item)
        end = partial(app.record, PotTaken(item.id))
        return row(
            grow(area(words, edit, row(icon, grow(ft.Text(words))))),
            marked(taps.PASSING, icon_button(f"End {item.name}", end, ft.Icons.CLOSE)),
        )

    def kindle(source: LightSource) -> ft.Control:
        strike = partial(app.record, partial(light, source))
        return button(source, strike, ICONS["light"], "quiet", f"Light a {source.lower()}")

    more = partial(app.go, "Add to the pot", add_to_pot)
    other = button("Other", more, ft.Icons.ADD, "quiet", "Add to the pot")
    adders = flow(kindle("Torch"), kindle("Lantern"), other, gap=0, centred=True)
    return card(column(*map(line, items, states), adders, gap=0), padding=6)
