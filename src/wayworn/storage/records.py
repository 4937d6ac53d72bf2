"""Typed values in the store, under one prefix.

A record that cannot be read is set aside, whole, and reported. It never stops the rest.
"""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar, cast

from wayworn.device.store import KeyRange, Store, StoreError
from wayworn.errors import WaywornError
from wayworn.formats import codec

T = TypeVar("T")

# Sorts after every character that keys are made of.
END = "~"
SPARE = ".spare"
ASIDE = "aside/"
# Marks a record that was set aside, until someone has read the notice.
UNREPORTED = "unreported/"

# The text of a value that is already plain data.
as_stored = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def under(prefix: str) -> KeyRange:
    return prefix, prefix + END


def only(key: str) -> KeyRange:
    return key, key + " "


def to_text(value: object) -> str:
    return as_stored(codec.dump(value))


def from_text(text: str, kind: type[T]) -> T:
    try:
        return codec.load(json.loads(text), kind)
    except (ValueError, TypeError, RecursionError):
        raise WaywornError("The record is not JSON.") from None


# Undo and the journal read the same checkpoint and entries again and again. Values are frozen.
_from_stored_text: Callable[[str, Any], Any] = lru_cache(maxsize=128)(from_text)


@dataclass
class Batch:
    """What one transaction will do."""

    puts: dict[str, str] = field(default_factory=dict)
    drops: list[KeyRange] = field(default_factory=list)


class Records:
    def __init__(self, store: Store, prefix: str, damaged: set[str]) -> None:
        self.store = store
        self.prefix = prefix
        self.damaged = damaged

    def put(self, batch: Batch, key: str, value: object, text: str | None = None) -> None:
        batch.puts[self.prefix + key] = text or to_text(value)

    def put_twice(self, batch: Batch, key: str, value: object) -> None:
        """For the few records without which nothing opens."""
        batch.puts[self.prefix + key] = batch.puts[self.prefix + key + SPARE] = to_text(value)

    def drop(self, batch: Batch, keys: KeyRange) -> None:
        batch.drops.append((self.prefix + keys[0], self.prefix + keys[1]))

    def write(self, batch: Batch) -> Awaitable[None]:
        return self.store.write(batch.puts, batch.drops)

    async def get(self, key: str, kind: type[T]) -> T | None:
        text = await self.store.get(self.prefix + key)
        return None if text is None else await self._read(self.prefix + key, text, kind)

    async def get_either(self, key: str, kind: type[T]) -> T | None:
        return await self.get(key, kind) or await self.get(key + SPARE, kind)

    async def scan(
        self,
        keys: KeyRange,
        kind: type[T],
        limit: int | None = None,
        reverse: bool = False,
        complete: Callable[[T], Awaitable[T | None]] | None = None,
    ) -> list[tuple[str, T]]:
        """Reads on past damaged records, so it stops short of `limit` only at the range's end.

        `complete` reads the rest of a value, and gives None if that is damaged.
        """
        first, last = self.prefix + keys[0], self.prefix + keys[1]
        found: list[tuple[str, T]] = []
        while first < last:
            wanted = limit and limit - len(found)
            rows = await self.store.scan((first, last), limit=wanted, reverse=reverse)
            for key, text in rows:
                value = await self._read(key, text, kind)
                if value is not None and complete:
                    value = await complete(value)
                if value is not None:
                    found.append((key.removeprefix(self.prefix), value))
            if len(rows) != wanted or len(found) == limit:
                break
            first, last = (first, rows[-1][0]) if reverse else (only(rows[-1][0])[1], last)
        return found

    async def set_aside(self, key: str) -> None:
        await self._set_aside(self.prefix + key, await self.store.get(self.prefix + key) or "")

    async def _set_aside(self, key: str, text: str) -> None:
        self.damaged.add(key)
        # If the store will not take it, the record stays put and is reported again.
        with suppress(StoreError):
            await self.store.write({ASIDE + key: text, UNREPORTED + key: ""}, [only(key)])

    async def _read(self, key: str, text: str, kind: type[T]) -> T | None:
        try:
            return cast(T, _from_stored_text(text, kind))
        except WaywornError:
            await self._set_aside(key, text)
            return None
