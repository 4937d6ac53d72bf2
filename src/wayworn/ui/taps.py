"""One tap is one act: the second half of a double tap does nothing, unless it is on a counter.

Flet does not say where a tap fell. Unless the shell knows that the finger has moved, two taps are
compared by their names and their zones.
"""

import math
from dataclasses import dataclass
from time import monotonic

import flet as ft

from wayworn.device.shell import Press

DOUBLE_TAP_SECONDS = 0.4
# Marks for a container's `data`. Whatever is in no zone is at the foot of the screen.
BAR, BODY, TABS, FOOT = "bar", "body", "tabs", "foot"
# Something that goes when it is tapped, so that what is below moves under the finger.
PASSING = "passing"


@dataclass(frozen=True)
class Tap:
    name: str
    is_counter: bool
    screen: object
    # How many notices stood above the rest, which moves when they come or go.
    notices: int
    zone: str
    is_passing: bool

    @classmethod
    def on(
        cls, control: ft.BaseControl | None, name: str, counter: bool, screen: object, notices: int
    ) -> "Tap":
        marks = []
        while control:
            marks.append(control.data)
            control = control.parent
        zone = next((mark for mark in marks if mark in (BAR, BODY, TABS)), FOOT)
        return cls(name, counter, screen, notices, zone, PASSING in marks)

    def may_repeat(self, first: "Tap") -> bool:
        """Whether this could be the same finger coming down again on the same spot."""
        if first.screen != self.screen:
            # The foot is not of one height on every screen.
            return first.zone == self.zone or {first.zone, self.zone} == {BODY, FOOT}
        if first.zone != self.zone:
            return False
        if first.is_passing or (self.zone == BODY and first.notices != self.notices):
            return True
        # The buttons at the foot take each other's place.
        if first.is_counter:
            return self.zone == FOOT and not self.is_counter
        return first.name == self.name or self.zone == FOOT


class Taps:
    def __init__(self) -> None:
        self._last: Tap | None = None
        self._until, self._flurry = 0.0, 0

    def begin(self, tap: Tap, press: Press) -> bool:
        """False if it is to be ignored."""
        # A quick second tap arrives late if the first one's screen is slow to draw.
        is_soon = monotonic() < self._until or 0 < press.flurry == self._flurry
        if is_soon and not press.has_moved and self._last and tap.may_repeat(self._last):
            return False
        self._last, self._until, self._flurry = tap, math.inf, press.flurry
        return True

    def end(self, tap: Tap) -> None:
        """Timed from here, since a second tap may have been queued behind a slow first one."""
        if tap is self._last:
            self._until = monotonic() + DOUBLE_TAP_SECONDS
