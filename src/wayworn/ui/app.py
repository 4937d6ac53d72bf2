"""What the screens share: the open table, where the user is, and what the app last said."""

import asyncio
import inspect
import itertools
import math
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import flet as ft

from wayworn.app import chance
from wayworn.app.open_table import OpenTable
from wayworn.app.shelf import Shelf
from wayworn.device import Device
from wayworn.device.store import StoreError
from wayworn.errors import WaywornError
from wayworn.formats.frames import Collector
from wayworn.progress import Pace, Progress
from wayworn.rules.dice import Roll
from wayworn.table.changes.base import Change
from wayworn.table.state import Table
from wayworn.ui import theme
from wayworn.ui.taps import Tap, Taps

T = TypeVar("T")
P = ParamSpec("P")
Drawn = TypeVar("Drawn", bound=Callable[..., Any])
# May return something to await.
Action = Callable[[], object]
Move = Change | Callable[[Table], Iterable[Change]]

READING_WIDTH = 640
TOO_LATE = "A table was being restored, so your last tap did not count."

_keys = itertools.count()
_fleeting: set[object] = set()


def part(draw: Drawn) -> Drawn:
    """A component that is drawn again only when its arguments, or the layout, change."""

    def laid_out(_: Layout, *args: object, **kwargs: object) -> object:
        return draw(*args, **kwargs)

    memoised = ft.memo(ft.component(laid_out))  # type: ignore[no-untyped-call]
    return cast(Drawn, lambda *args, **kwargs: memoised(layout(), *args, **kwargs))


def layout() -> "Layout":
    app: App = ft.context.page.data
    return app.layout


def use_state(initial: T) -> tuple[T, Callable[[T | Callable[[T], T]], None]]:
    """Flet's, with a setter that is the same on every draw and so can be passed to a part."""
    value, setter = ft.use_state(initial)
    return value, ft.use_memo(lambda: setter, [])


def fleeting(draw: Drawn) -> Drawn:
    """Marks a screen that holds the camera or a timer, and so is not kept when out of view."""
    _fleeting.add(draw)
    return draw


@dataclass(eq=False)
class Screen:
    title: str
    draw: Callable[[], ft.Control]
    is_fleeting: bool = False
    key: int = field(default_factory=lambda: next(_keys))
    # The app's revision when this was last in view. A hidden screen is kept, but not redrawn.
    revision: int = -1


@dataclass(frozen=True)
class Message:
    """Takes the place of the last line until the next thing happens."""

    text: str
    is_fault: bool = False
    answers: tuple[tuple[str, Action], ...] = ()
    store_fault: StoreError | None = None
    is_progress: bool = False


@dataclass(frozen=True)
class Layout:
    width: float
    text_scale: float
    # Reduced motion.
    is_still: bool = False

    @property
    def room(self) -> float:
        """The width as text feels it."""
        return self.width / self.text_scale

    @property
    def is_tablet(self) -> bool:
        return self.room >= 740

    @property
    def is_wide(self) -> bool:
        return self.room >= 1080

    @property
    def half(self) -> float:
        """The width of each pane of `halves`."""
        if self.is_wide:
            return (self.width - 38) / 2
        return self.width - 24 if self.is_tablet else min(self.width - 24, READING_WIDTH)

    @property
    def is_cramped(self) -> bool:
        return self.room < 300


