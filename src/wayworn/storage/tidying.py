"""Which volumes a store holds, and clearing away those that nothing leads to."""

from collections.abc import Mapping

from wayworn.device.store import KeyRange, Store
from wayworn.storage.catalogue import Listing
from wayworn.storage.records import ASIDE, END, SPARE, UNREPORTED, only, under
from wayworn.storage.volume import HEAD, TABLES, prefix_of

# With a table's id, while a new volume is filled. Only a launch that finds one need look further.
FILLING = "device/filling/"
# A colon sorts just after the digits.
PAST_VOLUMES = ":"


async def _folders(store: Store, prefix: str) -> list[str]:
    """The names one level down, at one read each."""
    start, names = prefix, []
    while found := await store.scan((start, prefix + END), limit=1):
        key = found[0][0]
        names.append(key.removeprefix(prefix).partition("/")[0])
        start = max(f"{prefix}{names[-1]}/{END}", only(key)[1])
    return names


async def stored_tables(store: Store) -> list[str]:
    return await _folders(store, TABLES)


async def volumes_of(store: Store, id: str) -> list[int]:
    names = await _folders(store, prefix_of(id))
    return [int(name) for name in names if name.isdecimal() and len(name) == 6]


def with_damaged(*ranges: KeyRange) -> list[KeyRange]:
    """These keys, and what was set aside from among them."""
    starts = "", ASIDE, UNREPORTED
    return [(start + first, start + end) for start in starts for first, end in ranges]


def volumes_but(id: str, former: int, latest: int) -> list[KeyRange]:
    return with_damaged(
        (prefix_of(id, 0), prefix_of(id, former)),
        (prefix_of(id, former + 1), prefix_of(id, latest)),
    )


async def was_finished(store: Store, id: str, number: int) -> bool:
    """A volume gets its head last of all."""
    head = prefix_of(id, number) + HEAD
    keys = head, head + SPARE, ASIDE + head, ASIDE + head + SPARE
    return any([await store.get(key) is not None for key in keys])


async def sweep(store: Store, listings: Mapping[str, Listing]) -> None:
    """Drops what a restore that failed, or was killed, had written."""
    drops = [under(FILLING)]
    for id in await stored_tables(store):
        for number in await volumes_of(store, id):
            is_current = id in listings and listings[id].volume == number
            if not (is_current or await was_finished(store, id, number)):
                drops += with_damaged(under(prefix_of(id, number)))
    await store.write({}, drops)
