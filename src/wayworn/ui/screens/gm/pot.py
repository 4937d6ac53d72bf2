"""The pot before a throw: its dice, what they may bring, and what burns or weighs on the party."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import flet as ft

from wayworn.rules import odds, pot, stew
from wayworn.rules.pot import Ingredient
from wayworn.rules.words import percent
from wayworn.table.changes.dungeon import PotTaken
from wayworn.table.play import throw
from wayworn.table.play.throw import Throw
from wayworn.ui import taps, theme
from wayworn.ui.app import App, part
from wayworn.ui.games import panel_for
from wayworn.ui.screens.gm.ingredient import add_to_pot, edit_ingredient
from wayworn.ui.screens.gm.light import Stock, kindle, stock_of
from wayworn.ui.screens.gm.throw import hold, reading_cards, throw_result
from wayworn.ui.screens.gm.turn import awaits_real_dice, dice_to_tap, tap_die
from wayworn.ui.screens.player.news import held_by, state_of
from wayworn.ui.widgets.buttons import area, button, icon_button
from wayworn.ui.widgets.dice import tray, tray_to_tap
from wayworn.ui.widgets.flames import light_picture
from wayworn.ui.widgets.layout import Item, card, column, flow, grow, marked, row, shown
from wayworn.ui.widgets.text import aside, dotted

ICONS = {
    "spell": ft.Icons.AUTO_AWESOME,
    "hardship": ft.Icons.WATER,
    "own": ft.Icons.CASINO,
}


def pot_cards(app: App, thrown: Throw | None) -> Sequence[Item]:
    table = app.table
    dice, encounter = (
        throw.dice_for(table, extra=False),
        throw.chance_of_meeting(table, table.encounter_on),
    )
    rests = throw.is_extra(table) and any(die.ingredient and die.ingredient.burns for die in dice)
    items, games_own = table.pot.ingredients, tuple(panel_for(table.rules).odds(table))
    states = tuple(
        (state_of(item, table.clock), held_by(table, item), pot.share_left(item, table.clock))
        for item in items
    )
    amend = ft.use_memo(lambda: partial(hold, app), [])
    # One card for both, so that a throw changes only the faces of the dice.
    prospects = shown(not thrown, _prospects(table.stew_party, dice, encounter, games_own, rests))
    result = thrown is not None and throw_result(thrown, table, amend)
    news = reading_cards(app, thrown, table, amend) if thrown else []
    cards = [
        card(_dice(app, dice, thrown), prospects, result, gap=8, padding=12),
        shown(not thrown, _ingredients(app, items, states, stock_of(table))),
    ]
    # On a phone the lights come first, being tapped more than the odds are read.
    return [shown(news, *news), *(cards if app.layout.is_tablet else reversed(cards))]


def _dice(app: App, dice: Sequence[stew.Die], thrown: Throw | None) -> ft.Control:
    if thrown and thrown.by_hand:
        return tray_to_tap(thrown.dice, thrown.faces, partial(tap_die, app))
    if not thrown and awaits_real_dice(app.table):
        return dice_to_tap(app)
    last = thrown or app.opened.fallen
    return tray(last.dice, last.faces) if last and not last.by_hand else tray(dice)


def _own_odds(dice: Sequence[stew.Die]) -> list[tuple[str, str]]:
    items = dict.fromkeys(die.ingredient for die in dice if die.kind == "own")
    return [
        (item.name[:14], percent(odds.of_trigger(d for d in dice if d.ingredient is item)))
        for item in items
        if item and not item.is_a_list
    ]


def _light_odds(dice: Sequence[stew.Die]) -> list[tuple[str, str]]:
    if fails := odds.of_light_failing(dice):
        return [("Light fails", percent(fails))]
    gutters = odds.of_trigger(die for die in dice if die.kind == "light")
    return [("Light gutters", percent(gutters))] if gutters else []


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
    party: Sequence[stew.Member],
    dice: Sequence[stew.Die],
    encounter: Fraction,
    games_own: Sequence[tuple[str, str]],
    lights_rest: bool,
) -> ft.Control:
    chances = (
        *([("Fatigue", percent(odds.of_any_fatigue(party, dice)))] if party else []),
        ("Encounter", percent(encounter)),
        *_light_odds(dice),
        *_own_odds(dice),
        *games_own,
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
    return column(
        _chances(chances),
        whom and aside(f"Who tires: {whom}"),
        watch and aside(watch, theme.EMBER),
        lights_rest and aside("Lights and spells sit out a throw that is not yet due."),
        gap=8,
    )


@part
def _ingredients(
    app: App,
    items: tuple[Ingredient, ...],
    states: tuple[tuple[str, str, float], ...],
    stock: Stock,
) -> ft.Control:
    def line(item: Ingredient, state: str, bearer: str, left: float) -> ft.Control:
        icon: ft.Control
        if item.kind == "light":
            icon = light_picture(pot.source_of(item) == "Lantern", left)
        else:
            icon = ft.Icon(ICONS[item.kind], color=theme.EMBER, size=28)
        words = f"{item.name}, {state}"
        edit = partial(app.go, item.name, edit_ingredient, item)
        end = partial(app.record, PotTaken(item.id))
        return row(
            grow(area(words, edit, row(icon, grow(ft.Text(words))))),
            bearer and aside(bearer[:24]),
            marked(taps.PASSING, icon_button(f"End {item.name}", end, ft.Icons.CLOSE)),
        )

    lights = (
        kindle(app, source, label, f"Light a {source.lower()}", "quiet")
        for source, left in stock
        for label in [source if left is None else f"{source} ({left})"]
    )
    more = partial(app.go, "Add to the pot", add_to_pot)
    other = button("Other", more, ft.Icons.ADD, "quiet", "Add to the pot")
    lines = (line(item, *state) for item, state in zip(items, states, strict=True))
    return card(column(*lines, flow(*lights, other, gap=0, centred=True), gap=0), padding=6)
