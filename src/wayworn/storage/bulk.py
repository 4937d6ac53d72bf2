"""A huge entry, such as a month's rations, is stored as a digest with its changes apart.

A launch, Undo and the journal then read only the digest. The rest goes a part at a time.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from wayworn.formats import codec
from wayworn.progress import Progress, gathered, in_slices
from wayworn.storage.records import Batch, Records, under
from wayworn.table.journal import Changes, Checkpoint, Digest, Entry, Folded, Outcomes, advance

BULK = "bulk/"

StoredEntry: Any = codec.either(Entry, Digest, "size")


@dataclass(frozen=True)
class Part:
    changes: Changes
    outcomes: Outcomes


def _holding(entry: Entry, part: Part) -> dict[str, Any]:
    return {each.name: getattr(entry, each.name) for each in fields(Entry)} | vars(part)


def digest_of(folded: Folded) -> Digest:
    bare, size = _holding(folded.entry, Part((), ())), len(folded.entry.changes)
    return Digest(**bare, size=size, line=folded.line, concerns=folded.concerns)


async def put_parts(
    records: Records, batch: Batch, entry: Entry, progress: Progress | None
) -> None:
    records.drop(batch, under(BULK + entry.key))
    async for these in in_slices(len(entry.changes), progress):
        part = Part(entry.changes[these], entry.outcomes[these])
        records.put(batch, f"{BULK}{entry.key}/{these.start:05}", part)


async def filled(records: Records, digest: Digest) -> Entry | None:
    """None if a part is lost."""
    whole = Part((), ())
    while len(whole.changes) < digest.size:
        part = await records.get(f"{BULK}{digest.key}/{len(whole.changes):05}", Part)
        if not (part and len(part.changes) == len(part.outcomes) > 0):
            return None
        whole = Part(whole.changes + part.changes, whole.outcomes + part.outcomes)
    return Entry(**_holding(digest, whole))


async def unfolded(
    checkpoint: Checkpoint | None, entries: Iterable[Entry], progress: Progress | None = None
) -> list[Folded]:
    """As `journal.unfold`, with pauses in a huge entry."""
    folds, steps = [], None
    for entry in entries:
        if entry.is_huge and checkpoint and not (entry.void or entry.start):
            carried = entry.carrying_out(checkpoint.table)
            steps = dict(await gathered(carried, len(entry.changes), progress))
        if folded := advance(checkpoint, entry, steps):
            folds.append(folded)
            checkpoint = folded.after
        steps = None
    return folds
