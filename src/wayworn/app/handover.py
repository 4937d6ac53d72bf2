"""A phone takes over as host, and a solo player brings their character to a table."""

import zlib
from dataclasses import fields, replace
from typing import get_args

from wayworn.app import outbox
from wayworn.app.head import Ties
from wayworn.app.open_table import OpenTable
from wayworn.app.preview import Choices, Preview, guarded, summary
from wayworn.app.progress import Progress
from wayworn.app.shelf import Shelf
from wayworn.rules.options import END_OF_TIME, Minute
from wayworn.rules.system import BaseTrack
from wayworn.rules.words import counted
from wayworn.sync.messages import Phone, taken_from
from wayworn.table import moves
from wayworn.table.changes import Change, FoodSaved, Joined
from wayworn.table.happenings import Moment
from wayworn.table.state import LAST_CHARACTER_ID, Table, upserted


async def preview_takeover(shelf: Shelf, table: OpenTable) -> Preview:
    async def look() -> Preview:
        outbox.link_of(table.volume.head)
        lines = [*summary(table.table), "Everyone else then scans your party code, and you theirs"]
        if table.unsent:
            lines.append(f"Your {counted(table.unsent, 'unsent change')} will count as shown now")
        lost = [
            "Not recovered: what the GM recorded after your last scan.",
            "Not recovered: the journal so far, the pot and the GM's notes.",
        ]
        if table.table.rules.is_secret:
            lost.append("Not recovered: the secret tracks, which start again from nothing.")

        async def perform(_: Choices, __: Progress | None) -> OpenTable:
            return await _take_over(shelf, table, tuple(lost))

        advice = "If there is a recent backup, import that instead."
        title = f"Host {table.table.name} from this device"
        return Preview("takeover", title, tuple(lines), (*lost, advice), perform=perform)

    return await guarded(shelf, look)


async def _take_over(shelf: Shelf, table: OpenTable, lost: tuple[str, ...]) -> OpenTable:
    was, (volume, batch) = table.volume.ticked(), shelf.next_volume(table.id)
    now = max(outbox.table_time(was), outbox.link_of(was).shown + 2)
    phones = was.ties.phones
    for own in was.outbox.made:
        taken = max(own.taken, taken_from(phones, own.writer))
        phones = upserted(phones, Phone(own.writer, taken), lambda phone: phone.writer)
    recent = tuple(
        replace(each, at=min(each.at, now), late=max(0, min(each.filed, now) - each.at))
        for each in table.volume.moment.recent
    )
    line = f"This device now hosts {table.table.name}"
    head = replace(volume.head.from_time(now), ties=Ties(phones), notices=lost, last_line=line)
    head, entry = head.next_entry()
    first = replace(entry, note=line, start=Moment(table.table, recent))
    return await shelf.install(volume, batch, head, [first])


async def bring(table: OpenTable, source: OpenTable, who: int) -> int:
    """Play a character from another table here. Brought again, it is the same character."""
    home, character = source.table, source.table.character(who)
    id = zlib.crc32(f"{source.id}/{who}".encode()) % LAST_CHARACTER_ID + 1

    def changes(here: Table) -> list[Change]:
        if here.find(id):
            return []
        moves.check_name(here, id, character.name)
        same_rules = here.rules.key == home.rules.key
        track = (
            _moved(character.track, here.clock - home.clock)
            if same_rules
            else here.rules.fresh(here.clock)
        )
        known = {food.key for food in here.foods}
        foods = [
            FoodSaved(home.food(each.food)) for each in character.pack if each.food not in known
        ]
        return [*foods, Joined(replace(character, id=id, track=track))]

    await table.commit(changes)
    await table.play(id)
    return id


def _moved(track: BaseTrack, minutes: int) -> BaseTrack:
    """With its game times read from another table's clock."""
    times = {
        field.name: max(-END_OF_TIME, value + minutes)
        for field in fields(track)
        if (value := getattr(track, field.name)) is not None
        and (Minute in get_args(field.type) or get_args(field.type)[:2] == get_args(Minute))
    }
    return replace(track, **times)
