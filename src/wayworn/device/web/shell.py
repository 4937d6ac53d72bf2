"""The browser page around the app; its other half is assets/web/shell.js."""

import asyncio
import json
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import Any

from pyodide.ffi import create_proxy, to_js

from wayworn.device.shell import Press, Surroundings
from wayworn.errors import WaywornError
from wayworn.progress import Pace

# Pyodide's shortest pauses are messages to itself, and a tap waits behind the backlog that they
# build up. A timer lets that drain, and this is the shortest pause for which it uses one.
TIMER_SECONDS = 0.003
TIMER_EVERY_SECONDS = 0.04


class WebShell:
    def __init__(self, bridge: Any) -> None:
        self._bridge = bridge
        self._watchers: list[Callable[[], None]] = []
        self._splash: str | None = None
        self._timers = Pace(TIMER_EVERY_SECONDS)
        self.surroundings = Surroundings(**json.loads(bridge.surroundings))
        bridge.watch(create_proxy(self._notice))

    def _notice(self, report: str) -> None:
        surroundings = Surroundings(**json.loads(report))
        if surroundings != self.surroundings:
            self.surroundings = surroundings
            for changed in self._watchers:
                changed()

    def watch(self, changed: Callable[[], None]) -> None:
        # Flet finds the page through the caller's context, which a call from JavaScript lacks.
        self._watchers.append(partial(copy_context().run, changed))

    def ready(self) -> None:
        self._bridge.ready()

    def set_splash(self, glance: str) -> None:
        if glance != self._splash:
            self._splash = glance
            self._bridge.ask("saveGlance", glance)

    def set_depth(self, depth: int) -> None:
        self._bridge.ask("setDepth", depth)

    def on_back(self, close_one: Callable[[], object]) -> None:
        self._bridge.onBack(create_proxy(partial(copy_context().run, close_one)))

    async def let_taps_in(self) -> None:
        await asyncio.sleep(TIMER_SECONDS if self._timers.is_due() else 0)

    def take_press(self) -> Press:
        pointer = self._bridge.pointer
        press, pointer.moved = Press(pointer.moved, pointer.flurry), False
        return press

    async def has_copied(self) -> bool:
        return bool(await self._bridge.ask("hasCopied"))

    async def read_picked(self, from_flet: bytes | None) -> bytes:
        if (content := await self._bridge.ask("readPicked")) is None:
            raise WaywornError("The browser could not read that file. Choose it again.")
        return bytes(content.to_bytes())

    async def save_file(self, name: str, content: bytes, mime: str) -> bool:
        return bool(await self._bridge.ask("saveFile", name, to_js(content), mime))

    async def share_file(self, name: str, content: bytes, mime: str) -> bool:
        return bool(await self._bridge.ask("shareFile", name, to_js(content), mime))

    async def print_page(self, html: str) -> None:
        await self._bridge.ask("printPage", html)

    async def keep_awake(self, awake: bool) -> None:
        await self._bridge.ask("keepAwake", awake)

    async def buzz(self) -> None:
        await self._bridge.ask("buzz")

    async def protect_storage(self) -> bool:
        return bool(await self._bridge.ask("protectStorage"))

    async def facts(self) -> dict[str, str]:
        return dict(json.loads(await self._bridge.ask("facts")))

    async def install(self) -> None:
        await self._bridge.ask("install")

    async def apply_update(self) -> None:
        await self._bridge.ask("applyUpdate")
