"""The forecast: where the next turns lead, beside a what-if that changes nothing until applied."""

from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from math import ceil
from random import Random

import flet as ft

from wayworn.progress import Pace
from wayworn.rules.clock import TURN
from wayworn.rules.food import Need
from wayworn.rules.system import Rules
from wayworn.rules.words import counted, day_and_time, duration, percent
from wayworn.table import fold
from wayworn.table.play.forecast import Forecast, Outlook, encounter_chance, runs_out_on, what_ifs
from wayworn.table.play.light import turns_of_light
from wayworn.table.state import Table
from wayworn.ui import theme
from wayworn.ui.app import App, handled, part, use_state
from wayworn.ui.widgets.buttons import button, choice
from wayworn.ui.widgets.lanes import LANES_AT_ONCE, lane, lane_width
from wayworn.ui.widgets.layout import card, column, flow, halves, shown
from wayworn.ui.widgets.text import aside, body, spoken, strong
from wayworn.ui.working import batched, let_taps_in

# A rough figure is shown early, then a better one.
RUNS = (60, 600)
# The longest that a tap waits for the work to pause.
SLICE_SECONDS = 0.004
AS_WE_ARE = "As we are"
# Runs so far, the turns looked at, and the outlooks as things are and under any what-if.
Estimate = tuple[int, Sequence[int], Sequence[dict[int, Outlook]]]


async def _estimates(
    tables: Sequence[Table], turns: int, show: Callable[[float], None]
) -> AsyncIterator[Estimate]:
    forecasts = [Forecast(table, turns) for table in tables]
    # Seeded, so that asking twice gives one answer. These dice never touch play.
    dice = [partial(Random(0).randint, 1) for _ in tables]
    resting, showing = Pace(SLICE_SECONDS), Pace()
    for run in range(1, RUNS[-1] + 1):
        for each, roll in zip(forecasts, dice, strict=True):
            for _ in each.run(roll):
                if resting.is_due():
                    await let_taps_in()
        if run == RUNS[-1] or showing.is_due():
            show(run / RUNS[-1])
        if run in RUNS:
            yield run, forecasts[0].stops, [each.outlooks() for each in forecasts]


def forecast(app: App) -> ft.Control:
    table = app.table
    horizons = (6, 12, 24, 48) if table.rules.stew_tires else (36, 72, 144, 288)
    turns, set_turns = use_state(horizons[1])
    picked, set_picked = use_state(AS_WE_ARE)
    unknown: Estimate | None = None
    estimate, set_estimate = use_state(unknown)
    done, set_done = use_state(0.0)
    choices = what_ifs(table)
    changes = choices.get(picked, ())

    async def work() -> None:
        set_estimate(None)
        set_done(0)
        tables = [table, fold.attempt(table, changes)] if changes else [table]
        async for better in _estimates(tables, turns, set_done):
            set_estimate(better)

    # Flet cancels the work when it is run again, or when there is a cleanup to run on leaving.
    ft.use_effect(handled(work), [table, turns, picked], cleanup=lambda: None)
    spans = {n: f"{n} turns" if table.rules.stew_tires else duration(n * TURN) for n in horizons}
    ifs = {name: name for name in (AS_WE_ARE, *choices)}
    choosing = card(
        choice("Looking ahead", spans, turns, set_turns),
        bool(choices) and choice("What if", ifs, picked if changes else AS_WE_ARE, set_picked),
        bool(changes) and aside(fold.sentence(fold.steps(table, changes)), theme.MOSS),
    )
    apply = button("Apply", partial(app.record, lambda _: changes), ft.Icons.CHECK, "main")
    return halves(
        [choosing, _supplies(table, turns)],
        [estimate and _chart(table, estimate)],
        column(done < 1 and aside(f"Playing it out: {done:.0%}"), bool(changes) and apply),
    )


def _light(table: Table) -> str:
    now, spare = turns_of_light(table)
    burning = f"What is lit will last about {counted(now, 'turn')}." * bool(now)
    if not table.rules.lights_from_packs:
        return burning
    if not now + spare:
        return "There is no light, and nothing to make one with."
    if table.is_lit:
        return f"Out of this place's light, theirs would last about {counted(now + spare, 'turn')}."
    end = day_and_time(table.clock + (now + spare) * TURN)
    return f"{burning} The light runs out in about {counted(now + spare, 'turn')}: {end}.".strip()


def _lasting(table: Table, need: Need) -> str:
    if (day := runs_out_on(table, need)) is None:
        return ""
    when = "today" if day == table.today else f"on day {day}"
    return (
        f"The {'rations run' if need == 'food' else 'water runs'} out {when}, for someone at least."
    )


@part
def _supplies(table: Table, turns: int) -> ft.Control:
    lines = (
        f"An encounter in that time: {percent(encounter_chance(table, turns))}."
        * table.rules.has_pot,
        _light(table),
        *(_lasting(table, need) for need in table.rules.needs),
    )
    return shown(any(lines), card(column(*(body(line) for line in lines if line), gap=4)))


@part
def _chart(table: Table, estimate: Estimate) -> ft.Control:
    runs, stops, outlooks = estimate
    top = max([3, *(ceil(max(each.fatigue)) for of in outlooks for each in of.values())])

    def lane_of(who: int) -> tuple[object, ...]:
        return table.rules, table.name_of(who), stops, top, [each[who] for each in outlooks]

    remarks = " The what-if is dashed." * (len(outlooks) > 1)
    if not any(len(set(each.fatigue)) > 1 for of in outlooks for each in of.values()):
        remarks += " Nothing tires anyone in that time."
    return card(
        aside(f"An estimate of fatigue, from {runs} trial runs with no rest or treats.{remarks}"),
        *batched(
            _lane, (lane_of(who) for who in outlooks[0] if table.find(who)), size=LANES_AT_ONCE
        ),
    )


@part
def _lane(
    rules: Rules, name: str, stops: Sequence[int], top: int, outlooks: Sequence[Outlook]
) -> ft.Control:
    lines = [
        [(at / stops[-1], f) for at, f in zip(stops, o.fatigue, strict=True)] for o in outlooks
    ]
    gists = [
        f"about {penalty}, {rules.fall_word} {percent(each.fall_chance)}"
        for each in outlooks
        for penalty in [rules.tell_penalty(f"{each.fatigue[-1]:.1f}")]
    ]
    words = flow(strong(name), *map(aside, gists, (theme.EMBER, theme.MOSS)))
    chart = lane(lane_width(), top, lines[0], lines[-1] if lines[1:] else ())
    return spoken(f"{name}: {'; with the what-if, '.join(gists)}", column(words, chart, gap=0))
