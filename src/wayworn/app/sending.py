"""What a device hands to others. Only a backup or a kit holds the GM's secrets."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from time import gmtime, strftime

from wayworn.app import outbox
from wayworn.app.open_table import OpenTable
from wayworn.app.shelf import rescue_one
from wayworn.formats import codes, files, frames
from wayworn.formats.messages import (
    MOST_EVENTS,
    Code,
    PartyCode,
    Phone,
    Phones,
    PlayerCode,
    for_players,
    phone_of,
)
from wayworn.merge.questions import waiting
from wayworn.progress import IN_A_PART, Progress
from wayworn.storage.records import Batch, only
from wayworn.table.journal import REMEMBERED
from wayworn.table.kit import Kit

# A code tells the time, so one that stays on screen is made afresh this often.
REFRESH_SECONDS = 60
REFRESH_LOOP_SECONDS = 150
# A larger party's code loops whatever is left out of it.
MOST_IN_A_STILL_PARTY = 16


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    mime: str = "application/json"


@dataclass(frozen=True)
class Outgoing:
    code: Code
    file_name: str

    @cached_property
    def text(self) -> str:
        return codes.to_text(self.code)

    @cached_property
    def frames(self) -> tuple[str, ...]:
        return frames.split(self.text)

    @property
    def file(self) -> File:
        return File(self.file_name, files.code_file(self.code))


def name_a_file(name: str, what: str, extension: str = "json") -> str:
    return "-".join([*re.findall(r"\w+", name.lower()), f"{what}.{extension}"])


async def code_of(table: OpenTable) -> Outgoing:
    """The party code on a host, and the player code on a guest."""
    async with table.lock:
        volume, id = table.volume, int(table.id, 16)
        head = volume.ticked()
        if link := head.link:
            events, who = await outbox.unsent(volume, head.phones), table.playing or 0
            code = PlayerCode(
                id, link.host, head.writer, outbox.wall_second(head), who or head.playing or 0
            )
            since = (
                Phone(w.writer, phone_of(head.phones, w.writer).taken) for w in head.outbox.made
            )
            code = replace(code, events=tuple(events[:MOST_EVENTS]), since=tuple(since))
            name = name_a_file(table.table.name_of(who) if who else table.table.name, "player")
            return Outgoing(replace(code, basis=link.shown, more=len(events) > MOST_EVENTS), name)
        # Whatever is filed from now on is dated after this code.
        await volume.save(Batch(), replace(head, latest=head.latest + 1))
        phones = lacking(head.phones, await volume.lost())
        party = PartyCode(id, head.writer, head.latest, volume.table, phones, volume.now.recent)
        party = replace(
            party, skew=head.skew // 1000, waiting=tuple(waiting(volume.waiting.values()))
        )
        name, rooms = name_a_file(table.table.name, "party"), range(REMEMBERED, 0, -1)
        versions = (Outgoing(for_players(replace(party, remembered=room)), name) for room in rooms)
        fullest = next(versions)
        if len(table.table.characters) > MOST_IN_A_STILL_PARTY:
            return fullest
        # The oldest happenings only refine a phone's guess, so they give way to a still code.
        return next((each for each in chain([fullest], versions) if len(each.frames) == 1), fullest)


def kit_out(kit: Kit) -> Outgoing:
    return Outgoing(kit, name_a_file(kit.name, "kit"))


def lacking(phones: Phones, lost: dict[int, list[int]]) -> Phones:
    def lacks(phone: Phone) -> tuple[int, ...]:
        return tuple(seq for seq in lost.get(phone.writer, ()) if seq <= phone.taken)[:MOST_EVENTS]

    return tuple(replace(phone, lacks=lacks(phone)) for phone in phones) if lost else phones


async def export_file(
    table: OpenTable, progress: Progress | None = None, utc_offset_minutes: int = 0
) -> File:
    """A host's backup. A guest has only its player code to give."""
    if not table.is_host:
        return (await code_of(table)).file
    async with table.lock:
        volume, head = table.volume, table.volume.ticked()
        lines: list[bytes] = []
        first = ""
        while page := await volume.entries(first, limit=IN_A_PART):
            lines += map(files.journal_line, page)
            first = only(page[-1].key)[1]
            if progress:
                await progress(min(1, len(lines) / head.entries))
        id, phones = int(table.id, 16), head.phones
        cover = files.Cover(id, head.wall, head.latest, table.table, phones, table.playing)
        saved = gmtime(head.wall // 1000 + utc_offset_minutes * 60)
        name = name_a_file(table.table.name, strftime("backup-%Y-%m-%d-%H%M%S", saved))
        content = files.backup_file(cover, lines)
        if len(content) > files.MOST_BYTES or len(lines) > files.MOST_ENTRIES:
            # No backup this large could be imported.
            return File(name, await rescue_one(volume))
        return File(name, content)


async def mark_backed_up(table: OpenTable) -> None:
    async with table.lock:
        head = table.volume.ticked()
        head = replace(head, backed_up=head.wall, backed_up_entries=head.entries)
        await table.volume.save(Batch(), head)
