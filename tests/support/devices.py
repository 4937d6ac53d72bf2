"""Devices without screens: a store in memory, a clock that can be wrong, and seeded dice."""

import random
from collections.abc import Iterable
from dataclasses import replace

from wayworn.app import receive, sending
from wayworn.app.receive.answering import Review
from wayworn.app.receive.reading import read
from wayworn.app.receive.takeover import Takeover
from wayworn.app.shelf import Shelf
from wayworn.app.starters import sample_table
from wayworn.device.memory import MemoryStore
from wayworn.device.store import StoreError
from wayworn.rules.food import count_of
from wayworn.table.state import Character, Table

MINUTE, HOUR, DAY = 60, 3600, 86_400
YEAR = 365 * DAY
# 18:00 UTC on a day in 2027.
EVENING = 1_799_172_000
BROM, YSOLDE, TAM = 1, 2, 3
FIGS, RATIONS = "dried figs", "trail rations"


def run(coroutine):
    """Nothing here ever waits, so no event loop is needed."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        return done.value
    raise AssertionError("It waited for something.")


class WatchedStore(MemoryStore):
    """Counts its traffic, and can be told to fail."""

    def __init__(self, records=None):
        super().__init__(records)
        self.rows_read = self.rows_written = self.writes = 0
        self.writes_left = float("inf")

    async def get(self, key):
        self.rows_read += 1
        return await super().get(key)

    async def scan(self, keys, **options):
        rows = await super().scan(keys, **options)
        self.rows_read += len(rows)
        return rows

    async def write(self, puts, drops=()):
        if self.writes_left <= 0:
            raise StoreError("The store is full.")
        self.writes_left -= 1
        self.writes += 1
        self.rows_written += len(puts)
        await super().write(puts, drops)


class Room:
    """The true time, and the devices that share it."""

    def __init__(self, seed=0):
        self.time = EVENING
        self.random = random.Random(seed)

    def wait(self, seconds):
        self.time += seconds

    def device(self, records=None, wrong_by=0):
        return Device(self, records, wrong_by)

    def host(self, table):
        device = self.device()
        device.open = run(device.shelf.create(table))
        return device

    def guest(self, host, who=BROM, wrong_by=0, by_camera=True):
        device = self.device(wrong_by=wrong_by)
        device.scan(host, by_camera=by_camera)
        run(device.open.play(who))
        return device


class Device:
    def __init__(self, room, records, wrong_by):
        self.room, self.wrong_by = room, wrong_by
        self.store = WatchedStore(records)
        self.restart()

    def now(self):
        return (self.room.time + self.wrong_by) * 1000

    def restart(self):
        self.shelf = run(Shelf.open(self.store, self.now, lambda n: self.room.random.randint(1, n)))
        self.open = run(self.shelf.open_table(self.shelf.last)) if self.shelf.last else None
        return self

    @property
    def table(self):
        return self.open.table

    def track(self, who=BROM):
        return self.table.character(who).track

    def fatigue(self, who=BROM):
        return self.track(who).fatigue

    def has(self, food, owner=BROM):
        return count_of(self.table.pack_of(owner), food)

    def do(self, *changes):
        return run(self.open.commit(lambda _: changes))

    def make(self, move, *details):
        """Record what a function of the table gives: one change, or several."""
        made = move(self.table, *details)
        return self.do(*(made if isinstance(made, Iterable) else [made]))

    def undo(self):
        return run(self.open.undo())

    def redo(self):
        return run(self.open.redo())

    def history(self, limit=1_000_000):
        return run(self.open.history(limit=limit))

    def outgoing(self):
        return run(sending.code_of(self.open))

    def code(self):
        return self.outgoing().text

    def export(self):
        return run(sending.export_file(self.open)).content

    def look(self, source, by_camera=None):
        """A device is scanned by camera. Text and bytes are pasted or picked."""
        live = isinstance(source, Device)
        content = read(source.code() if live else source)
        by_camera = live if by_camera is None else by_camera
        return run(receive.preview(self.shelf, self.open, content, by_camera))

    def apply(self, preview, answers=None):
        self.open = run(receive.apply(self.shelf, preview, answers))

    def scan(self, source, answer=None, by_camera=None):
        """`answer` is given to every question in the preview. "both" splits every pair too."""
        preview = self.look(source, by_camera)
        if preview.can_apply:
            pairs = [*(pair for each in preview.questions for pair in each.pairs), *preview.pairs]
            self.apply(preview, {pair.id: answer for pair in pairs if answer})
        return preview

    def review(self):
        return run(receive.preview(self.shelf, self.open, Review(self.open.id)))

    def answer(self, answer):
        """Every open question, by one answer or by a function of each record's id."""
        while self.open.questions:
            review = self.review()
            ids = [pair.id for pair in review.questions[0].pairs]
            self.apply(review, {id: answer(id) if callable(answer) else answer for id in ids})

    def purse(self, who=BROM):
        return self.table.character(who).purse

    def take_over(self):
        preview = run(receive.preview(self.shelf, self.open, Takeover(self.open.id)))
        self.apply(preview)
        return preview


def sync(host, *guests):
    """One round: the GM scans each phone, and they all scan the GM."""
    for guest in guests:
        host.scan(guest)
    for guest in guests:
        guest.scan(host)


def party(system="vigil", **house_rules):
    """Brom, Ysolde and Tam, fresh, with figs and rations each and one melon between them."""
    table = sample_table(system)
    pack = sample_table("vigil").character(TAM).pack
    characters = tuple(
        Character(who, table.rules.sheet_type(name), table.rules.fresh(table.clock), pack, 500)
        for who, name in ((BROM, "Brom"), (YSOLDE, "Ysolde"), (TAM, "Tam"))
    )
    rules = replace(type(table.rules)(), **{"camp_rations": True, **house_rules})
    party_pack = sample_table("vigil").party_pack
    return Table(
        "The Road", rules, table.clock, characters, sample_table("vigil").foods, party_pack
    )


def evening(system="vigil", **house_rules):
    """A room, the GM's tablet, and Brom's phone, which joined ten minutes ago."""
    room = Room()
    gm = room.host(party(system, **house_rules))
    phone = room.guest(gm)
    room.wait(10 * MINUTE)
    return room, gm, phone


def agree(gm, *phones):
    return all(phone.table == read(gm.code()).table and not phone.open.unsent for phone in phones)
