"""Tables of any size and age, as a device would hold them and as it would pass them on."""

import time
from dataclasses import dataclass, replace

from tests.support.campaigns import enlarged, long_host
from tests.support.devices import BROM, TAM, Room, run
from wayworn.app import sending
from wayworn.app.starters import sample_table
from wayworn.rules import pot
from wayworn.table.changes.party import Noted
from wayworn.table.changes.supplies import Stocked
from wayworn.table.changes.track import TrackSet
from wayworn.table.play import moves

RATIONS = "trail rations"


@dataclass(frozen=True)
class Campaign:
    records: dict[str, str]
    backup: bytes
    # A phone's player file after each of its actions, and its code after the last.
    player_files: list[bytes]
    player_code: str


def of_a_game(system, characters, things=0):
    """A sample party, just begun, with so many more hardships in its pot."""
    table, room = enlarged(sample_table(system), characters), Room()
    first = table.pot.next_id
    more = (pot.hardship(first + n, f"Hardship {n}") for n in range(things))
    room.time = int(time.time()) - 3600
    host = room.host(table.with_ingredients((*table.pot.ingredients, *more)))
    return Campaign(host.store.records, b"", [], "")


def campaign(characters, events):
    """It ends with Brom on one point, and with food and coin that will not run out."""
    table, room = enlarged(sample_table("vigil"), characters), Room()
    table = replace(table, characters=tuple(replace(c, purse=5000) for c in table.characters))
    room.time = int(time.time()) - 3600
    host = long_host(room, events - 1, table)
    host.do(TrackSet(BROM, "fatigue", 1), Stocked(BROM, RATIONS, 20), Noted("A pause"))
    phone, files = room.guest(host, TAM), []
    for _ in range(11):
        room.wait(60)
        phone.make(moves.buy, TAM, RATIONS)
        files.append(phone.export())
    backup = host.export()
    run(sending.mark_backed_up(host.open))
    return Campaign(host.store.records, backup, files, phone.code())
