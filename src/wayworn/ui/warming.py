"""A rehearsal with no audience: the main screens, drawn once and thrown away.

It leaves behind Flet's lazy imports, its checks for each kind of control and the formats' readers,
which would otherwise be made during a launch or a first tap.
"""

from collections.abc import Coroutine
from contextvars import copy_context
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import flet as ft
import msgpack
from flet.components.component import Renderer
from flet.controls.context import _context_page
from flet.messaging.connection import Connection
from flet.messaging.protocol import configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub

from wayworn.app import starters
from wayworn.app.shelf import Shelf
from wayworn.app.warming import warm_formats
from wayworn.device import Device
from wayworn.device.memory import MemoryStore
from wayworn.device.shell import Surroundings
from wayworn.rules import SYSTEMS
from wayworn.table.changes import ClockMoved
from wayworn.ui.app import App
from wayworn.ui.frame import root, tab_names

T = TypeVar("T")
_ENCODE = configure_encode_object_for_msgpack(ft.BaseControl)  # type: ignore[no-untyped-call]


class _NoClient(Connection):
    def send_message(self, message: object) -> None:
        # Flet notes what a client holds as it packs it, and would draw nothing otherwise.
        msgpack.packb(message, default=_ENCODE)


def _at_once(work: Coroutine[Any, Any, T]) -> T:
    """A store in memory never waits, and a snapshot may hold no event loop's timers."""
    try:
        work.send(None)
    except StopIteration as done:
        return cast(T, done.value)
    raise RuntimeError("The rehearsal waited for something.")


def _raise(failure: BaseException) -> None:
    raise failure


def _draw(app: App) -> None:
    app.page.views[0].controls = Renderer().render(root, app)  # type: ignore[no-untyped-call]
    app.page.update()


def _rehearse() -> None:
    connection = _NoClient()  # type: ignore[no-untyped-call]
    connection.pubsubhub = PubSubHub()
    session, store = Session(connection), MemoryStore()
    _context_page.set(session.page)
    session.apply_page_patch({"width": 390})
    connection.send_message(session.get_page_patch())  # type: ignore[no-untyped-call]
    device = SimpleNamespace(store=store, shell=SimpleNamespace(surroundings=Surroundings()))
    app = App(session.page, cast(Device, device), _at_once(Shelf.open(store)), _raise)
    session.page.data = app
    app.dress()
    _draw(app)
    for system in SYSTEMS:
        table = starters.sample_table(system)
        app.enter(_at_once(app.shelf.create(table, table.characters[0].id)))
        _at_once(app.opened.commit(lambda _: [ClockMoved()]))
        for name in tab_names(app):
            app.tabs.clear()
            app.show_tab(name)
            _draw(app)


def rehearse() -> None:
    warm_formats()
    copy_context().run(_rehearse)
