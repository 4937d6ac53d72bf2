"""Reading all that can be read of each table in a rescued store, however damaged."""

from contextlib import suppress
from dataclasses import dataclass, replace

from wayworn.app.open_table import OpenTable
from wayworn.app.progress import Progress, in_parts
from wayworn.errors import WaywornError
from wayworn.formats.messages import Event, Phone, Phones
from wayworn.rules.words import counted
from wayworn.storage.catalogue import Catalogue
from wayworn.storage.records import ASIDE, Batch, only, under
from wayworn.storage.tidying import volumes_of
from wayworn.storage.volume import ENTRIES, HEAD, UNDO, Head, Link, Outbox, UndoRecord, Volume
from wayworn.table.journal import Entry

OLDER = "it comes back as it was before it was last replaced. Nothing since could be read."
HOST_HEAD = (
    "its place in the sync was lost, and is worked out from the journal. "
    "Read each preview in the next round, in case a phone sends something twice."
)
GUEST_HEAD = "its place in the sync was lost. Show the GM your code, then scan theirs."


@dataclass(frozen=True)
class Salvage:
    table: OpenTable
    # What could not be read, as sentences.
    losses: tuple[str, ...]


async def salvage(catalogue: Catalogue, id: str, progress: Progress | None) -> Salvage | None:
    """The catalogue's store is a copy in memory, and is mended in place."""
    listing, numbers = catalogue.listings.get(id), await volumes_of(catalogue.store, id)
    current = listing.volume if listing else await _last_in_use(catalogue, id, numbers)
    for number in sorted((n for n in numbers if n <= current), reverse=True):
        with suppress(WaywornError):
            volume, losses = await _mended(catalogue, id, number, progress)
            losses = [OLDER] * (number != current) + losses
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
    if not await volume.records.get_either(HEAD, Head):
        head, batch = await _head_from(volume, entries), Batch()
        volume.records.put(batch, HEAD, head)
        await volume.records.write(batch)
        losses += [GUEST_HEAD] if head.link else [HOST_HEAD] * bool(head.phones)
    await volume.sent.scan(under(""), Event)
    if unread := len(await store.scan(under(ASIDE + volume.sent.prefix))):
        losses.append(f"{counted(unread, 'change')} made on the phone cannot be sent to the GM.")
    return await Volume.load(catalogue, id, number), losses


async def _head_from(volume: Volume, entries: list[Entry]) -> Head:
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
    sent = [event for _, event in await volume.sent.scan(under(""), Event)]
    links = [each.link for each in scans if each.link]
    if listing.is_host if listing else not (links or any(each.event for each in entries)):
        return replace(head, phones=_phones(scans, entries))
    made = {each.writer: Phone(each.writer, each.seq) for each in sent}
    if sent:
        last = max(sent, key=lambda each: each.basis)
        links.append(Link(last.host, last.basis, 0, last.skew, last.lead, 0))
    link = links[-1] if links else Link(head.writer, 0, 0, 0, 0, 0)
    return replace(head, link=link, outbox=Outbox(tuple(made.values()), 0, len(sent)))


def _phones(scans: list[UndoRecord], entries: list[Entry]) -> Phones:
    """Undo records remember the phones as they were before each scan, and the journal the rest."""
    before = [each.phones for each in scans if each.phones is not None]
    known = {phone.writer: phone for phones in before for phone in phones}
    taken = {phone.writer: phone.taken for phones in before[:1] for phone in phones}
    for entry in entries:
        if entry.from_guest and not entry.void:
            taken[entry.writer] = max(entry.seq, taken.get(entry.writer, 0))
    return tuple(
        replace(known.get(writer, Phone(writer, 0)), taken=seq, lacks=())
        for writer, seq in taken.items()
    )
