"""The table's settings, and the rules page that follows them."""

import flet as ft

from wayworn.rules.fields import options_of
from wayworn.rules.system import System
from wayworn.table import fold
from wayworn.table.changes.base import Change
from wayworn.table.changes.party import RuleChanged, TableEdited
from wayworn.table.state import Table
from wayworn.ui import theme
from wayworn.ui.app import App
from wayworn.ui.games import panel_for
from wayworn.ui.games.panel import Ruling
from wayworn.ui.screens.settings.common_handbook import common_chapters
from wayworn.ui.widgets.fields import save_button, use_form
from wayworn.ui.widgets.layout import card, column, page
from wayworn.ui.widgets.text import aside, body, heading

OURS = ft.TextStyle(color=theme.EMBER, weight=ft.FontWeight.BOLD)
COMMON = {
    "Days": ("camp_rations", "water", "dawn", "dusk"),
    "The stew": ("throws_itself", "throw_every", "encounter_on", "encounter_details"),
    "Light and the road": ("lights_from_packs", "light_countdown", "forage_on"),
}


def house_rules(app: App) -> ft.Control:
    form = use_form(app.table.rules)
    common = options_of(System)
    own = [name for name in options_of(form.value) if name not in common]

    def edits(_: Table) -> list[Change]:
        return [RuleChanged(field, value) for field, value in form.edits().items()]

    edited = {
        name: to for name, to in vars(form.value).items() if to != getattr(form.initial, name)
    }
    taken = fold.steps(app.table, (RuleChanged(name, to) for name, to in edited.items()))
    affected = [
        aside(f"{told}.", theme.EMBER)
        for step in taken
        if isinstance(step.change, RuleChanged)
        and (told := step.change.carried_over(step.before, step.after))
    ]
    return page(
        aside("A change applies from now on. What has already happened stays as it was."),
        card(heading(form.value.title), *form.fields(*own)),
        *(card(heading(title), *form.fields(*names)) for title, names in COMMON.items()),
        dock=column(*affected, save_button(app, edits), gap=4),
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
    return page(
        aside(
            "As this table plays them. Where the published rules say nothing, Wayworn has made a "
            "ruling of its own and marked it. Wayworn is unofficial."
        ),
        *(
            card(heading(title), *map(_paragraph, paragraphs))
            for title, paragraphs in (*chapters, *common_chapters(app.table.rules), credit)
        ),
    )
