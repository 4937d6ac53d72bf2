"""Everyone's hours awake and their tests, on one axis of time."""

from collections.abc import Iterator
from dataclasses import dataclass

import flet as ft
import flet.canvas as cv

from wayworn.games.sleepless.rules import BETWEEN_TESTS
from wayworn.rules.clock import HOUR
from wayworn.rules.words import time_of_day
from wayworn.ui import theme
from wayworn.ui.widgets.dice import MIDDLE, bar, fill

BEHIND, AHEAD = 30 * HOUR, 24 * HOUR
EDGE = 18


@dataclass(frozen=True)
class Wakefulness:
    """One character's time awake, as of now."""

    now: int
    woke_at: int
    # The first test that has not been taken, and how many have.
    test_at: int
    taken: int


def _along(minute: int, now: int, width: float) -> float:
    share = (min(max(minute - now, -BEHIND), AHEAD) + BEHIND) / (BEHIND + AHEAD)
    return EDGE + share * (width - 2 * EDGE)


def _label(x: float, y: float, text: str, colour: str) -> cv.Shape:
    style = ft.TextStyle(size=12, color=colour, font_family=theme.BODY)
    return cv.Text(x, y, text, style, alignment=MIDDLE)


def axis(now: int, width: float) -> ft.Control:
    step = (6 if width > 480 else 12) * HOUR
    hours = range(-24 * HOUR, AHEAD + 1, step)
    labels = (
        _label(x, 9, time_of_day(now + off) if off else "now", theme.MUTED if off else theme.EMBER)
        for off in hours
        for x in [_along(now + off, now, width)]
    )
    return cv.Canvas([*labels], width=width, height=18)


def _diamond(x: float, y: float, radius: float, colour: str) -> cv.Shape:
    half = radius / 2
    return bar((x - half, y - half), (x + half, y + half), colour, radius * 2**0.5)


def _tests(time: Wakefulness, width: float, y: float) -> Iterator[cv.Shape]:
    """Taken ones are small, due ones red, and coming ones hollow."""
    first = max(-time.taken, -((time.test_at - time.now + BEHIND) // BETWEEN_TESTS))
    for number in range(first, (time.now + AHEAD - time.test_at) // BETWEEN_TESTS + 1):
        at = time.test_at + number * BETWEEN_TESTS
        x = _along(at, time.now, width)
        if number < 0:
            yield _diamond(x, y, 4, theme.CARD)
        else:
            yield _diamond(x, y, 10, theme.TEXT)
            yield _diamond(x, y, 8, theme.DANGER if at <= time.now else theme.CARD)


def lane(time: Wakefulness, width: float, height: float) -> ft.Control:
    y, start, now = height / 2, *(_along(at, time.now, width) for at in (time.woke_at, time.now))
    shapes = [
        cv.Rect(EDGE - 2, y - 2, width - 2 * EDGE + 4, 4, 2, fill(theme.RAISED)),
        cv.Rect(min(start, now) - 6, y - 6, max(0, now - start) + 12, 12, 6, fill(theme.EMBER)),
        bar((now, 0), (now, height), theme.EMBER, 1.5),
        *_tests(time, width, y),
    ]
    return cv.Canvas(shapes, width=width, height=height)
