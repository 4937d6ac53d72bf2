"""Previews and lists: a short one is there at once, and a long one comes in parts."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, Generic, TypeVar

import flet as ft

from wayworn.progress import IN_A_PART, Pace
from wayworn.table.changes.base import Change
from wayworn.table.fold import Step
from wayworn.table.state import Refused, Table
from wayworn.ui.app import App, handled, part, use_state
from wayworn.ui.widgets.layout import column

T = TypeVar("T")

# More than fit on any screen.
ROWS_AT_ONCE = 16
Rows = tuple[tuple[Any, ...], ...]


async def let_taps_in() -> None:
    app: App = ft.context.page.data
    await app.device.shell.let_taps_in()


class Work(Generic[T]):
    def __init__(self, items: Iterable[T], total: int, size: int) -> None:
        self._rest, self._total, self._size = iter(items), total, size
        self.items: list[T] = []
        self.is_over, self.refusal = False, ""
        self.do_a_part()

    def do_a_part(self) -> None:
        try:
            part = list(islice(self._rest, self._size))
        except Refused as refusal:
            part, self.refusal = [], str(refusal)
        self.items += part
        self.is_over = len(part) < self._size

    @property
    def progress(self) -> str:
        return f"Working it out: {min(0.99, len(self.items) / max(1, self._total)):.0%}"


def use_work(
    items: Callable[[], Iterable[T]], total: int, inputs: Sequence[object], size: int = IN_A_PART
) -> Work[T]:
    """It starts again when `inputs` change. `total` is about how many items there will be."""
    work: Work[T] = ft.use_memo(lambda: Work(items(), total, size), inputs)
    _, redraw = use_state(0)

    async def finish() -> None:
        showing = Pace()
        while not work.is_over:
            await let_taps_in()
            work.do_a_part()
            if work.is_over or showing.is_due():
                redraw(lambda count: count + 1)

    # Flet cancels it when it is run again, or when there is a cleanup to run on leaving.
    ft.use_effect(handled(finish), [work], cleanup=lambda: None)
    return work


def batched(
    draw: Callable[..., ft.Control],
    rows: Iterable[tuple[Any, ...]],
    gap: int = 10,
    size: int = ROWS_AT_ONCE,
) -> list[ft.Control]:
    """For a column with that gap. Each row is the arguments of `draw`, and all that it shows."""
    if len(rows := tuple(rows)) <= size:
        return [draw(*each) for each in rows]
    app: App = ft.context.page.data
    return [_batches(draw, rows, gap, size, app.visit)]


@part
def _batches(
    draw: Callable[..., ft.Control], rows: Rows, gap: int, size: int, visit: int
) -> ft.Control:
    """Each drawing brings one batch up to date, from the top."""
    # Flutter builds a screen afresh on each visit, and would show nothing until it had every row.
    drawn: list[Rows] = ft.use_memo(list, [visit])
    _, redraw = use_state(0)
    wanted = [rows[first : first + size] for first in range(0, len(rows), size)]
    del drawn[len(wanted) :]
    stale = [n for n, batch in enumerate(wanted) if drawn[n : n + 1] != [batch]]
    for n in stale[:1]:
        drawn[n : n + 1] = [wanted[n]]

    async def go_on() -> None:
        if stale[1:]:
            await let_taps_in()
            redraw(lambda count: count + 1)

    ft.use_effect(go_on)
    return column(*(_batch(draw, each, gap) for each in drawn), gap=gap)


@part
def _batch(draw: Callable[..., ft.Control], rows: Rows, gap: int) -> ft.Control:
    return column(*(draw(*each) for each in rows), gap=gap)


def as_previewed(
    steps: Sequence[Step], move: Callable[[Table], Iterable[Change]]
) -> Callable[[Table], Iterable[Change]]:
    """The move, spared from being worked out again unless the table has changed."""
    return lambda now: [s.change for s in steps] if steps and steps[0].before is now else move(now)
