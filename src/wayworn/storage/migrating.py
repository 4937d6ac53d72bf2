"""Bringing a store up to today's format, a volume to a transaction.

A kill or a full disk leaves each volume wholly old or wholly new, and the next launch carries on.
"""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from wayworn.device.store import Store, StoreError
from wayworn.errors import WaywornError
from wayworn.formats import codec, frames
from wayworn.formats.messages import Event
from wayworn.formats.migrations import format_1
from wayworn.storage.records import END, SPARE, from_text, only, to_text, under
from wayworn.storage.volume import CHECKPOINTS, ENTRIES, HEAD, SENT, TABLES, UNDO, Head, UndoRecord
from wayworn.table.journal import Checkpoint, Entry

VERSION = "device/version"
# While an upgrade is under way: the key that it has got to.
UPGRADED_TO = "device/upgraded-to"
KINDS = {HEAD: Head, ENTRIES: Entry, CHECKPOINTS: Checkpoint, UNDO: UndoRecord, "": Event}


def is_old(device: Mapping[str, str]) -> bool:
    """`device` holds the records under device/. A newer release's store is refused."""
    version = device.get(VERSION, "")
    if version.isdecimal() and version.lstrip("0") not in ("", "1", str(frames.VERSION)):
        raise WaywornError("These tables were saved by a newer Wayworn. Update the app.")
    return version != str(frames.VERSION) or UPGRADED_TO in device


async def upgrade(
    store: Store, device: Mapping[str, str], progress: Callable[[], Awaitable[None]] | None = None
) -> None:
    """`progress` is called before each volume."""
    start = device.get(UPGRADED_TO, TABLES)
    try:
        while first := await store.scan((start, TABLES + END), limit=1):
            if progress:
                await progress()
            prefix = "/".join(first[0][0].split("/")[:3]) + "/"
            puts, start = await _upgraded(store, prefix), max(prefix + END, only(first[0][0])[1])
            # From the first write on, an older release leaves the store alone.
            await store.write(puts | {VERSION: str(frames.VERSION), UPGRADED_TO: start})
        if start != TABLES:
            await store.write({}, [only(UPGRADED_TO)])
    except StoreError as fault:
        advice = "Your tables are safe, but cannot open until they are updated for this version."
        raise type(fault)(f"{fault} {advice}") from None


def _is_head(text: str) -> bool:
    with suppress(WaywornError):
        return bool(from_text(text, Head))
    return False


async def _upgraded(store: Store, prefix: str) -> dict[str, str]:
    old = {key.removeprefix(prefix): text for key, text in await store.scan(under(prefix))}
    puts = {}
    upgraded = (format_1.sent_events if prefix.endswith(SENT) else format_1.volume)(old)
    heads = HEAD, HEAD + SPARE
    if upgraded.keys().isdisjoint(heads) and any(_is_head(old.get(key, "")) for key in heads):
        # It was the record of the version that was damaged, and this is of today's format.
        return {}
    for key, data in upgraded.items():
        kind = next(kind for start, kind in KINDS.items() if key.startswith(start))
        # One that is out of bounds stays as it was, to be set aside like any damaged record.
        with suppress(WaywornError):
            puts[prefix + key] = to_text(codec.load(data, kind))
    return puts
