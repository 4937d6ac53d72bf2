"""Durable, ordered text records with one writer.

A write that has returned survives the app being killed. A write that raised changed nothing.
"""

from collections.abc import Awaitable, Mapping, Sequence
from typing import Protocol

from wayworn.errors import WaywornError

# From the first key up to, but not including, the second. Keys are ASCII.
KeyRange = tuple[str, str]


class StoreError(WaywornError):
    """The store is full or failing."""


class Superseded(StoreError):
    """Another tab or window has claimed the store since this one did."""


class Store(Protocol):
    async def claim(self) -> None:
        """Become the one writer. Reading needs no claim."""

    async def get(self, key: str) -> str | None: ...

    async def scan(
        self, keys: KeyRange, *, limit: int | None = None, reverse: bool = False
    ) -> list[tuple[str, str]]:
        """Keys and records in key order, or from the end backwards."""

    def write(self, puts: Mapping[str, str], drops: Sequence[KeyRange] = ()) -> Awaitable[None]:
        """Check the claim, drop, then put, in one transaction. It may start unawaited."""
