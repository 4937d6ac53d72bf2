"""The phone's operating system, through Flet's services."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import flet as ft

from wayworn.device.shell import Surroundings


class FletShell:
    """Make it while a page is current: each service attaches itself to that page."""

    def __init__(self, page: ft.Page) -> None:
        self._page = page
        self._files = ft.FilePicker()
        self._share = ft.Share()
        self._wakelock = ft.Wakelock()
        self._haptics = ft.HapticFeedback()
        self._semantics = ft.SemanticsService()
        # Flutter scales native text by itself, so the text scale stays at 1.
        self._surroundings = Surroundings()
        self._watchers: list[Callable[[], None]] = []

    @property
    def surroundings(self) -> Surroundings:
        return replace(self._surroundings, utc_offset_minutes=time.localtime().tm_gmtoff // 60)

    def watch(self, changed: Callable[[], None]) -> None:
        self._watchers.append(changed)

    def ready(self) -> None:
        """Flutter has lifted its own splash. Ask now for what the first screen could not await."""
        self._page.run_task(self.read_preferences)

    async def read_preferences(self) -> None:
        features = await self._semantics.get_accessibility_features()
        still = features.reduce_motion or features.disable_animations
        if still != self._surroundings.reduced_motion:
            self._surroundings = replace(self._surroundings, reduced_motion=still)
            for changed in self._watchers:
                changed()

    def set_splash(self, line: str) -> None:
        """A native splash is a picture fixed at build time, with no room for a line."""

    def set_depth(self, depth: int) -> None:
        """The view asks before it is popped, so there is no history to keep."""

    def on_back(self, close_one: Callable[[], object]) -> None:
        """It comes as the view's `on_confirm_pop`."""

    def finger_has_moved(self) -> bool:
        """Flet does not say where a tap fell."""
        return False

    async def has_copied(self) -> bool:
        """Android and iOS ask no permission to write to the clipboard."""
        return True

    async def save_file(self, name: str, content: bytes, mime: str) -> bool:
        path = await self._files.save_file(file_name=name, src_bytes=content)
        # Under Flet's web server the file is a download, which reports no path.
        return path is not None or self._page.web

    async def share_file(self, name: str, content: bytes, mime: str) -> bool:
        if self._page.web or not (self._page.platform and self._page.platform.is_mobile()):
            return await self.save_file(name, content, mime)
        result = await self._share.share_files(
            [ft.ShareFile.from_bytes(content, mime_type=mime, name=name)],
            # An iPad refuses to open the sheet without a point to hang it from.
            share_position_origin=ft.Offset((self._page.width or 2) / 2, 1),
        )
        return result.status != ft.ShareResultStatus.DISMISSED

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

    async def install(self) -> None:
        """A native build is installed already."""

    async def apply_update(self) -> None:
        """The operating system installs updates, so none is ever reported ready."""
