"""The phone's operating system, through Flet's services."""

import asyncio
import platform
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import flet as ft

from wayworn.device.native.share_sheet import ShareSheet
from wayworn.device.native.text_gauge import text_gauge
from wayworn.device.shell import Press, Surroundings
from wayworn.errors import WaywornError


class FletShell:
    """Make it while a page is current: each service attaches itself to that page."""

    def __init__(self, page: ft.Page) -> None:
        self._page = page
        self._began, self._launch_seconds = time.monotonic(), 0.0
        self._files = ft.FilePicker()
        self._share = ShareSheet()
        self._wakelock = ft.Wakelock()
        self._haptics = ft.HapticFeedback()
        self._semantics = ft.SemanticsService()
        self._surroundings = Surroundings()
        self._watchers: list[Callable[[], None]] = []
        page.overlay.append(text_gauge(self._text_scaled))

    @property
    def surroundings(self) -> Surroundings:
        return replace(self._surroundings, utc_offset_minutes=time.localtime().tm_gmtoff // 60)

    def watch(self, changed: Callable[[], None]) -> None:
        self._watchers.append(changed)

    def ready(self) -> None:
        """Flutter has lifted its own splash. Ask now for what the first screen could not await."""
        self._launch_seconds = self._launch_seconds or time.monotonic() - self._began
        self._page.run_task(self.read_preferences)

    async def read_preferences(self) -> None:
        features = await self._semantics.get_accessibility_features()
        still = features.reduce_motion or features.disable_animations
        self._tell(replace(self._surroundings, reduced_motion=still))

    def _text_scaled(self, scale: float) -> None:
        self._tell(replace(self._surroundings, text_scale=scale))

    def _tell(self, surroundings: Surroundings) -> None:
        if surroundings != self._surroundings:
            self._surroundings = surroundings
            for changed in self._watchers:
                changed()

    def set_splash(self, glance: str) -> None:
        """A native splash is a picture fixed at build time, with no room for a table."""

    def set_depth(self, depth: int) -> None:
        """The view asks before it is popped, so there is no history to keep."""

    def on_back(self, close_one: Callable[[], object]) -> None:
        """It comes as the view's `on_confirm_pop`."""

    async def let_taps_in(self) -> None:
        await asyncio.sleep(0)

    def take_press(self) -> Press:
        """Flet does not say where or when a tap fell."""
        return Press()

    async def has_copied(self) -> bool:
        """Android and iOS ask no permission to write to the clipboard."""
        return True

    async def read_picked(self, from_flet: bytes | None) -> bytes:
        return bytes(from_flet or b"")

    async def save_file(self, name: str, content: bytes, mime: str) -> bool:
        try:
            path = await self._files.save_file(file_name=name, src_bytes=content)
        except RuntimeError as refusal:
            raise WaywornError(f"This device would not save {name}: {refusal}") from refusal
        # Under Flet's web server the file is a download, which reports no path.
        return path is not None or self._page.web

    async def share_file(self, name: str, content: bytes, mime: str) -> bool:
        if not self._page.web and self._page.platform and self._page.platform.is_mobile():
            file = ft.ShareFile.from_bytes(content, mime_type=mime, name=name)
            # If the sheet will not open, the user still gets the file.
            with suppress(RuntimeError):
                return await self._share.offer(file)
        return await self.save_file(name, content, mime)

    async def print_page(self, html: str) -> None:
        """Flet has no printing of its own; the share sheet leads to an app that has."""
        await self.share_file("wayworn-party.html", html.encode(), "text/html")

    async def keep_awake(self, awake: bool) -> None:
        switch = self._wakelock.enable if awake else self._wakelock.disable
        # Flet raises this for any refusal, and no code or throw should fail for want of a comfort.
        with suppress(RuntimeError):
            await switch()  # type: ignore[no-untyped-call]

    async def buzz(self) -> None:
        with suppress(RuntimeError):
            await self._haptics.medium_impact()  # type: ignore[no-untyped-call]

    async def protect_storage(self) -> bool:
        """An app's data folder is never evicted."""
        return True

    async def facts(self) -> dict[str, str]:
        return {
            "Offline copy": "The app is installed whole",
            "Launch": f"{self._launch_seconds * 1000:.0f} ms, not counting Python's own start",
            "System": f"{platform.platform()}, Python {platform.python_version()}",
        }

    async def install(self) -> None:
        """A native build is installed already."""

    async def apply_update(self) -> None:
        """The operating system installs updates, so none is ever reported ready."""
