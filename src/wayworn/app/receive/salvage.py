"""Reading all that can be read of each table in a rescued store, however damaged."""

from contextlib import suppress
from dataclasses import dataclass, replace

from wayworn.app.open_table import OpenTable
from wayworn.app.receive.party_code import JOINED
from wayworn.errors import WaywornError
from wayworn.formats.messages import Event, Phone, Phones
from wayworn.progress import Progress, in_parts
from wayworn.rules.words import counted
from wayworn.storage.catalogue import Catalogue
from wayworn.storage.records import ASIDE, Batch, only, under
from wayworn.storage.tidying import volumes_of
from wayworn.storage.volume import ENTRIES, HEAD, UNDO, Head, Link, Outbox, UndoRecord, Volume
from wayworn.table.journal import Entry

NEWER = "only a copy that was restored and then undone could be read, so that is what comes back."
OLDER = "it comes back as it was before it was last replaced. Nothing since could be read."
HOST_HEAD = (
    "its place in the sync was lost, and is worked out from the journal. "
    "If phones play at it, read each preview of the next round, in case one sends something twice."
)
GUEST_HEAD = "its place in the sync was lost. Pick your character again, then sync with the GM."


@dataclass(frozen=True)
class Salvage:
    table: OpenTable
    # What could not be read, as sentences.
    losses: tuple[str, ...]


async def salvage(catalogue: Catalogue, id: str, progress: Progress | None) -> Salvage | None:
    """The catalogue's store is a copy in memory, and is mended in place."""
    listing, numbers = catalogue.listings.get(id), await volumes_of(catalogue.store, id)
    current = listing.volume if listing else await _last_in_use(catalogue, id, numbers)
    for number in sorted(numbers, key=lambda n: (n > current, abs(n - current))):
        with suppress(WaywornError):
            volume, losses = await _mended(catalogue, id, number, progress)
            losses = [OLDER if number < current else NEWER] * (number != current) + losses
            return Salvage(
                OpenTable(volume), tuple(f"{volume.table.name}: {loss}" for loss in losses)
            )
    return None


def _unread(catalogue: Catalogue, id: str, number: int) -> Volume:
    return Volume(catalogue, id, number, Head(catalogue.new_id(), 0, 0, 0, catalogue.now()))


async def _last_in_use(catalogue: Catalogue, id: str, numbers: list[int]) -> int:
    """The newest, unless it was undone."""
    for number in numbers:
        head = await _unread(catalogue, id, number).records.get_either(HEAD, Head)
        if head and head.followed:
            return number
    return max(numbers, default=0)


async def _mended(
    catalogue: Catalogue, id: str, number: int, progress: Progress | None
) -> tuple[Volume, list[str]]:
    volume, store, entries, losses = _unread(catalogue, id, number), catalogue.store, [], []
    start = volume.records.prefix + ENTRIES
    keys = [key.removeprefix(start) for key, _ in await store.scan(under(start))]
    async for part in in_parts(keys, len(keys), progress):
        entries += await volume.entries(part[0], only(part[-1])[1])
    if unread := len(await store.scan(under(ASIDE + start))):
        events = counted(unread, "event")
        losses.append(f"{events} of its journal could not be read. Check the tracks and packs.")
    sent = [event for _, event in await volume.sent.scan(under(""), Event)]
    if not await volume.records.get_either(HEAD, Head):
        head, batch = await _head_from(volume, entries, sent), Batch()
        volume.records.put(batch, HEAD, head)
        await volume.records.write(batch)
        losses.append(GUEST_HEAD if head.link else HOST_HEAD)
    if unread := len(await store.scan(under(ASIDE + volume.sent.prefix))):
        changes = counted(unread, "change")
        losses.append(f"{changes} made on the phone could not be read, and cannot be sent again.")
    return await Volume.load(catalogue, id, number), losses


async def _head_from(volume: Volume, entries: list[Entry], sent: list[Event]) -> Head:
    latest = max((each.at + each.late for each in entries), default=0)
    head = replace(
        volume.head,
        since=latest,
        floor=max((each.at for each in entries if each.start and not each.void), default=latest),
        latest=latest,
        entries=max((each.number for each in entries), default=0),
    )
    scans = [each for _, each in await volume.records.scan(under(UNDO), UndoRecord)]
    listing = volume.catalogue.listings.get(volume.id)
    links = [each.link for each in scans if each.link]
    has_joined = links or any(each.note.startswith(JOINED) for each in entries)
    if listing.is_host if listing else not has_joined:
        return replace(head, phones=_phones(await _taken_over(volume, entries), scans, entries))
    made = {each.writer: Phone(each.writer, each.seq) for each in sent}
    if sent:
        last = max(sent, key=lambda each: each.basis)
        links.append(Link(last.host, last.basis, 0, last.skew, last.lead, 0))
    link = links[-1] if links else Link(head.writer, 0, 0, 0, 0, 0)
    return replace(head, link=link, outbox=Outbox(tuple(made.values()), 0, len(sent)))


async def _taken_over(volume: Volume, entries: list[Entry]) -> Phones:
    """What this device knew to have been counted when it took the table over, if it did."""
    catalogue, id = volume.catalogue, volume.id
    earlier = [n for n in await volumes_of(catalogue.store, id) if n < volume.number]
    if not (earlier and entries and entries[0].at == 0):
        return ()
    was = await _unread(catalogue, id, earlier[-1]).records.get_either(HEAD, Head)
    return (*was.phones, *was.outbox.made) if was and was.link else ()


def _phones(inherited: Phones, scans: list[UndoRecord], entries: list[Entry]) -> Phones:
    """A scan's undo record has the phones as they were before it, until the scan is undone."""
    standing = {each.key for each in entries if not each.void}
    before = [each.phones for each in scans if each.phones and standing & {*each.flips}]
    counted_then = [*inherited, *(before[0] if before else ())]
    known = {phone.writer: phone for phones in (inherited[::-1], *before) for phone in phones}
    taken = {each.writer: each.taken for each in sorted(counted_then, key=lambda each: each.taken)}
    for entry in entries:
        if entry.from_guest and not entry.void:
            taken[entry.writer] = max(entry.seq, taken.get(entry.writer, 0))
    return tuple(
        replace(known.get(writer, Phone(writer, 0)), taken=seq, lacks=())
        for writer, seq in taken.items()
    )
