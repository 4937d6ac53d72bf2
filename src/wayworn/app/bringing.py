"""A solo player brings their character to a table."""

import zlib
from dataclasses import fields, replace

from wayworn.app.open_table import OpenTable
from wayworn.rules.clock import END_OF_TIME, is_time
from wayworn.rules.system import BaseTrack
from wayworn.table.changes.base import Change
from wayworn.table.changes.party import Joined
from wayworn.table.changes.supplies import FoodSaved
from wayworn.table.play import moves
from wayworn.table.state import LAST_CHARACTER_ID, Table


async def bring(table: OpenTable, source: OpenTable, who: int) -> int:
    """Play a character from another table here. Brought again, it is the same character."""
    home, character = source.table, source.table.character(who)
    id = zlib.crc32(f"{source.id}/{who}".encode()) % LAST_CHARACTER_ID + 1

    def changes(here: Table) -> list[Change]:
        if here.find(id):
            return []
        moves.check_name(here, id, character.name)
        track = here.rules.fresh(here.clock)
        if here.rules.key == home.rules.key:
            track = _moved(character.track, here.clock - home.clock)
        known = {food.key for food in here.foods}
        foods = [
            FoodSaved(home.food(each.food)) for each in character.pack if each.food not in known
        ]
        sheet = here.rules.sheet_type.of(character.sheet.values)
        return [*foods, Joined(replace(character, id=id, sheet=sheet, track=track))]

    await table.commit(changes)
    await table.play(id)
    return id


def _moved(track: BaseTrack, minutes: int) -> BaseTrack:
    """With its game times read from another table's clock."""
    times = {
        field.name: max(-END_OF_TIME, value + minutes)
        for field in fields(track)
        if (value := getattr(track, field.name)) is not None and is_time(field.type)
    }
    return replace(track, **times)
