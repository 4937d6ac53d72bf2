"""What surrounds the app: the browser page, or the phone's operating system."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol


@dataclass(frozen=True)
class Surroundings:
    # Where others can get the app; empty in a native build.
    address: str = ""
    # False over plain http, which has no camera and no offline use.
    secure: bool = True
    # How to install: by the browser's prompt, iOS's share sheet or the browser's menu.
    install: Literal["installed", "prompt", "ios", "menu"] = "installed"
    # Whether the page reloaded itself, to get back a store that the browser had cut off.
    restarted: bool = False
    update_ready: bool = False
    reduced_motion: bool = False
    # The user's text size, where 1 is normal.
    text_scale: float = 1.0
    utc_offset_minutes: int = 0


@dataclass(frozen=True)
class Press:
    """What is known of the finger that made a tap."""

    has_moved: bool = False
    # Presses in quick succession on one spot share a number. 0 if that is not known.
    flurry: int = 0


class Shell(Protocol):
    @property
    def surroundings(self) -> Surroundings: ...

    def watch(self, changed: Callable[[], None]) -> None:
        """Call back whenever the surroundings change."""

    def ready(self) -> None:
        """The first screen is drawn, so the splash can go."""

    def set_splash(self, glance: str) -> None:
        """Keep this for the next launch to paint first."""

    def set_depth(self, depth: int) -> None:
        """How many screens Back can close before it leaves the app."""

    def on_back(self, close_one: Callable[[], object]) -> None:
        """Call back for a browser's Back. A native build's comes through Flet."""

    async def let_taps_in(self) -> None:
        """A pause in long work."""

    def take_press(self) -> Press:
        """The latest. A move is told only once, since a key can tap without a press."""

    async def has_copied(self) -> bool:
        """Whether the clipboard took what the last tap gave it."""

    async def read_picked(self, from_flet: bytes | None) -> bytes:
        """The file that was just picked. In a browser, Flet is not asked to pass it on."""

    async def save_file(self, name: str, content: bytes, mime: str) -> bool:
        """Hand a file to the user. False if they are known to have declined it."""

    async def share_file(self, name: str, content: bytes, mime: str) -> bool:
        """Offer a file to other apps, or save it where that cannot be done."""

    async def print_page(self, html: str) -> None: ...

    async def keep_awake(self, awake: bool) -> None: ...

    async def buzz(self) -> None: ...

    async def protect_storage(self) -> bool:
        """Ask that the store never be evicted, and say whether that was granted."""

    async def facts(self) -> dict[str, str]:
        """What a bug report should say of this device and this launch."""

    async def install(self) -> None: ...

    async def apply_update(self) -> None: ...
