"""A rehearsal with no audience: the main screens, drawn once and thrown away.

It leaves behind Flet's lazy imports, its checks for each kind of control and the formats' readers,
which would otherwise be made during a launch or a first tap.
"""

from collections.abc import Coroutine
from contextvars import copy_context
from types import SimpleNamespace
from typing import Any, TypeVar, cast

from wayworn.app import starters
from wayworn.app.shelf import Shelf
from wayworn.device import Device
from wayworn.device.memory import MemoryStore
from wayworn.device.shell import Surroundings
from wayworn.formats import codec, codes, qr
from wayworn.formats.files import Cover
from wayworn.formats.messages import PartyCode, PlayerCode
from wayworn.games import DEFAULT_SYSTEM, SYSTEMS
from wayworn.storage.catalogue import Listing
from wayworn.storage.volume import Head, UndoRecord
from wayworn.table.changes.dungeon import ClockMoved
from wayworn.table.journal import Digest
from wayworn.ui.app import App
from wayworn.ui.flet_internals import draw_once, unseen_session
from wayworn.ui.frame import root, tab_names

T = TypeVar("T")


def _at_once(work: Coroutine[Any, Any, T]) -> T:
    """A store in memory never waits, and a snapshot may hold no event loop's timers."""
    try:
        work.send(None)
    except StopIteration as done:
        return cast(T, done.value)
    raise RuntimeError("The rehearsal waited for something.")


def _raise(failure: BaseException) -> None:
    raise failure


def _rehearse() -> None:
    session, store = unseen_session(390), MemoryStore()
    device = SimpleNamespace(store=store, shell=SimpleNamespace(surroundings=Surroundings()))
    app = App(session.page, cast(Device, device), _at_once(Shelf.open(store)), _raise)
    session.page.data = app
    app.dress()
    draw_once(app.page, root, app)
    for system in SYSTEMS:
        table = starters.sample_table(system)
        app.enter(_at_once(app.shelf.create(table, table.characters[0].id)))
        _at_once(app.opened.commit(lambda _: [ClockMoved()]))
        for name in tab_names(app):
            app.tabs.clear()
            app.show_tab(name)
            draw_once(app.page, root, app)


def warm_formats() -> None:
    codec.prepare(Digest, Listing, Head, UndoRecord, PartyCode, PlayerCode, Cover)
    text = codes.to_text(PartyCode(1, 1, 1, starters.sample_table(DEFAULT_SYSTEM)))
    codes.from_text(text)
    qr.png(text)


def rehearse() -> None:
    """Do the start-up work that is the same on every launch, so that a snapshot can hold it."""
    warm_formats()
    copy_context().run(_rehearse)
