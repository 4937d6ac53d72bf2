"""Work that is the same on every launch, done once so that a snapshot can hold it."""

from wayworn.app.catalogue import Listing
from wayworn.app.head import Action, Head
from wayworn.app.reader import read
from wayworn.app.starters import sample_table, starter_pantry
from wayworn.sync import codes, qr
from wayworn.sync.files import Cover
from wayworn.sync.messages import Event, PartyCode, PlayerCode
from wayworn.table import codec
from wayworn.table.entry import Entry
from wayworn.table.happenings import Moment


def warm_formats() -> None:
    codec.prepare(Listing, Head, Action, Entry, Moment, Event, PartyCode, PlayerCode, Cover)
    text = codes.to_text(PartyCode(1, 1, 1, sample_table("vigil")), starter_pantry())
    read(text)
    qr.png(text)
