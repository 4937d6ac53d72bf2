"""What a code or a file would change, in words, before anything is applied."""

from collections.abc import Callable
from functools import partial

import flet as ft

from wayworn.app import receive
from wayworn.app.receive.plan import Plan, Received
from wayworn.app.receive.reading import Readable
from wayworn.merge.questions import Answer, Answers, RecordId
from wayworn.ui import theme
from wayworn.ui.app import Action, App, use_state
from wayworn.ui.screens.sync.questions import lines_card, pairs_card, question_cards
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.layout import grow, halves, pane, row
from wayworn.ui.widgets.text import announced, aside, display


async def plan_for(app: App, found: Readable | Received, by_camera: bool = False) -> Plan:
    with app.progress("Reading") as progress:
        return await receive.preview(app.shelf, app.current, found, by_camera, progress)


async def open_preview(app: App, found: Readable | Received, title: str = "Preview") -> None:
    show_plan(app, await plan_for(app, found), title)


def show_plan(app: App, plan: Plan, title: str = "Preview") -> None:
    app.go(title, _preview, plan)


def _preview(app: App, first: Plan) -> ft.Control:
    plan, set_plan = use_state(first)
    return plan_page(app, plan, set_plan, app.show_tab, app.back, True)


@ft.component
def plan_page(
    app: App,
    plan: Plan,
    set_plan: Callable[[Plan], None],
    applied: Action,
    declined: Action,
    has_width: bool = False,
) -> ft.Control:
    """The caller holds the plan, so its answers outlast a turn of the device."""
    # Kept outside render state, so that a quick Apply has the answer just before it.
    answers: dict[RecordId, Answer] = ft.use_memo(lambda: dict(plan.answers), [])

    async def apply() -> None:
        try:
            with app.progress("Storing") as progress:
                # So that taps wait from now, as this ends by going to another screen.
                await progress(0)
                opened = await receive.apply(app.shelf, plan, answers, progress)
        except receive.Stale as stale:
            set_plan(stale.renewed)
            raise
        if is_new := plan.case not in ("events", "update", "import") or opened is not app.current:
            app.enter(opened)
        applied()
        if is_new:
            await app.device.shell.protect_storage()

    async def give(more: Answers) -> None:
        answers.update(more)
        set_plan(await receive.answered(app.shelf, plan, dict(answers)))

    later = "You can answer now, or apply this and answer later."
    first = (
        announced(display(plan.title, 24)),
        lines_card(plan.warnings, theme.DANGER_GLOW),
        bool(plan.questions) and aside(later),
        *question_cards(app, plan, give),
    )
    second = lines_card(plan.lines), pairs_card(app, plan, give)
    main = button("Apply", partial(app.once, apply), ft.Icons.CHECK, "main")
    dock = (
        row(button("Cancel", declined), grow(main)) if plan.can_apply else button("Close", declined)
    )
    if has_width and (plan.questions or plan.warnings):
        return halves(first, second, dock)
    return pane(*first, *second, dock=dock)
