"""The table's settings, and the rules page that follows them."""

from dataclasses import replace

import flet as ft

from wayworn.rules.fields import options_of
from wayworn.rules.system import System
from wayworn.table import fold
from wayworn.table.changes.base import Change
from wayworn.table.changes.house import RulesReplaced, affected
from wayworn.table.changes.party import TableEdited
from wayworn.table.state import Table
from wayworn.ui import theme
from wayworn.ui.app import App
from wayworn.ui.games import panel_for
from wayworn.ui.games.panel import Chapter, Ruling
from wayworn.ui.screens.settings.common_handbook import common_chapters
from wayworn.ui.widgets.fields import save_button, use_form
from wayworn.ui.widgets.layout import card, column, halves, page
from wayworn.ui.widgets.text import aside, body, heading

OURS = ft.TextStyle(color=theme.EMBER, weight=ft.FontWeight.BOLD)
MOST_NAMED = 7
COMMON = {
    "Days": ("camp_rations", "water", "dawn", "dusk"),
    "The stew": ("throws_itself", "throw_every", "encounter_on", "encounter_details"),
    "Light and the road": ("lights_from_packs", "light_countdown", "forage_on"),
}


def house_rules(app: App) -> ft.Control:
    table = app.table
    form = use_form(table.rules)
    own = [name for name in options_of(form.value) if name not in options_of(System)]

    def edits(now: Table) -> list[Change]:
        rules = replace(now.rules, **form.edits())
        return [RulesReplaced(rules)] * (rules != now.rules)

    moved = affected(table, fold.decide(table, RulesReplaced(form.value)).after)
    shown = (aside(f"{told}.", theme.EMBER) for told in moved[:MOST_NAMED])
    more = len(moved) > MOST_NAMED and aside(f"And {len(moved) - MOST_NAMED} more.", theme.EMBER)
    return halves(
        [
            aside("A change applies from now on. What has already happened stays as it was."),
            *panel_for(table.rules).rule_fields(form, own),
        ],
        [card(heading(title), *form.fields(*names)) for title, names in COMMON.items()],
        column(*shown, more, save_button(app, edits), gap=4),
    )


def name_and_notes(app: App) -> ft.Control:
    form = use_form(app.table)

    def edits(_: Table) -> list[Change]:
        return [TableEdited(field, value) for field, value in form.edits().items()]

    about = aside("Notes are in your backups, and never in a party code.")
    return page(card(*form.fields(), about, gap=14), dock=save_button(app, edits))


def _paragraph(text: str | Ruling) -> ft.Control:
    if isinstance(text, Ruling):
        return ft.Text(spans=[ft.TextSpan("Our ruling: ", OURS), ft.TextSpan(text.text)])
    return body(text)


def rules_page(app: App) -> ft.Control:
    *chapters, credit = panel_for(app.table.rules).handbook(app.table)
    about = aside(
        "As this table plays them. Where the published rules say nothing, Wayworn has made a "
        "ruling of its own and marked it. Wayworn is unofficial."
    )
    common = (*common_chapters(app.table.rules), credit)
    return halves([about, *map(_chapter, chapters)], map(_chapter, common))


def _chapter(chapter: Chapter) -> ft.Control:
    title, paragraphs = chapter
    return card(heading(title), *map(_paragraph, paragraphs))
