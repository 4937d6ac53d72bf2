"""The evening's story: everyone's fatigue over game time, a recap to copy and a sheet to print."""

import re
from collections.abc import Sequence

import flet as ft

from wayworn.app.reports import paper, story
from wayworn.rules.words import counted, day_and_time
from wayworn.table.fold import Step
from wayworn.ui.app import App, handled, use_state
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.copying import copy_button
from wayworn.ui.widgets.lanes import lane, lane_width
from wayworn.ui.widgets.layout import card, column, flow, grow, halves, page, row
from wayworn.ui.widgets.text import aside, body, spoken, strong

MOST_SHOWN = 20_000


def evening(app: App) -> ft.Control:
    unread: Sequence[Sequence[Step]] | None = None
    events, set_events = use_state(unread)

    async def load() -> None:
        set_events(await story.evening(app.opened))

    ft.use_effect(handled(load), [app.table])
    if events is None:
        return page(aside("Reading the journal…"))
    recap, shell = story.recap(events, app.table), app.device.shell
    told = card(body(re.sub(r"(?m)^#+ |\\(.)", r"\1", recap).strip()[:MOST_SHOWN]))
    buttons = flow(
        copy_button(app, "Copy the recap", recap, "Copied, as Markdown.", "main"),
        button("Print the party", lambda: shell.print_page(paper.party_sheet(app.table))),
        centred=True,
    )
    chart = not app.hides_tracks and app.table.roster and _chart(app, events)
    return halves([chart], [told], buttons)


def _chart(app: App, events: Sequence[Sequence[Step]]) -> ft.Control:
    lanes = story.lanes(events, app.table)
    points = [point for each in lanes.values() for point in each.fatigue]
    start, end = min(at for at, _ in points), max(at for at, _ in points)
    top = max(3, *(fatigue for _, fatigue in points))

    def along(minute: int) -> float:
        return (minute - start) / (end - start) if end > start else 0.5

    def drawn(who: int, told: story.Lane) -> ft.Control:
        line = [(along(at), fatigue) for at, fatigue in told.fatigue]
        line = [(0, line[0][1]), *line, (1, line[-1][1])]
        marks = [*map(along, told.rests)], [*map(along, told.meals)]
        worst = app.table.rules.tell_penalty(str(max(fatigue for _, fatigue in told.fatigue)))
        gist = (
            f"worst {worst}, {counted(len(told.rests), 'rest')}, {counted(len(told.meals), 'meal')}"
        )
        name = app.table.name_of(who)
        picture = column(
            row(grow(strong(name)), aside(gist)), lane(lane_width(), top, line, (), *marks), gap=0
        )
        return spoken(f"{name}: {gist}", picture)

    return card(
        aside("How tired each was, over game time. Green bars are rests, and dots are meals."),
        *(drawn(who, told) for who, told in lanes.items()),
        row(grow(aside(day_and_time(start))), aside(day_and_time(end))),
    )
