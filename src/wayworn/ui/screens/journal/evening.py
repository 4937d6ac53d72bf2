"""The evening's story: everyone's fatigue over game time, a recap to copy and a sheet to print."""

import re

import flet as ft

from wayworn.app.reports import paper, story
from wayworn.rules.system import Rules
from wayworn.rules.words import counted, day_and_time
from wayworn.table.state import Table
from wayworn.ui import working
from wayworn.ui.app import App, handled, part, use_state
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.copying import copy_button
from wayworn.ui.widgets.lanes import LANES_AT_ONCE, lane, lane_width
from wayworn.ui.widgets.layout import card, column, flow, grow, halves, page, row
from wayworn.ui.widgets.text import aside, body, spoken, strong

MOST_SHOWN = 20_000


def evening(app: App) -> ft.Control:
    unread: tuple[str, dict[int, story.Lane]] | None = None
    read, set_read = use_state(unread)
    table, shell = app.table, app.device.shell

    async def load() -> None:
        events = await story.evening(app.opened, lambda _: working.let_taps_in())
        await working.let_taps_in()
        recap = story.recap(events, table)
        await working.let_taps_in()
        set_read((recap, story.lanes(events, table)))

    ft.use_effect(handled(load), [table])
    if read is None:
        return page(aside("Reading the journal…"))
    recap, lanes = read
    told = card(body(re.sub(r"(?m)^#+ |\\(.)", r"\1", recap).strip()[:MOST_SHOWN]))
    buttons = flow(
        copy_button(app, "Copy the recap", recap, "Copied, as Markdown.", "main"),
        button("Print the party", lambda: shell.print_page(paper.party_sheet(app.table))),
        centred=True,
    )
    return halves([not app.hides_tracks and bool(lanes) and _chart(table, lanes)], [told], buttons)


def _chart(table: Table, lanes: dict[int, story.Lane]) -> ft.Control:
    points = [point for each in lanes.values() for point in each.fatigue]
    start, end = min(at for at, _ in points), max(at for at, _ in points)
    top = max(3, *(fatigue for _, fatigue in points))
    rows = ((table.rules, table.called(who), told, start, end, top) for who, told in lanes.items())
    return card(
        aside("How tired each was, over game time. Green bars are rests, and dots are meals."),
        *working.batched(_lane, rows, size=LANES_AT_ONCE),
        row(grow(aside(day_and_time(start))), aside(day_and_time(end))),
    )


@part
def _lane(rules: Rules, name: str, told: story.Lane, start: int, end: int, top: int) -> ft.Control:
    def along(minute: int) -> float:
        return (minute - start) / (end - start) if end > start else 0.5

    line = [(along(at), fatigue) for at, fatigue in told.fatigue]
    line = [(0, line[0][1]), *line, (1, line[-1][1])]
    marks = [*map(along, sorted({*told.rests}))], [*map(along, sorted({*told.meals}))]
    worst = rules.tell_penalty(str(max(fatigue for _, fatigue in told.fatigue)))
    gist = f"worst {worst}, {counted(len(told.rests), 'rest')}, {counted(len(told.meals), 'meal')}"
    words = row(grow(strong(name)), aside(gist))
    return spoken(
        f"{name}: {gist}", column(words, lane(lane_width(), top, line, (), *marks), gap=0)
    )
