"""What a code or a file would change, in words, before anything is applied."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from wayworn.app import receive
from wayworn.app.receive.plan import Conflict, Plan, Received
from wayworn.app.receive.reading import Readable
from wayworn.merge.filing import Choice
from wayworn.rules.words import counted
from wayworn.ui import theme
from wayworn.ui.app import Action, App, use_state
from wayworn.ui.widgets.buttons import button, choice
from wayworn.ui.widgets.layout import card, grow, page, row
from wayworn.ui.widgets.text import announced, aside, body, display, heading

MOST_LINES = 60


async def plan_for(app: App, found: Readable | Received, by_camera: bool = False) -> Plan:
    return await receive.preview(app.shelf, app.current, found, by_camera, app.progress("Reading"))


async def open_preview(app: App, found: Readable | Received, title: str = "Preview") -> None:
    plan = await plan_for(app, found)
    app.go(title, lambda app: plan_page(app, plan, app.show_tab, app.back))


def _some(lines: Sequence[str]) -> list[ft.Control]:
    more = len(lines) - MOST_LINES
    rest = [aside(f"And {counted(more, 'more line')}.")] if more > 0 else []
    return [*map(body, lines[:MOST_LINES]), *rest]


@ft.component
def plan_page(app: App, first: Plan, applied: Action, declined: Action) -> ft.Control:
    plan, set_plan = use_state(first)
    picked, set_picked = use_state(dict[int, Choice]())

    async def apply() -> None:
        try:
            opened = await receive.apply(app.shelf, plan, picked, app.progress("Storing"))
        except receive.Stale as stale:
            set_plan(stale.renewed)
            set_picked({})
            raise
        if plan.case not in ("events", "update", "import") or opened is not app.current:
            app.enter(opened)
            await app.device.shell.protect_storage()
        applied()

    def dispute(conflict: Conflict) -> ft.Control:
        options = {each.key: f"{each.label}: {each.standing}" for each in conflict.options}
        chosen = picked.get(conflict.who, conflict.preselected)

        def pick(key: Choice) -> None:
            set_picked({**picked, conflict.who: key})

        title = heading(f"You both marked {conflict.name}")
        return card(title, choice("", options, chosen, pick, conflict.name), colour=theme.GLOW)

    return page(
        announced(display(plan.title, 24)),
        bool(plan.warnings) and card(*_some(plan.warnings), colour=theme.DANGER_GLOW, gap=6),
        *map(dispute, plan.conflicts),
        bool(plan.lines) and card(*_some(plan.lines), gap=6),
        dock=row(
            button("Cancel", declined),
            grow(button("Apply", partial(app.once, apply), ft.Icons.CHECK, "main")),
        )
        if plan.can_apply
        else button("Close", declined),
    )