class App:
    def __init__(
        self, page: ft.Page, device: Device, shelf: Shelf, fail: Callable[[BaseException], None]
    ) -> None:
        self.page, self.device, self.shelf, self.fail = page, device, shelf, fail
        self.current: OpenTable | None = None
        # Empty for the table's main screen.
        self.tab = ""
        self.tabs: dict[str, Screen] = {}
        self.stack: list[Screen] = []
        self.message: Message | None = None
        self.taps, self.notices = Taps(), 0
        # The number fields at fault, each with its screen and its message.
        self.faults: dict[object, tuple[object, str]] = {}
        self._seed = 0
        # What is typed on the GM's screen and never stored, such as the number to beat.
        self.jotted: dict[str, str] = {}
        # The journal's mark after the last tap that moved it, and the screen that that led to.
        self._told: tuple[object, object] = None, None
        # The parts of a looping code seen so far.
        self.collector = Collector()
        self.revision = self.drawn = 0
        # The revision at which the screen in view came into view.
        self.visit = 0
        self.on_redraw: Callable[[int], None] = lambda revision: None
        self.file_picker, self.photo_picker = ft.FilePicker(), ft.FilePicker()
        self._deaf_until = 0.0
        self._at_work: set[Progress] = set()
        self._is_free = asyncio.Event()
        self.measure()

    @property
    def opened(self) -> OpenTable:
        if not self.current:
            raise WaywornError("No table is open.")
        return self.current

    @property
    def table(self) -> Table:
        return self.opened.table

    @property
    def volume(self) -> object:
        """Another object once the table has been left, or replaced by a restore."""
        return self.current and self.current.volume

    @property
    def hides_tracks(self) -> bool:
        return self.opened.hides_tracks

    @property
    def place(self) -> object:
        """Which screen is in view."""
        return self.stack[-1] if self.stack else (self.current, self.tab)

    @property
    def shows_last_line(self) -> bool:
        """It stays on the screen where it was said."""
        mark, place = self._told
        return self.current is not None and (mark != self.current.mark or place == self.place)

    def settle_last_line(self) -> None:
        if self.current and self._told[0] != self.current.mark:
            self._told = self.current.mark, self.place

    @property
    def fault(self) -> str:
        """What is wrong with a number on the screen in view, if anything."""
        return next((text for place, text in self.faults.values() if place == self.place), "")

    def mark_fault(self, field: object, text: str) -> None:
        was = self.faults.pop(field, None)
        if text:
            self.faults[field] = self.place, text
        if was and self.message and self.message.text == was[1] != text:
            self.say(None)
        elif bool(was) != bool(text):
            self.redraw()

    def foreseen(self) -> Roll:
        """Dice that fall for a move as they did for its preview."""
        self._seed = self._seed or chance.roll(2**32)
        return partial(Random(self._seed).randint, 1)

    @property
    def depth(self) -> int:
        """How many times Back can be used before it leaves the app."""
        return len(self.stack) + bool(self.tab)

    def measure(self) -> None:
        around = self.device.shell.surroundings
        self.layout = Layout(self.page.width or 390, around.text_scale, around.reduced_motion)

    def redraw(self) -> None:
        self.revision += 1
        self.on_redraw(self.revision)

    def dress(self) -> None:
        mode = self.shelf.prefs.get("theme", "system")
        theme.dress(self.page, mode, self.device.shell.surroundings.reduced_motion)

    def restyle(self) -> None:
        """For a change of theme, or in the device's own settings."""
        self.measure()
        self.dress()
        self.page.update()
        self.redraw()

    def say(self, message: str | Message | None) -> None:
        self.message = Message(message) if isinstance(message, str) else message
        self.redraw()

    def ask(self, question: str, *answers: tuple[str, Action]) -> None:
        self.say(Message(question, answers=(*answers, ("Cancel", lambda: self.say(None)))))

    @contextmanager
    def progress(self, doing: str) -> Iterator[Progress]:
        """From the work's first pause taps wait for it, and once it shows the screen is off."""
        showing = Pace()

        async def report(done: float) -> None:
            self._at_work.add(report)
            self._is_free.clear()
            if showing.is_due():
                self.say(Message(f"{doing}: {done:.0%}", is_progress=True))
                # Long enough for the update to be sent.
                await asyncio.sleep(0.01)
            await self.device.shell.let_taps_in()

        try:
            yield report
        finally:
            self._at_work.discard(report)
            if not self._at_work:
                self._is_free.set()
                if self.is_off:
                    self.say(None)

    @property
    def is_off(self) -> bool:
        return self.message is not None and self.message.is_progress

    def go(
        self,
        title: str,
        draw: Callable[Concatenate["App", P], ft.Control],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        self.stack.append(Screen(title, lambda: draw(self, *args, **kwargs), draw in _fleeting))
        self.say(None)

    def back(self) -> bool:
        """False when there is nowhere to go back to."""
        if self.stack:
            self.stack.pop()
        elif self.tab:
            self.tab = ""
        else:
            return False
        # The device's own Back cannot be turned off, and must not end the showing of progress.
        self.say(self.message if self.is_off else None)
        return True

    def show_tab(self, tab: str = "") -> None:
        self.tab, self.stack = tab, []
        self.say(None)

    def enter(self, opened: OpenTable | None) -> None:
        """Go to a table's main screen, or with None to the first screen."""
        self.current, self.tabs, self.jotted = opened, {}, {}
        self.show_tab()

    async def record(self, move: Move) -> None:
        if self.fault:
            raise WaywornError(self.fault)
        changes = (lambda _: [move]) if isinstance(move, Change) else move
        with self.progress("Storing") as progress:
            await self.opened.commit(changes, progress)
        self._seed = 0
        self.say(None)

    async def once(self, work: Callable[[], Awaitable[None]]) -> None:
        """For what a second tap must not double, before the first is stored and drawn."""
        if self.drawn >= self._deaf_until:
            self._deaf_until = math.inf
            try:
                await work()
            finally:
                self.redraw()
                self._deaf_until = self.revision

    async def finish(self, move: Move) -> None:
        """Record what a screen was opened for, and leave it."""

        async def work() -> None:
            screen = self.stack[-1:]
            await self.record(move)
            if self.stack[-1:] == screen:
                self.back()

        await self.once(work)

    async def run(self, action: Action) -> None:
        """Every tap comes through here, so that no failure goes unseen."""
        while self._at_work:
            await self._is_free.wait()
        self.settle_last_line()
        try:
            if inspect.isawaitable(result := action()):
                await result
        except WaywornError as fault:
            store_fault = fault if isinstance(fault, StoreError) else None
            self.say(Message(str(fault), is_fault=True, store_fault=store_fault))
        except Exception as failure:
            self.fail(failure)
        self.settle_last_line()


def tapped(
    action: Action, name: str, counter: bool = False
) -> Callable[[ft.Event[Any]], Awaitable[None]]:
    """A button's handler. Only a counter acts twice for a double tap."""

    async def handle(event: ft.Event[Any]) -> None:
        app: App = ft.context.page.data
        tap = Tap.on(event.control, name, counter, app.place, app.notices)
        meant = app.volume
        if app.taps.begin(tap, app.device.shell.take_press()):
            try:
                await app.run(lambda: action() if app.volume is meant else app.say(TOO_LATE))
            finally:
                app.taps.end(tap)

    return handle


def handled(action: Action) -> Callable[[], Awaitable[None]]:
    async def handle() -> None:
        app: App = ft.context.page.data
        await app.run(action)

    return handle
