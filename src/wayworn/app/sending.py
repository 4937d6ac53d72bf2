"""What a device hands to others. Only a backup holds the GM's secrets."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain

from wayworn.app import outbox
from wayworn.app.open_table import OpenTable
from wayworn.app.progress import IN_A_PART, Progress
from wayworn.formats import codes, files, frames
from wayworn.formats.messages import MOST_EVENTS, Code, PlayerCode, party_code
from wayworn.storage.records import Batch, only
from wayworn.table.journal import REMEMBERED

# A code tells the time, so one that stays on screen is made afresh this often.
REFRESH_SECONDS = 60
# How long a phone counts as scanned, in milliseconds, if the party code is never shown.
ROUND = 30 * 60 * 1000
FEWEST_REMEMBERED = 2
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


@dataclass(frozen=True)
class RollCall:
    """Phones, by the names of the characters that they play."""

    scanned: tuple[str, ...]
    missing: tuple[str, ...]


def name_a_file(name: str, what: str, extension: str = "json") -> str:
    return "-".join([*re.findall(r"\w+", name.lower()), f"{what}.{extension}"])


async def code_of(table: OpenTable) -> Outgoing:
    """The party code on a host, and the player code on a guest."""
    async with table.lock:
        volume, id = table.volume, int(table.id, 16)
        head = volume.ticked()
        if link := head.link:
            events = tuple((await outbox.events_past(volume, head.phones))[:MOST_EVENTS])
            who, now = table.playing or 0, outbox.table_time(head)
            name = table.table.name_of(who) if who else table.table.name
            code = PlayerCode(id, link.host, head.writer, now, who, events)
            return Outgoing(code, name_a_file(name, "player"))
        # Whatever is filed from now on is dated after this code.
        await volume.save(Batch(), replace(head, latest=head.latest + 1))
        table.heard = dict.fromkeys(table.heard, 0)
        name = name_a_file(table.table.name, "party")
        party = partial(party_code, id, head.writer, head.latest, volume.now, head.phones)
        versions = (
            Outgoing(party(room), name) for room in range(REMEMBERED, FEWEST_REMEMBERED - 1, -1)
        )
        fullest = next(versions)
        if len(table.table.characters) > MOST_IN_A_STILL_PARTY:
            return fullest
        # The oldest happenings only refine a phone's guess, so they give way to a still code.
        return next((each for each in chain([fullest], versions) if len(each.frames) == 1), fullest)


async def export_file(table: OpenTable, progress: Progress | None = None) -> File:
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
        return File(name_a_file(table.table.name, "backup"), files.backup_file(cover, lines))


async def mark_backed_up(table: OpenTable) -> None:
    async with table.lock:
        head = table.volume.ticked()
        head = replace(head, backed_up=head.wall, backed_up_entries=head.entries)
        await table.volume.save(Batch(), head)


def roll_call(table: OpenTable) -> RollCall:
    now = table.catalogue.now()
    heard = {who for who, when in table.heard.items() if abs(now - when) <= ROUND}
    known = {phone.playing for phone in table.head.phones} | table.heard.keys()
    roster = table.table.roster
    return RollCall(
        tuple(each.name for each in roster if each.id in heard),
        tuple(each.name for each in roster if each.id in known - heard and not each.sheet.away),
    )
